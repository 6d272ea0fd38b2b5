// The files and added text in an `edit`, in each of the formats that omp gives to one model or another.
import { asObject, asText, type JsonObject } from "../../core/lib/json.ts";
import type { FileChange } from "../../core/session/event.ts";
import { patchAction } from "../../core/session/patch.ts";
import { unwrap } from "./paths.ts";

type Edit = Extract<FileChange, { kind: "edit" }>;

function editOf(path: string, before = "", after = ""): Edit {
  return { kind: "edit", path, before, after };
}

/** `[path#TAG]`, then operations on line numbers. The text that they remove is not in the call. */
function hashlineChanges(lines: readonly string[]): FileChange[] {
  const changes: FileChange[] = [];
  let edit: Edit | undefined;
  for (const line of lines) {
    const text = line.trim();
    if (line[0] === "+") {
      if (edit) edit.after += `${line.slice(1)}\n`;
    } else if (text[0] === "¶" || text[0] === "[" && text.endsWith("]")) {
      changes.push(edit = editOf(unwrap(text.replace(/^¶+/, ""))));
    } else if (edit && text === "REM") changes.push({ kind: "delete", path: edit.path });
    else if (edit && /^MV\s/.test(text)) changes.push({ kind: "replace", path: unwrap(text.slice(3)), text: "" });
  }
  return changes;
}

/** `<SM:EDIT path="...">`, then blocks to find and blocks to put. */
function taggedChanges(lines: readonly string[]): FileChange[] {
  const changes: Edit[] = [];
  let side: "before" | "after" | undefined;
  for (const line of lines) {
    const [opening, closes, tag] = /^<(\/?)SM:(\w+)(?:[^\w>][^>]*)?>/i.exec(line.trim()) ?? [];
    const path = opening && /\bpath=("[^"]*"|'[^']*'|[^\s>]+)/i.exec(opening)?.[1];
    if (path) changes.push(editOf(unwrap(path)));
    if (tag) side = closes || /^edit$/i.test(tag) ? undefined : /^find$/i.test(tag) ? "before" : "after";
    const text = opening ? line.trim().slice(opening.length).replace(/<\/SM:\w+>$/i, "") : line;
    if (side && changes.length > 0 && (text || !opening)) changes.at(-1)![side] += `${text}\n`;
  }
  return changes;
}

function textChanges(text: string): FileChange[] {
  const lines = text.split(/\r?\n/);
  if (/^\s*<SM:EDIT/i.test(lines.find((line) => /^\s*(<SM:EDIT|\[|¶|\*\*\* \w+ File:)/i.test(line)) ?? "")) {
    return taggedChanges(lines);
  }
  const patch = patchAction(text);
  return patch?.kind === "write" && patch.changes.length > 0 ? patch.changes : hashlineChanges(lines);
}

function entryChanges(path: string, entry: JsonObject): FileChange[] {
  if (entry.op === "delete") return [{ kind: "delete", path }];
  const diff = asText(entry.diff) ?? "";
  if (entry.op === "create") return [{ kind: "replace", path, text: diff.replace(/^\+/gm, "") }];
  const side = (mark: string): string =>
    diff.split("\n").filter((line) => line[0] === mark || line[0] === " ").map((line) => `${line.slice(1)}\n`).join("");
  const edit = editOf(path, asText(entry.old_string) ?? side("-"), asText(entry.new_string) ?? side("+"));
  const renamed = asText(entry.rename);
  return renamed ? [edit, { kind: "replace", path: renamed, text: "" }] : [edit];
}

/** None, if the format is not one that we know. */
export function editChanges(input: JsonObject): FileChange[] {
  const text = asText(input.input) ?? asText(input._input);
  const parsed = text === undefined ? [] : textChanges(text);
  const path = asText(input.path);
  if (parsed.length > 0 || path === undefined) return parsed;
  const entries = Array.isArray(input.edits) && input.edits.length > 0 ? input.edits.map(asObject) : [input];
  return entries.flatMap((entry) => entryChanges(path, entry));
}
