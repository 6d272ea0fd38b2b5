import { asObject, asObjects } from "../../core/lib/json.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import type { Wiring } from "../shared/wiring.ts";
import { flawIn, parseAsCursor } from "./hooks-file.ts";

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g;
const ESCAPES = { "//": "\\/\\/", "/*": "/\\u002a" };

function ignored(why: string, fix: string): ReturnType<Wiring["rejection"]> {
  return { certain: true, reason: `Cursor runs none of tlc's hooks in it, because ${why}. ${fix}` };
}

/** Our own entries, each with its event. */
function ourEntries(hooks: unknown): string {
  return Object.entries(asObject(hooks)).flatMap(([event, entries]) =>
    asObjects(entries).filter(({ command }) => / hook cursor\S* \S+$/.test(String(command)))
      .map(({ command }) => `${event} ${command}`)
  ).join("\n");
}

/** The entry that holds a string, by its place, so that no token in a URL is printed. */
function placeOf(value: string, hooks: unknown): string {
  for (const [event, entries] of Object.entries(asObject(hooks))) {
    const index = asObjects(entries).findIndex((entry) => Object.values(entry).includes(value));
    if (index >= 0) return `hooks.${event}[${index}]`;
  }
  return "a string";
}

export const rejection: Wiring["rejection"] = (text) => {
  const hooks = new JsonDocument(text).get(["hooks"]);
  if (text.startsWith("\uFEFF")) return ignored("it starts with a byte-order mark", "Save it as UTF-8 without one.");
  const file = parseAsCursor(text);
  if (file && ourEntries(file.hooks) === ourEntries(hooks)) {
    const flaw = flawIn(file);
    return flaw ? ignored(flaw, "Correct that, or take it out.") : undefined;
  }
  const strings = [...text.matchAll(STRING_OR_COMMENT)].filter(([found]) => found[0] === '"');
  for (const [mark, escape] of Object.entries(ESCAPES)) {
    const found = strings.find(([string]) => string.includes(mark));
    if (!found) continue;
    const line = text.slice(0, found.index).split("\n").length;
    return ignored(
      `it takes the \`${mark}\` in ${placeOf(JSON.parse(found[0]), hooks)}, on line ${line}, for a comment`,
      `Write it as \`${escape}\`, which JSON reads the same, or move that command into a script.`,
    );
  }
  return ignored("it cannot parse the file", "Take out any trailing commas and comments.");
};
