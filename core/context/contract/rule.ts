// A rule of the contract is one markdown file. Every surface is cut from it.
import type { Source } from "../../config/source.ts";
import { readFrontmatter, splitList } from "../../lib/frontmatter.ts";
import { basename } from "../../lib/paths.ts";
import { nearest } from "../../lib/suggest.ts";
import { quoteRepository } from "../../session/repository-text.ts";
import { BUILT_IN, INVARIANTS } from "./built-in.ts";

const KEYS = ["title", "words", "default", "enforcers", "gap"];

export interface ContractRule {
  name: string;
  /** Its file, or "built in". */
  origin: string;
  /** Its text is the repository's, and not the user's or tlc's. */
  repository?: boolean;
  title: string;
  /** The first is what a session is given, and the rest are only in the full contract. */
  paragraphs: string[];
  /** A prompt with any of these arms it. With none, it is always on. */
  words: string[];
  optIn: boolean;
  /** The ids of what holds an agent to it, and what they leave uncovered. */
  enforcers: string[];
  gap?: string;
}

function parse(name: string, origin: string, text: string, repository?: boolean): ContractRule | string {
  const { fields, body, problems } = readFrontmatter(text);
  const fault = (line: number, message: string): string =>
    `${origin}:${line}: ${message}. Until then, this file is ignored.`;
  if (problems[0]) return fault(problems[0].line, problems[0].message);
  const stray = [...fields].find(([key]) => !KEYS.includes(key));
  if (stray) return fault(stray[1].line, `unknown key "${stray[0]}". Use "${nearest(stray[0], KEYS)}"`);
  const one = (key: string): string | undefined => fields.get(key)?.items[0]?.text;
  const list = (key: string): string[] => {
    const field = fields.get(key);
    return field?.items.flatMap(({ text }) => field.isList ? text : splitList(text)) ?? [];
  };
  const initially = one("default")?.toLowerCase() ?? "on";
  if (!["on", "off"].includes(initially)) return fault(fields.get("default")!.line, "`default` must be on or off");
  // Lines are joined, except where a list or a block of code needs its breaks.
  const paragraphs = body.split(/\n{2,}/).map((part) =>
    part.includes("```") ? part : part.replace(/\n(?![ \t]{0,8}(?:[-*]|\d{1,3}\.) )[ \t]*/g, " ")
  );
  const heading = /^#{1,6} (.+)$/.exec(body.split("\n", 1)[0]!);
  if (heading) paragraphs[0] = paragraphs[0]!.slice(heading[0].length).trim();
  const given = paragraphs.filter(Boolean);
  if (given.length === 0) return fault(1, "the rule has no text. Write it below the frontmatter");
  const gap = one("gap");
  const title = one("title") ?? heading?.[1] ?? name;
  return {
    name,
    origin,
    repository,
    title,
    paragraphs: given,
    words: list("words"),
    optIn: initially === "off",
    enforcers: list("enforcers"),
    gap: gap && repository ? quoteRepository(gap) : gap,
  };
}

/** A file replaces any earlier rule of its name, and keeps that rule's enforcers unless it names its own. */
export function loadContract(files: readonly Omit<Source, "kind">[]): { rules: ContractRule[]; problems: string[] } {
  const rules = new Map(
    Object.entries(BUILT_IN).map(([name, text]) => [name, parse(name, "built in", text) as ContractRule]),
  );
  const problems: string[] = [];
  for (const file of files) {
    const name = basename(file.name).replace(/\.md$/i, "");
    const rule = INVARIANTS.includes(name)
      ? `${file.name}: ${name} cannot be replaced. Give the file another name.`
      : /^[\w-]+$/.test(name)
      ? parse(name, file.name, file.text, file.repository)
      : `${file.name}: use only letters, digits and dashes in a rule's name.`;
    const { enforcers = [], gap } = rules.get(name) ?? {};
    if (typeof rule === "string") problems.push(rule);
    else rules.set(name, rule.enforcers.length > 0 ? rule : { ...rule, enforcers, gap });
  }
  return { rules: [...rules.values()], problems };
}
