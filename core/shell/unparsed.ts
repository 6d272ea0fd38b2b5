import type { ParsedScript } from "unbash";
import type { Trace } from "./trace.ts";

/** The one place where text is matched, because here there is no tree to understand. */
const COULD_DESTROY =
  /(?:^|[^\w.-])(?:rm|rimraf|rmtree|rmSync|unlink|shred|dd|mkfs|wipefs|truncate|remove-item|shutdown|reboot|poweroff|destroy|drop|delete|restore|clean)(?![\w-])|\s(?:--hard|--force|--no-verify|-delete)\b|\b(?:push|checkout) +(?:-f|--|\.)|\| *(?:sudo +)?(?:ba|z)?sh\b/i;

/** What parsed is checked as usual. The text from the first error on is a gap if it could do harm. */
export function noteSyntaxErrors(source: string, { errors = [], end }: ParsedScript, trace: Trace): void {
  const nesting = errors.find(({ message }) => /nest|depth/i.test(message));
  if (nesting) trace.gaps.push("it nests too deeply to parse");
  // The shell accepts a here-document that runs to the end of the text.
  const first = errors.filter(({ message }) => !/here-?doc/i.test(message)).sort((a, b) => a.pos - b.pos)[0];
  if (!nesting && first && COULD_DESTROY.test(source.slice(first.pos, Math.max(end, first.pos) || undefined))) {
    trace.gaps.push(`it does not parse (${first.message}), and the rest could be destructive`);
  }
}
