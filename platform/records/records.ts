// The append-only record of what happened in a project.
import { basename } from "../../core/lib/paths.ts";
import { compareText } from "../../core/lib/text.ts";
import { parseRow, type Row } from "../../core/session/record.ts";
import { makeDirectory, writeAll } from "../os/files.ts";
import { linesBackwards, startsLine } from "../os/lines.ts";
import { lockInTime } from "../os/locks.ts";
import type { Machine } from "../os/system.ts";
import { stateFile, statePlaces } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";

const FILE = "obs.jsonl";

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
    const lead = startsLine(file, file.statSync().size) ? "" : "\n";
    writeAll(file, lead + values.map((value) => `${JSON.stringify(value)}\n`).join(""));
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

/** Newest first, from both places: a project's records move into it when it is set up. */
export function latestRows(project: Project, count: number, wanted: (row: Row) => boolean): Row[] {
  const found = statePlaces(project, FILE).reverse().flatMap((path) => {
    const rows: Row[] = [];
    for (const line of linesBackwards(path)) {
      const row = parseRow(line);
      if (row && wanted(row)) rows.push(row);
      if (rows.length >= count) break;
    }
    return rows;
  });
  return found.sort((a, b) => compareText(b.ts, a.ts)).slice(0, count);
}
