// The append-only record of what happened in a project.
import { basename } from "../../core/lib/paths.ts";
import { parseRow, type Row } from "../../core/session/record.ts";
import { isMissing, makeDirectory, writeAll } from "../os/files.ts";
import { lockInTime } from "../os/locks.ts";
import type { Machine } from "../os/system.ts";
import { stateFile, statePlaces } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";

const FILE = "obs.jsonl";
const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 10;

/** Opens a file of records under its lock. Pruning replaces the file, so whoever waited on the old one starts again. */
export function withRecordFile<Value>(path: string, use: (file: Deno.FsFile) => Value): Value {
  for (;;) {
    const file = Deno.openSync(path, { create: true, read: true, append: true, mode: 0o600 });
    try {
      lockInTime(file);
      if (Deno.statSync(path).ino === file.statSync().ino) return use(file);
    } finally {
      file.close();
    }
  }
}

export function appendLines(path: string, values: readonly object[]): void {
  withRecordFile(path, (file) => {
    // A writer that was killed leaves half a line, which must not swallow the next row.
    const last = new Uint8Array([NEWLINE]);
    if (file.seekSync(0, Deno.SeekMode.End) > 0) {
      file.seekSync(-1, Deno.SeekMode.End);
      file.readSync(last);
    }
    writeAll(file, (last[0] === NEWLINE ? "" : "\n") + values.map((value) => `${JSON.stringify(value)}\n`).join(""));
  });
}

export function appendRows(project: Project, rows: readonly Row[], tell?: (message: string) => void): void {
  appendLines(stateFile(project, FILE, tell), rows);
}

export function spoolFile({ tlcHome }: Machine): string {
  return `${tlcHome}/state/obs-spool.jsonl`;
}

export function appendToSpool(machine: Machine, { root }: Project, stream: string, records: readonly object[]): void {
  makeDirectory(`${machine.tlcHome}/state`);
  appendLines(spoolFile(machine), records.map((record) => ({ repo: root, project: basename(root), stream, record })));
}

/** Lines from the end, so that the cost does not grow with the file. */
export function* linesBackwards(path: string): Generator<string> {
  let file: Deno.FsFile;
  try {
    file = Deno.openSync(path);
  } catch (error) {
    if (isMissing(error)) return;
    throw error;
  }
  try {
    const decoder = new TextDecoder();
    let partial = new Uint8Array();
    for (let end = file.statSync().size; end > 0;) {
      // Growing with the partial line keeps one very long line linear.
      const size = Math.min(Math.max(CHUNK_BYTES, partial.length), end);
      end -= size;
      const chunk = new Uint8Array(size + partial.length);
      file.seekSync(end, Deno.SeekMode.Start);
      for (let filled = 0; filled < size;) filled += file.readSync(chunk.subarray(filled, size)) ?? size;
      chunk.set(partial, size);
      const cut = end === 0 ? 0 : chunk.indexOf(NEWLINE);
      partial = cut < 0 ? chunk : chunk.subarray(0, cut);
      if (cut >= 0) yield* decoder.decode(chunk.subarray(cut)).split("\n").filter(Boolean).reverse();
    }
  } finally {
    file.close();
  }
}

/** Newest first, from both places: a project's records move into it when it is set up. */
export function latestRows(project: Project, count: number, wanted: (row: Row) => boolean): Row[] {
  const found = statePlaces(project, FILE).reverse().flatMap((path) => {
    const rows: Row[] = [];
    for (const line of linesBackwards(path)) {
      const row = parseRow(line);
      if (row && wanted(row) && rows.push(row) >= count) break;
    }
    return rows;
  });
  return found.sort((a, b) => a.ts < b.ts ? 1 : a.ts > b.ts ? -1 : 0).slice(0, count);
}
