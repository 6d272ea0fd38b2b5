// Which calls a pass from `tlc allow` is good for.
import { sha256 } from "../lib/text.ts";
import type { ToolCall } from "./event.ts";

const MAX_SUFFIXES = 6;
const MAX_SUFFIX_CHARS = 200;
/** None of these can name a file or run anything else. */
const OUTPUT_SUFFIXES = [
  /\s+(?:2>&1|[12&]?> ?\/dev\/null)$/,
  /\s*\|&?\s*(?:(?:tail|head)(?: +(?:-[nc] ?[+-]?|-|--(?:lines|bytes)=)\d+)?|cat)$/,
  /\s*\|&?\s*grep(?: +-[viEF]+)* +(?:\w+|'\w[\w |]*'|"\w[\w |]*")$/,
  /\s*; *echo +(?:"[\w :=]*\$\?"|[\w:=]*\$\?)$/,
];

/** The command, then what is left as each ending that only shapes its output comes off. */
function formsOf(command: string): string[] {
  const forms = [command];
  for (let rest = command.trimEnd(); forms.length <= MAX_SUFFIXES;) {
    if (rest !== forms.at(-1)) forms.push(rest);
    const end = rest.slice(-MAX_SUFFIX_CHARS);
    const suffix = OUTPUT_SUFFIXES.map((pattern) => pattern.exec(end)).find(Boolean);
    if (!suffix) break;
    rest = rest.slice(0, -suffix[0].length);
  }
  return forms;
}

/** Each names the call in one directory without holding its text: the exact call first, and its barest form last. */
export function digestsOf({ action }: ToolCall, cwd: string): Promise<string[]> {
  const forms = action.kind === "shell" ? formsOf(action.command) : [action];
  return Promise.all(forms.map((form) => sha256(JSON.stringify([cwd, form]))));
}
