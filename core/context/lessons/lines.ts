// A file with one lesson a line, plain or Markdown.
import { splitLines } from "../../lib/text.ts";

const MARKER = /^(?:> ?){0,4}(?:[-*+•–]|\d{1,4}[.)])(?:\s+|$)(?:\[[ xX]\]\s+)?/;
const HEADING = /^#{1,6}(?:\s|$)/;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const FENCE = /^(?:```|~~~)/;
const ENFORCED_BY = /\|\|\s{0,9}enforced[_ -]by\s{0,9}:([^|]{0,200})/i;
const HAS_WORD = /[\p{L}\p{N}]/u;

function afterFrontmatter(lines: readonly string[]): number {
  return lines[0] === "---" && /^[\w-]{1,40}:/.test(lines[1] ?? "") ? lines.indexOf("---", 1) + 1 : 0;
}

/** Leaves out headings, rules, comments, code blocks and frontmatter, and takes the bullets off. */
export function lessonLines(text: string): { line: number; text: string }[] {
  const lines = splitLines(text).map((line) => line.trim());
  const found: { line: number; text: string }[] = [];
  let closes: ((line: string) => boolean) | undefined;
  for (let index = afterFrontmatter(lines); index < lines.length; index++) {
    const line = lines[index]!;
    if (closes) closes = closes(line) ? undefined : closes;
    else if (FENCE.test(line) && !line.includes("```", 4)) closes = (later) => FENCE.test(later);
    else if (line.startsWith("<!--")) closes = line.includes("-->") ? undefined : (later) => later.includes("-->");
    else {
      const bare = line.replace(MARKER, "");
      const isHeading = HEADING.test(line) || (bare === line && UNDERLINE.test(lines[index + 1] ?? ""));
      if (!isHeading && HAS_WORD.test(bare)) found.push({ line: index + 1, text: bare });
    }
  }
  return found;
}

/** Takes the clause `|| enforced_by: <rule>` out of a line. */
export function splitEnforcer(line: string): { text: string; enforcer?: string } {
  const named = ENFORCED_BY.exec(line)?.[1]?.replaceAll("`", "").trim().replace(/\.$/, "");
  return { text: line.replace(ENFORCED_BY, "").trim(), enforcer: named || undefined };
}
