import { join, portable } from "../../lib/paths.ts";
import { clip, indentOf, printable } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { redact } from "../../secrets/redact.ts";
import type { Failure, Finding } from "./types.ts";
import { comparedValues, showsValue } from "./values.ts";

const LONGEST = { name: 200, file: 300, message: 240, detail: 600, detailLine: 160, text: 20_000 };
const LINES_IN_MESSAGE = 3;

/** When the text is too long for the detail, the unchanged lines of a diff go first. */
function withoutDiffContext(text: readonly string[]): string[] {
  const lines = text.filter((line) => line.trim());
  if (lines.slice(1).join("\n").length <= LONGEST.detail) return lines;
  const values = lines.filter((line, at) => at === 0 || showsValue(line.trim()));
  return values.length > 2 ? values : lines;
}

function cleaned(lines: readonly string[], root: string): string[] {
  const text = redact(lines.join("\n").slice(0, LONGEST.text));
  const prefix = join(portable(root), "");
  const short = prefix === "/" ? text : text.replaceAll(`file://${prefix}`, "").replaceAll(prefix, "");
  return short.split("\n").filter((line) => line.trim()).map(printable);
}

function gist(text: readonly string[]): string {
  const lines = text.map((line) => line.trim());
  const head = (lines[0] ?? "failed").replace(/ \/\/ (?:Object\.is|deep) equality$/, "");
  const rest = comparedValues(lines) ?? lines.slice(1, LINES_IN_MESSAGE).join(" ").replace(/ {2,}/g, " ");
  if (!rest) return clip(head, LONGEST.message);
  const lead = clip(head, Math.max(LONGEST.message - rest.length - 3, showsValue(rest) ? 60 : 160));
  return clip(`${lead}${/[:.]$/.test(lead) ? " " : " — "}${rest}`, LONGEST.message);
}

/** The end of a first line that was too long for the message. */
function overflow(head: string, message: string): string[] {
  let shown = 0;
  while (shown < head.length && head[shown] === message[shown]) shown++;
  return shown < head.length && message[shown] === "…" ? [`…${head.slice(shown).toWellFormed()}`] : [];
}

function detailOf([head = "", ...text]: readonly string[], notes: readonly string[], message: string): string {
  const rest = text.every((line) => message.includes(line.trim().replace(/ {2,}/g, " "))) ? [] : text;
  const margin = rest.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  const lines = [...overflow(head.trim(), message), ...rest.map((line) => line.slice(margin))];
  const block = (lines: readonly string[], limit: number) => {
    const each = Math.max(LONGEST.detailLine, Math.floor(limit / lines.length) - 1);
    return clip(lines.map((line) => clip(line, each)).join("\n"), limit);
  };
  const tail = block(notes, lines.length ? LONGEST.detail / 3 : LONGEST.detail);
  return [block(lines, LONGEST.detail - tail.length - 1), tail].filter(Boolean).join("\n");
}

/** The failure made short and safe to show or store. */
export function condense({ name, site, testFile, ...failure }: Failure, root: string): Finding {
  const text = cleaned(withoutDiffContext(failure.text), root);
  const message = gist(text);
  const detail = detailOf(text, cleaned(failure.notes ?? [], root), message);
  return {
    ...(name && { name: excerpt(name, LONGEST.name) }),
    ...(site && { file: clip(printable(site.file), LONGEST.file) }),
    ...(site?.line && { line: site.line }),
    ...(name && testFile && testFile !== site?.file && { testFile: clip(printable(testFile), LONGEST.file) }),
    message,
    ...(detail && { detail }),
  };
}
