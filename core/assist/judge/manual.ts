// Finding the part of the manual that answers a question.
import { matchesIn, scoreOf } from "../../lib/bm25.ts";
import { readFrontmatter } from "../../lib/frontmatter.ts";
import { searchWords } from "../../lib/search-words.ts";
import type { JudgeRequest } from "./judge.ts";

/** A word in a heading counts as this many in the text. */
const HEADING_WEIGHT = 3;
/** Many pages mention a subject, and the one that is named for it explains it. */
const NAMED_PAGE_FACTOR = 2;

export interface Section {
  topic: string;
  heading: string;
  text: string;
}

export function sectionsOf(pages: Record<string, string>): Section[] {
  const sections: Section[] = [];
  for (const [topic, page] of Object.entries(pages)) {
    let fenced = false;
    let open: Section | undefined;
    for (const line of readFrontmatter(page).body.split("\n")) {
      if (line.startsWith("```")) fenced = !fenced;
      const heading = fenced ? undefined : /^#{1,3} (.+)/.exec(line)?.[1];
      if (heading) sections.push(open = { topic, heading, text: "" });
      else if (open && !line.startsWith("<!--")) open.text += `${line}\n`;
    }
  }
  return sections.map((section) => ({ ...section, text: section.text.trim() })).filter(({ text }) => text);
}

/** The first letters stand in for a stem, so that "installing" meets "installer". */
function termsOf(text: string): string[] {
  return text.split("\n").flatMap(searchWords).map((word) => word.replace(/(?<=...)(ing|ed|e?s|e)$/, "").slice(0, 7));
}

/** By BM25, best first. Sections that share no word with the question are left out. */
export function rank(sections: readonly Section[], question: string): Section[] {
  const documents = sections.map(({ topic, heading, text }) =>
    termsOf(`${topic} ${heading}\n`.repeat(HEADING_WEIGHT) + text)
  );
  const asked = new Set(termsOf(question));
  const isNamed = ({ topic }: Section): boolean => termsOf(topic).every((term) => asked.has(term));
  const scores = matchesIn(documents, asked)
    .map((matches, at) => scoreOf(matches) * (isNamed(sections[at]!) ? NAMED_PAGE_FACTOR : 1));
  return [...scores.keys()].filter((at) => scores[at]! > 0).sort((a, b) => scores[b]! - scores[a]!)
    .map((at) => sections[at]!);
}

export function pageCase(question: string, sections: readonly Section[]): JudgeRequest {
  const pages = [...Map.groupBy(sections, ({ topic }) => topic)]
    .map(([topic, own]) => [topic, own.map(({ heading }) => heading).join("; ")]);
  const criteria = { ...Object.fromEntries(pages), none: "No page covers it." };
  const instructions = "Which page of the manual of tlc, a harness for coding agents, answers the question?";
  return { state: { question }, questions: { page: { type: "choice", instructions, criteria } } };
}
