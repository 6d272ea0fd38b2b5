// Some hosts send an edit as the file's whole new text. The file tells it from an overwrite.
import { isCredentialFile } from "../floor/credentials.ts";
import { absolute, expandHome } from "../lib/paths.ts";
import type { FileChange, ToolCall } from "../session/event.ts";
import type { World } from "../session/world.ts";

/** How many items two lists share from the start, and then from the end. */
function sharedEnds(old: ArrayLike<string>, next: ArrayLike<string>): [number, number] {
  const most = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === next[start]) start++;
  while (start + end < most && old[old.length - 1 - end] === next[next.length - 1 - end]) end++;
  return [start, end];
}

/** In characters: by whole lines for edits in several places, or by the two ends for one inside a line. */
function keptOf(old: string, next: string): number {
  const lines = new Set(next.split("\n"));
  const [start, end] = sharedEnds(old, next);
  return Math.max(start + end, old.split("\n").reduce((sum, line) => sum + (lines.has(line) ? line.length : 0), 0));
}

/** The lines that differ, with enough of those above them to say where they are. */
function difference(old: string, next: string): { before: string; after: string } {
  const [oldLines, nextLines] = [old.split(/(?<=\n)/), next.split(/(?<=\n)/)];
  const [start, end] = sharedEnds(oldLines, nextLines);
  for (let above = 0;; above = above * 2 + 1) {
    const from = Math.max(0, start - above);
    const below = from === 0 && end === oldLines.length ? end - 1 : end;
    const before = oldLines.slice(from, oldLines.length - below).join("");
    if (from === 0 || (before !== "" && old.indexOf(before) === oldLines.slice(0, from).join("").length)) {
      return { before, after: nextLines.slice(from, nextLines.length - below).join("") };
    }
  }
}

function asEdit(change: FileChange, cwd: string, world: World): FileChange {
  if (change.kind !== "replace" || change.text.trim() === "") return change;
  const path = world.files.real(absolute(cwd, expandHome(change.path, world.places.home)));
  const [old, next] = [world.files.text?.(path), change.text].map((text) => text?.replaceAll("\r\n", "\n"));
  if (old === undefined || !next) return change;
  // The agent cannot have read a secret file, so any line of it that goes is lost unseen.
  const isEdit = isCredentialFile(path, world) ? next.includes(old) : keptOf(old, next) * 2 >= old.trim().length;
  return isEdit ? { kind: "edit", path: change.path, ...difference(old, next) } : change;
}

/** A write that keeps at least half of a file becomes the edit that it is. */
export function withEdits(call: ToolCall, cwd: string, world: World): ToolCall {
  if (call.action.kind !== "write") return call;
  const changes = call.action.changes.map((change) => asEdit(change, cwd, world));
  return { ...call, action: { ...call.action, changes } };
}
