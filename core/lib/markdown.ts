// As much of markdown as it takes to find a file's sections, and to put text into one as text.
import { splitLines } from "./text.ts";

export interface Line {
  /** From 1. */
  number: number;
  /** Without comments. */
  text: string;
  isCode: boolean;
}

export interface Section {
  /** Without its marks. */
  heading: string;
  level: number;
  /** The heading's first line, and the last line under it before any other heading. */
  start: number;
  end: number;
  lines: Line[];
}

/** Takes the comments out of a line. `open` says whether one runs on from the line before, and into the next. */
function uncommented(line: string, open: boolean): { text: string; open: boolean } {
  if (!open && !line.trimStart().startsWith("<!--")) {
    const trailing = line.trimEnd().endsWith("-->") ? line.lastIndexOf("<!--") : -1;
    return { text: trailing < 0 ? line : line.slice(0, trailing), open };
  }
  const close = line.indexOf("-->");
  return { text: close < 0 ? "" : line.slice(close + 3), open: close < 0 };
}

function* readLines(lines: readonly string[], from: number): Generator<Line> {
  let [fence, inComment] = ["", false];
  for (let at = from; at < lines.length; at++) {
    const mark = inComment ? undefined : /^\s*(`{3,}(?!.*`)|~{3,})/.exec(lines[at]!)?.[1];
    const isCode = Boolean(fence || mark);
    if (mark) fence = !fence ? mark : mark.startsWith(fence) ? "" : fence;
    const read: { text: string; open: boolean } = isCode
      ? { text: lines[at]!, open: false }
      : uncommented(lines[at]!, inComment);
    inComment = read.open;
    yield { number: at + 1, text: read.text.trim(), isCode };
  }
}

/** The sections below line `from`. The first is what comes before any heading. */
export function sectionsOf(lines: readonly string[], from = 0): Section[] {
  const sections: Section[] = [{ heading: "", level: 0, start: from, end: from, lines: [] }];
  for (const line of readLines(lines, from)) {
    const section = sections.at(-1)!;
    const [, marks, words] = (!line.isCode && /^(#{1,6})\s*([^\s#].*)$/s.exec(line.text)) || [];
    const [before, above] = [section.lines.at(-2), section.lines.at(-1)];
    const isUnderline = !line.isCode && /^(-{3,}|={3,})$/.test(line.text) && /^\p{L}/u.test(above?.text ?? "") &&
      !above!.isCode && !before?.text;
    if (isUnderline) section.end = section.lines.pop()!.number - 1;
    if (marks || isUnderline) {
      const heading = (words ?? above!.text).split(/\s/).filter((word) => !/^#*$/.test(word)).join(" ");
      const level = marks?.length ?? (line.text[0] === "=" ? 1 : 2);
      sections.push({ heading, level, start: isUnderline ? above!.number : line.number, end: line.number, lines: [] });
    } else {
      section.lines.push(line);
      section.end = line.number;
    }
  }
  return sections;
}

/** Lines that can start no heading, fence or comment. */
export function asParagraphs(text: string): string[] {
  return splitLines(text.trim()).map((line) => line.trim().replace(/^(?=#|```|~~~|<!--|---|===)/, "\\"));
}

/** Takes back what `asParagraphs` added. */
export function fromParagraph(line: string): string {
  return line.replace(/^\\(?=#|```|~~~|<!--|---|===)/, "");
}

/** One line in which nothing is markup, a link or a mention. */
export function asInline(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|~#]/g, "\\$&").replaceAll("@", "@\u200b");
}

export function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [marks, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return marks + pad + text + pad + marks;
}

/** The code span that a line ends in, and what comes before it. */
export function lastCodeSpan(line: string): { before: string; code: string } | undefined {
  const runs = [...line.matchAll(/`+/g)];
  const close = runs.pop();
  if (!close || close.index + close[0].length < line.length) return undefined;
  const open = runs.findLast((run) => run[0] === close[0]);
  return open &&
    { before: line.slice(0, open.index), code: line.slice(open.index + open[0].length, close.index).trim() };
}
