// Finding transcripts, and reading their rows.
import { type JsonObject, parseObject } from "../../../core/lib/json.ts";
import { join } from "../../../core/lib/paths.ts";
import { kindOf, listNames, realPath } from "../../../platform/os/files.ts";
import { fromFile, linesFrom } from "../../../platform/os/lines.ts";
import { sizeOf } from "../../../platform/os/setup-files.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import type { Opening, Replay } from "../../../providers/shared/history.ts";
import type { Provider } from "../../../providers/shared/provider.ts";

/** Hosts say where a session was opened in its first few rows. */
const OPENING_ROWS = 500;

export interface Reader {
  provider: Provider;
  replay: Replay;
}

export interface Transcript extends Reader, Opening {
  path: string;
  bytes: number;
}

export function readers(): Promise<Reader[]> {
  return Promise.all(
    PROVIDERS.filter(({ replay }) => replay).map(async (provider) => ({ provider, ...await provider.replay!() })),
  );
}

/** `row` is undefined for a line that is not a JSON object. */
export function* rowsOf(path: string): Generator<{ row?: JsonObject; line: number; end: number }> {
  let line = 0;
  for (const { text, end } of fromFile(path, (file) => linesFrom(file, 0, { toEnd: true }))) {
    line++;
    if (text.trim() !== "") yield { row: parseObject(text), line, end };
  }
}

/** Each file once, leaving out the `known`, and a session before its subagents. */
export function filesAt(places: readonly string[], known: readonly string[] = []): string[] {
  const visited = new Set(known);
  const walk = (given: string): string[] => {
    const path = realPath(given);
    if (visited.has(path)) return [];
    visited.add(path);
    if (kindOf(path) !== "directory") return kindOf(path) === "file" ? [path] : [];
    const inside = listNames(path).sort().map((name) => join(path, name));
    const isTranscript = (each: string): boolean => each.endsWith(".jsonl");
    return [...inside.filter(isTranscript), ...inside.filter((each) => kindOf(each) === "directory")].flatMap(walk);
  };
  return places.flatMap(walk);
}

export async function subagentFolders({ provider, path, session }: Transcript): Promise<string[]> {
  const folder = (await provider.transcript?.())?.transcript.subagentFolder?.(path, session);
  return folder === undefined ? [] : [folder];
}

/** Undefined for a file that is no host's transcript. Throws if it cannot be read. */
export function identify(path: string, candidates: readonly Reader[]): Transcript | undefined {
  for (const { row, line } of rowsOf(path)) {
    if (line > OPENING_ROWS) break;
    for (const reader of candidates) {
      const opening = row && reader.replay.openingIn(row);
      if (opening) return { ...reader, ...opening, path, bytes: sizeOf(path) ?? 0 };
    }
  }
}
