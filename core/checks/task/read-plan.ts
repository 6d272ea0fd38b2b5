// Reads a task from its plan, a markdown file that people also edit.
import { levenshteinDistance } from "@std/text/levenshtein-distance";
import { type Field, type Problem, readFrontmatter, splitList } from "../../lib/frontmatter.ts";
import { fromParagraph, lastCodeSpan, type Section, sectionsOf } from "../../lib/markdown.ts";
import { basename } from "../../lib/paths.ts";
import { splitLines } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { normalPattern, whyNoPattern } from "./paths.ts";
import { type AcceptanceItem, PHASES, type Task } from "./task.ts";

/** A plan is read at every call. */
export const MAX_PLAN_CHARS = 100_000;
export const MAX_ITEMS = 20;
export const MAX_PATHS = 200;

const KEYS = ["paths", "phase", "review"];

export function nameOf({ heading }: Section): string {
  return heading.replace(/[*_:]/g, "").trim().toLowerCase().replace(/^acceptance\b.*/, "acceptance");
}

/** The sections below the frontmatter. */
export function bodyOf(text: string): Section[] {
  return sectionsOf(splitLines(text), readFrontmatter(text).end);
}

/** Those with that heading, and the deeper ones under them. */
export function sectionsNamed(sections: readonly Section[], name: string): Section[] {
  let level = Infinity;
  return sections.filter((section) => {
    const isOwn = /^(goal|acceptance|state|next|result)$/.test(nameOf(section));
    if (isOwn || section.level <= level) level = nameOf(section) === name ? section.level : Infinity;
    return level !== Infinity;
  });
}

function readItem(line: string): AcceptanceItem | undefined {
  const [marks, tick = ""] = /^(?:(?:[-*+•–]|\d{1,3}[.)])\s*)?(?:\[(\s?[xX✓]?\s?)\]\s*)?/.exec(line)!;
  const text = line.slice(marks.length).replaceAll("\u00a0", " ");
  const span = lastCodeSpan(text.replace(/`[.;,]$/, "`"));
  // In "`parse` takes a port" the span is a name.
  const command = span && /(^|[:—–-])$/.test(span.before.trim()) ? span.code : undefined;
  if (!command && (marks === "" || !/[\p{L}\p{N}]/u.test(text))) return undefined;
  return { text, command: command || undefined, ticked: tick.trim() !== "" };
}

function readAcceptance(sections: readonly Section[], problems: Problem[]): AcceptanceItem[] {
  const lines = sectionsNamed(sections, "acceptance").flatMap((section) => section.lines);
  const fenced = lines.find(({ isCode }) => isCode);
  if (fenced) {
    problems.push({
      line: fenced.number,
      message: "a code block is not run. Give each command as a list item, in backticks",
    });
  }
  const items = lines.filter(({ isCode }) => !isCode).flatMap(({ text, number }) => {
    const item = readItem(text);
    if (item && !item.command && text.split("`").length % 2 === 0) {
      problems.push({ line: number, message: "a backtick is not closed. Keep each command on one line" });
    }
    return item ? [{ item, number }] : [];
  });
  const extra = items[MAX_ITEMS];
  if (extra) {
    problems.push({ line: extra.number, message: `a task takes ${MAX_ITEMS} acceptance items at most. Split it` });
  }
  return items.slice(0, MAX_ITEMS).map(({ item }) => item);
}

function readPaths(field: Field | undefined, problems: Problem[]): string[] {
  if (field?.items.length === 0) {
    problems.push({ line: field.line, message: "there are no paths here. List some, or remove the key to allow any" });
  }
  const items = (field?.items ?? []).flatMap(({ text, line }) =>
    (field!.isList ? [text] : splitList(text)).map((pattern) => ({ pattern: normalPattern(pattern), line }))
  );
  for (const [index, { pattern, line }] of items.slice(0, MAX_PATHS + 1).entries()) {
    const message = index === MAX_PATHS
      ? `a task takes ${MAX_PATHS} paths at most. Name folders`
      : whyNoPattern(pattern);
    if (message) problems.push({ line, message });
  }
  return items.slice(0, MAX_PATHS).map(({ pattern }) => pattern);
}

/** Other tools keep keys of their own here, so only a near miss of one of ours is a mistake. */
function misspelt(fields: Map<string, Field>): Problem[] {
  const letters = (word: string): string => [...word].sort().join("");
  return [...fields].flatMap(([key, { line }]) => {
    if (/^accept/.test(key)) return { line, message: "acceptance goes in a list under a `## Acceptance` heading" };
    const meant = !KEYS.includes(key) && key.length < 9 &&
      KEYS.find((own) => levenshteinDistance(key, own) === 1 || letters(key) === letters(own));
    return meant ? { line, message: `\`${key}\` is not a key. Did you mean \`${meant}\`?` } : [];
  });
}

export function textUnder(sections: readonly Section[], name: string): string {
  return sectionsNamed(sections, name).flatMap(({ heading, lines }, index) => [
    ...index > 0 ? [heading] : [],
    ...lines.map(({ text }) => fromParagraph(text)),
  ]).join("\n").trim();
}

/** A malformed plan still gives what could be read of it. Each problem names the file and the line. */
export function readPlan(file: string, whole: string): { task: Task; problems: string[] } {
  const text = whole.slice(0, MAX_PLAN_CHARS);
  const front = readFrontmatter(text);
  const fields = new Map([...front.fields].map(([key, field]) => [key.toLowerCase(), field]));
  const problems = [...front.problems, ...misspelt(fields)];
  if (whole.length > MAX_PLAN_CHARS) {
    problems.push({
      line: splitLines(text).length,
      message: `a plan holds ${MAX_PLAN_CHARS} characters at most. Shorten it`,
    });
  }
  const value = (key: string): string | undefined => fields.get(key)?.items.map((item) => item.text).join(", ");
  function choice(key: string, words: readonly string[], shown = words): string | undefined {
    const given = value(key)?.toLowerCase();
    if (!given || words.includes(given)) return given || undefined;
    const message = `"${excerpt(given, 40)}" is not a value of \`${key}\`. Use ${shown.join(" or ")}`;
    return void problems.push({ line: fields.get(key)!.line, message });
  }
  const sections = bodyOf(text);
  const id = basename(file).replace(/\.md$/i, "");
  const title = value("title") || sections.find(({ level }) => level === 1)?.heading || id;
  const review = choice("review", ["true", "yes", "on", "required", "false", "no", "off"], ["true", "false"]);
  const task: Task = {
    id,
    file,
    title,
    goal: textUnder(sections, "goal") || title,
    isOpen: !/^(done|closed|discarded)$/i.test(value("status") ?? ""),
    isDropped: /^discarded/i.test(value("status") ?? ""),
    phase: choice("phase", PHASES) as Task["phase"] | undefined ?? "implementation",
    created: value("created") ?? "",
    branch: value("branch"),
    paths: readPaths(fields.get("paths") ?? fields.get("allowed_paths"), problems),
    acceptance: readAcceptance(sections, problems),
    review: /^(true|yes|on|required)$/.test(review ?? ""),
    state: textUnder(sections, "state"),
    next: textUnder(sections, "next"),
  };
  const named = ({ line, message }: Problem): string => `${file}:${line}: ${message.replace(/[^?]$/, "$&.")}`;
  return { task, problems: problems.sort((a, b) => a.line - b.line).map(named) };
}
