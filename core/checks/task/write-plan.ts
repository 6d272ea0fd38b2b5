// Makes a plan, and changes one part of it. All else in the file stays as its author left it.
import { readFrontmatter } from "../../lib/frontmatter.ts";
import { asParagraphs, codeSpan } from "../../lib/markdown.ts";
import { splitLines } from "../../lib/text.ts";
import { bodyOf, sectionsNamed } from "./read-plan.ts";
import type { Task } from "./task.ts";

const MAX_SLUG_CHARS = 40;

function scalar(text: string): string {
  return /^\p{L}[\p{L}\p{N} ./_-]*$/u.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

function fieldLines(key: string, value: string | readonly string[]): string[] {
  return typeof value === "string"
    ? [`${key}: ${scalar(value)}`]
    : [`${key}:`, ...value.map((item) => `  - ${scalar(item)}`)];
}

/** The next number after those in `taken`, and the title's words. */
export function idFor(title: string, taken: readonly string[]): string {
  const last = taken.reduce((most, id) => Math.max(most, Number(/^\d{1,6}(?=-|$)/.exec(id)?.[0] ?? 0)), 0);
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "task";
  const slug = [...words].slice(0, MAX_SLUG_CHARS).join("").replace(/-$/, "");
  return `${String(last + 1).padStart(3, "0")}-${slug}`;
}

export function newPlan(
  { title, goal, phase, created, branch, paths, review }: Pick<
    Task,
    "title" | "goal" | "phase" | "created" | "branch" | "paths" | "review"
  >,
  commands: readonly string[],
): string {
  const fields = {
    title,
    status: "open",
    phase,
    branch,
    created,
    paths: paths.length > 0 ? paths : undefined,
    review: review ? "true" : undefined,
  };
  const parts = [
    ["---", ...Object.entries(fields).flatMap(([key, value]) => value ? fieldLines(key, value) : []), "---"],
    ["## Goal"],
    asParagraphs(goal),
    ["## Acceptance"],
    commands.map((command) => `- ${codeSpan(command)}`),
    ["## State"],
    ["## Next"],
  ];
  return `${parts.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/** Puts `added` in place of the lines from `start` to `end`, which count from 1. */
function spliced(text: string, start: number, end: number, added: readonly string[]): string {
  return splitLines(text).toSpliced(start - 1, end - start + 1, ...added).join(/\r\n|\r/.exec(text)?.[0] ?? "\n");
}

export function withField(text: string, key: string, value: string): string {
  const { fields, found, end } = readFrontmatter(text);
  if (!found) return spliced(text, 1, 0, ["---", ...fieldLines(key, value), "---", ""]);
  const [, field] = [...fields].find(([name]) => name.toLowerCase() === key) ?? [];
  return spliced(text, field?.line ?? end, field?.end ?? end - 1, fieldLines(key, value));
}

/** For a plan that has paths already. A list of lines keeps its comments. */
export function withPaths(text: string, { paths }: Task, added: readonly string[]): string {
  const [key, { line, end }] = [...readFrontmatter(text).fields].find(([name]) => /^(allowed_)?paths$/i.test(name))!;
  const dash = /^\s*-/.exec(splitLines(text)[end - 1]!)?.[0];
  return dash
    ? spliced(text, end + 1, end, added.map((path) => `${dash} ${scalar(path)}`))
    : spliced(text, line, end, fieldLines(key, [...paths, ...added]));
}

/** `lines` are markdown. A section that is not there goes at the end. */
export function withSection(text: string, heading: string, lines: readonly string[]): string {
  const sections = bodyOf(text);
  const named = sectionsNamed(sections, heading.toLowerCase());
  const first = sections.indexOf(named[0]!);
  const last = named.findLast((section, index) => sections[first + index] === section);
  if (last) return spliced(text, named[0]!.end - named[0]!.lines.length + 1, last.end, ["", ...lines, ""]);
  const all = splitLines(text);
  return spliced(text, all.findLastIndex((line) => line.trim()) + 2, all.length, [
    "",
    `## ${heading}`,
    "",
    ...lines,
    "",
  ]);
}
