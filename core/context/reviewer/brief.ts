// All that the reviewer is told. It holds nothing that the author said about the work.
import { printable } from "../../lib/text.ts";
import type { Change } from "../../undo/snapshots.ts";
import type { Constraint } from "../constraints/constraint.ts";
import { restate } from "../constraints/restate.ts";

const MAX_DIFF_CHARS = 120_000;
const MAX_FILE_CHARS = 30_000;
const MAX_LISTED = 300;

export interface Revision extends Change {
  /** Undefined for a file that is not text, or must not be shown. */
  hunks(): Promise<string | undefined>;
}

export interface Subject {
  code: string;
  task?: { title: string; goal: string; paths: string[]; acceptance: { text: string }[] };
  constraints: readonly Constraint[];
  /** What the last round asked for. */
  findings: readonly string[];
  revisions: readonly Revision[];
}

function section(title: string, lines: readonly string[]): string[] {
  const text = lines.filter(Boolean).join("\n");
  return text ? [`## ${title}\n\n${text}`] : [];
}

function bullets(items: readonly string[]): string[] {
  const more = items.length - MAX_LISTED;
  return [...items.slice(0, MAX_LISTED), ...more > 0 ? [`and ${more} more`] : []].map((item) => `- ${item}`);
}

export async function briefOf({ code, task, constraints, findings, revisions }: Subject): Promise<string> {
  const [diffs, unshown]: [string[], string[]] = [[], []];
  let room = MAX_DIFF_CHARS;
  for (const { path, status, hunks } of revisions) {
    const name = `${printable(path)} (${status})`;
    const diff = room > 0 ? await hunks() : undefined;
    if (diff !== undefined && diff.length <= Math.min(room, MAX_FILE_CHARS)) {
      diffs.push(`=== ${name}\n${diff}`);
      room -= diff.length;
    } else unshown.push(name);
  }
  return [
    "# Brief for the reviewer",
    ...section("Task", task ? [task.title, task.goal] : ["None was written down. Judge the change as it stands."]),
    ...section("Acceptance", bullets(task?.acceptance.map(({ text }) => text) ?? [])),
    ...section("Paths that the task may change", bullets(task?.paths ?? [])),
    ...section("The user's constraints", [restate(constraints)]),
    ...section("What the last round found", bullets(findings)),
    ...section("Changed but not shown: too large, not text, or a file of secrets", bullets(unshown)),
    ...section("Diff", revisions.length > 0 ? diffs : ["Nothing has changed."]),
    `The brief ends here. Its code is ${code}\n`,
  ].join("\n\n");
}
