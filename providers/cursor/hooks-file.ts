// hooks.json as Cursor reads it. One flaw anywhere makes it drop the whole file, and it says so only in a log.
import { attempt } from "../../core/lib/attempt.ts";
import { asObject, asObjects, isObject, type JsonObject, parseObject } from "../../core/lib/json.ts";
import type { HandlerName } from "../../core/session/event.ts";
import { SUBSCRIPTIONS, UNHEARD } from "./events.ts";

const isText = (value: unknown): value is string => typeof value === "string";
const hasWords = (value: unknown): boolean => isText(value) && value.trim() !== "";
const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) > 0;

/** An entry's optional keys: what each must be, and the test for it. */
const OPTIONS: Record<string, [string, (value: unknown) => boolean]> = {
  type: ['"command" or "prompt"', (value) => value === "command" || value === "prompt"],
  matcher: [
    "a regular expression",
    (value) => value === "*" || (isText(value) && attempt(() => new RegExp(value)) !== undefined),
  ],
  timeout: ["a number above 0", (value) => typeof value === "number" && value > 0],
  loop_limit: ["null or a whole number above 0", (value) => value === null || isCount(value)],
  failClosed: ["true or false", (value) => typeof value === "boolean"],
};

/** Cursor takes out comments with no regard for strings: line comments first, then blocks. */
export function parseAsCursor(text: string): JsonObject | undefined {
  const rest = text.replace(/\/\/.*/g, "");
  let kept = "";
  for (let at = 0;;) {
    const open = rest.indexOf("/*", at);
    const close = open < 0 ? -1 : rest.indexOf("*/", open + 2);
    if (close < 0) return parseObject(kept + rest.slice(at));
    kept += rest.slice(at, open);
    at = close + 2;
  }
}

function entryFlaw(entry: JsonObject): string | undefined {
  if (entry.type === "prompt") {
    if (!hasWords(entry.prompt)) return 'needs a "prompt"';
    if ("model" in entry && !hasWords(entry.model)) return 'needs a name as its "model"';
  } else if (!isText(entry.command)) return 'needs a "command"';
  const wrong = Object.entries(OPTIONS).find(([key, [, fits]]) => key in entry && !fits(entry[key]));
  return wrong && `needs ${wrong[1][0]} as its "${wrong[0]}"`;
}

/** What Cursor's check of a parsed file would find, as a clause. */
export function flawIn({ version, hooks }: JsonObject): string | undefined {
  if (!isCount(version)) return '"version" must be 1';
  if (!isObject(hooks)) return '"hooks" must be an object';
  for (const [event, entries] of Object.entries(hooks)) {
    if (!UNHEARD.includes(event) && !SUBSCRIPTIONS.some((known) => known.event === event)) {
      return `${JSON.stringify(event)} is not one of its events`;
    }
    if (!Array.isArray(entries)) return `hooks.${event} must be a list`;
    const flaws = entries.map((entry) => entryFlaw(asObject(entry)));
    const index = flaws.findIndex(Boolean);
    if (index >= 0) return `hooks.${event}[${index}] ${flaws[index]}`;
  }
}

/** A call comes under several events, so each of the handler's must have the entry, for every tool. */
export function runsEntry(text: string, handler: HandlerName, ending: string): boolean {
  const file = parseAsCursor(text);
  if (!file || flawIn(file)) return false;
  return SUBSCRIPTIONS.filter((each) => each.handler === handler).every(({ event }) =>
    asObjects(asObject(file.hooks)[event]).some(({ type, command, matcher }) =>
      type !== "prompt" && !matcher && String(command).endsWith(ending)
    )
  );
}
