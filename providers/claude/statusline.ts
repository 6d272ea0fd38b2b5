// Claude Code has one `statusLine` command. The one that ours displaces is kept in a shell comment at the end of ours,
// so that it travels with the settings file and cannot be lost with our state.
import { asObject, asText, isObject, parseObject } from "../../core/lib/json.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import type { StatusLine } from "../shared/wiring.ts";
import { isPrompt } from "./transcript.ts";

const KEY = "statusLine";
const KEPT = " # also runs ";
const OURS = /[\\/]runtime[\\/]tlc(\.cmd)?'? statusline$/;
const MAX_TRANSCRIPT_CHARS = 2_000_000;

function wiredIn(document: JsonDocument): { kept?: string } | undefined {
  const command = asText(document.get([KEY, "command"])) ?? "";
  const at = command.indexOf(KEPT);
  if (!OURS.test(at < 0 ? command : command.slice(0, at))) return undefined;
  if (at < 0) return {};
  const comment = command.slice(at + KEPT.length);
  return { kept: asText(parseObject(`{"kept":${comment}}`)?.kept) ?? comment };
}

export const statusLine: StatusLine = {
  wiredIn: (text) => wiredIn(new JsonDocument(text)),

  add(text, ours) {
    const document = new JsonDocument(text);
    const present = document.get([KEY]) ?? undefined;
    if (present === undefined) document.set([KEY], { type: "command", command: ours });
    else if (!isObject(present) || present.type !== "command" || !asText(present.command)) {
      throw new Error(`its "${KEY}" is not a command`);
    } else {
      const { kept } = wiredIn(document) ?? { kept: present.command };
      const command = kept === undefined ? ours : ours + KEPT + JSON.stringify(kept);
      if (command !== present.command) document.set([KEY, "command"], command);
    }
    return document.text;
  },

  remove(text) {
    const document = new JsonDocument(text);
    const wired = wiredIn(document);
    if (!wired) return text;
    if (wired.kept === undefined) document.delete([KEY]);
    else document.set([KEY, "command"], wired.kept);
    return document.text;
  },

  decode(input) {
    const session = asText(input.session_id);
    const { project_dir, current_dir } = asObject(input.workspace);
    const cwd = asText(current_dir) ?? asText(input.cwd);
    const opened = asText(project_dir) ?? cwd;
    if (!session || !opened) return undefined;
    const usd = asObject(input.cost).total_cost_usd;
    const costUsd = typeof usd === "number" ? usd : undefined;
    return { session, cwd, workspaces: [opened], transcript: asText(input.transcript_path), costUsd };
  },

  answeredAt(lines) {
    let [answered, chars] = [false, 0];
    for (const line of lines) {
      if ((chars += line.length) > MAX_TRANSCRIPT_CHARS) break;
      const row = parseObject(line);
      if (!row || row.isSidechain) continue;
      // A local command is a user row too, which fires no hook and gets no answer from a model.
      if (row.type === "assistant" && asObject(row.message).model !== "<synthetic>") answered = true;
      else if (answered && isPrompt(row)) return Date.parse(String(row.timestamp)) || 0;
    }
    return answered ? 0 : undefined;
  },
};
