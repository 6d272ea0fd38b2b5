// What a payload leaves out and the end of Codex's transcript, its "rollout", still holds.
import { asCount, asObject, type JsonObject, parseObject } from "../../core/lib/json.ts";

// The file grows all session, and what we want was written a moment ago.
const MAX_ROWS = 400;
const MAX_CHARACTERS = 8 * 1024 * 1024;

/** The newest events whose text holds `hint`. Other rows are not parsed. */
function* recentEvents(lines: Iterable<string>, hint: string): Generator<JsonObject> {
  let [rows, characters] = [0, 0];
  for (const line of lines) {
    const row = line.includes(hint) ? parseObject(line) : undefined;
    if (row?.type === "event_msg") yield asObject(row.payload);
    if (++rows >= MAX_ROWS || (characters += line.length) >= MAX_CHARACTERS) return;
  }
}

export function exitCodeOf(callId: string | undefined, lines: Iterable<string>): number | undefined {
  if (callId === undefined) return undefined;
  for (const event of recentEvents(lines, callId)) {
    const { id, exit_code: code } = asObject(event.item);
    if (event.type === "item_completed" && id === callId && typeof code === "number") return code;
  }
}

export function contextWindowIn(lines: Iterable<string>): number | undefined {
  for (const event of recentEvents(lines, "model_context_window")) {
    const size = asCount(asObject(event.info ?? event).model_context_window);
    if (size > 0) return size;
  }
}
