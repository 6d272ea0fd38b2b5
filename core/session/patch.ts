// The changes in a patch: a unified diff, or the `*** Begin Patch` envelope that several hosts use for every edit.
import type { Action, FileChange } from "./event.ts";

export type PatchFormat = "unified" | "envelope";

function envelopeHeader(line: string): FileChange | undefined {
  // Hosts forgive space before a header, so an indented one counts, even if it may only be context.
  const [, verb, named = ""] = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)/.exec(line.trim()) ?? [];
  const path = named.trim();
  if (verb === "Add File") return { kind: "replace", path, text: "" };
  if (verb === "Delete File") return { kind: "delete", path };
  return verb ? { kind: "edit", path, before: "", after: "" } : undefined;
}

function unifiedHeader(line: string, next = ""): FileChange | undefined {
  const path = line.startsWith("--- ") && /^\+\+\+ (?:b\/)?([^\t]+)/.exec(next)?.[1];
  return path ? { kind: "edit", path, before: "", after: "" } : undefined;
}

/** Each hunk is a change of its own. */
export function changesIn(patch: string, format: PatchFormat): FileChange[] {
  const changes: FileChange[] = [];
  const lines = patch.replace(/\r?\n$/, "").split(/\r?\n/);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const header = format === "unified" ? unifiedHeader(line, lines[index + 1]) : envelopeHeader(line);
    const last = changes.at(-1);
    if (header) {
      changes.push(header);
      if (format === "unified") index++;
    } else if (last?.kind === "replace" && line[0] === "+") last.text += `${line.slice(1)}\n`;
    else if (last?.kind === "edit") {
      if (line.startsWith("@@") && (last.before || last.after)) changes.push({ ...last, before: "", after: "" });
      // Editors strip the space from an empty line of context.
      if (/^[ -]|^$/.test(line)) last.before += `${line.slice(1)}\n`;
      if (/^[ +]|^$/.test(line)) last.after += `${line.slice(1)}\n`;
    }
  }
  return changes;
}

export function patchAction(patch: unknown): Action | undefined {
  return typeof patch === "string" ? { kind: "write", changes: changesIn(patch, "envelope") } : undefined;
}
