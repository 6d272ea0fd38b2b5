// The verdict in the reviewer's last message.
import { attempt } from "../../lib/attempt.ts";
import { clip, printable } from "../../lib/text.ts";

const MAX_FINDINGS = 20;
const MAX_FINDING_CHARS = 400;
const MAX_REPLY_CHARS = 200_000;

/** Models dress the line in markdown. */
const VERDICT =
  /^[ \t>#*_`"]{0,12}verdict[ *_`]{1,6}([0-9a-f]{8})[ *_`]{0,6}:[ *_`]{0,6}(approved?|changes)(?: requested)?[ \t.*_`"]{0,12}$/i;
const ITEM = /^\s{0,3}(?:[-*•]|\d{1,3}[.)])\s+(?=\S)/;

export interface Stated {
  code: string;
  verdict: "approve" | "changes";
  findings: string[];
}

/** Some hosts have a subagent end with a value, and report it as JSON. */
function linesOf(text: string): string[] {
  const start = text.search(/^[{"[]/m);
  const strings: string[] = [];
  const collect = (_: string, value: unknown): unknown => typeof value === "string" ? strings.push(value) : value;
  const isJson = start >= 0 && attempt(() => JSON.parse(text.slice(start), collect)) !== undefined;
  return (isJson ? [text.slice(0, start), ...strings].join("\n") : text).split(/\r?\n/);
}

/** A message that says both is not an approval. */
export function verdictIn(reply: string): Stated | undefined {
  const lines = linesOf(reply.slice(-MAX_REPLY_CHARS));
  const all = lines.flatMap((line, at) => {
    const [, code, word] = VERDICT.exec(line) ?? [];
    return code ? [{ at, code: code.toLowerCase(), approves: /^a/i.test(word!) }] : [];
  });
  const found = all.find(({ approves }) => !approves) ?? all.at(-1);
  if (!found) return undefined;
  if (found.approves) return { code: found.code, verdict: "approve", findings: [] };
  const itemsIn = (some: string[]): string[] =>
    some.join("\n").replace(/\n {2,8}(?![-*•\s])/g, " ").split("\n").filter((line) => ITEM.test(line));
  const after = itemsIn(lines.slice(found.at + 1));
  const findings = (after.length > 0 ? after : itemsIn(lines)).slice(0, MAX_FINDINGS)
    .map((line) => clip(printable(line.replace(ITEM, "").trim()), MAX_FINDING_CHARS));
  return { code: found.code, verdict: "changes", findings };
}
