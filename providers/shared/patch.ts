// The `*** Begin Patch` format, which several hosts use for every edit.
import type { Action, FileChange } from "../../core/session/event.ts";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)/;

export function patchAction(patch: unknown): Action | undefined {
  if (typeof patch !== "string") return undefined;
  const changes: FileChange[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const last = changes.at(-1);
    // Hosts forgive space before a header, so an indented one counts, even if it may only be context.
    const [, verb, named] = HEADER.exec(line.trim()) ?? [];
    const path = named?.trim();
    if (verb === "Add File") changes.push({ kind: "replace", path: path!, text: "" });
    else if (verb === "Delete File") changes.push({ kind: "delete", path: path! });
    else if (verb) changes.push({ kind: "edit", path: path!, before: "", after: "" });
    else if (last?.kind === "replace" && line[0] === "+") last.text += `${line.slice(1)}\n`;
    else if (last?.kind === "edit") {
      if (line[0] === "-" || line[0] === " ") last.before += `${line.slice(1)}\n`;
      if (line[0] === "+" || line[0] === " ") last.after += `${line.slice(1)}\n`;
    }
  }
  return { kind: "write", changes };
}
