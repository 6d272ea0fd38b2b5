// Reads a project's signal rows forwards, as a stream.
import { parseRow, type Row } from "../../core/session/record.ts";
import { linesOfFile, markOf } from "../os/lines.ts";
import { statePlaces } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";

export function signalFiles(project: Project): string[] {
  return statePlaces(project, "obs.jsonl");
}

/** A cursor is a mark for each of `signalFiles`. */
export function marksIn(cursor: string | undefined): string[] {
  const [first = "", second = ""] = (cursor ?? "").split("/");
  return [first, second];
}

export function* allRows(project: Project): Generator<Row> {
  for (const path of signalFiles(project)) {
    for (const { text } of linesOfFile(path)) {
      const row = parseRow(text);
      if (row) yield row;
    }
  }
}

/** The rows written since `cursor`, each with the cursor that follows it. A cursor outlasts pruning. */
export function* rowsAfter(project: Project, cursor: string | undefined): Iterable<{ row: Row; cursor: string }> {
  const marks = marksIn(cursor);
  for (const [index, path] of signalFiles(project).entries()) {
    for (const line of linesOfFile(path, marks[index])) {
      const row = parseRow(line.text);
      if (!row) continue;
      marks[index] = markOf(line);
      yield { row, cursor: marks.join("/") };
    }
  }
}
