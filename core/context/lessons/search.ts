// The lessons that bear on a prompt, by BM25.
import { matchesIn, scoreOf } from "../../lib/bm25.ts";
import { asText } from "../../lib/json.ts";
import { searchWords, STOP_WORDS } from "../../lib/search-words.ts";
import type { Lesson } from "./lesson.ts";
import { isStanding, pack, type Selection } from "./select.ts";
import type { ValidityContext } from "./validity.ts";

const BUDGET = { count: 3, chars: 1200 };
/** From this many lessons on, a word that most of them hold tells nothing. */
const LARGE_STORE = 10;
/** In a prompt of more terms than this, one shared word is chance. */
const SHORT_PROMPT = 3;

/** Enough to make one term of "cache", "caches", "cached" and "caching". */
function stem(word: string): string {
  return word.length <= 3 ? word : word.replace(/(?<=...)(?:ies|ing|e[ds]?|y|(?<!s)s)$/, "");
}

const STOP_STEMS = new Set([...STOP_WORDS].map(stem));

function termsOf(text: string): string[] {
  return searchWords(text).map(stem).filter((term) => !STOP_STEMS.has(term));
}

function textOf({ automatic, tokens, instruction, stored }: Lesson): string {
  // The sentence around an automatic lesson's failure is the same in all of them.
  if (automatic && tokens.length > 0) return tokens.join(" ");
  return [instruction, asText(stored.avoid), asText(stored.prefer), ...tokens].join(" ");
}

/** Best first, and none that shares only a stray word with the prompt. */
function search(lessons: readonly Lesson[], prompt: string): Lesson[] {
  const query = new Set(termsOf(prompt));
  if (query.size === 0) return [];
  const size = lessons.length;
  const found = matchesIn(lessons.map((lesson) => termsOf(textOf(lesson))), query).flatMap((matches, index) => {
    const lesson = lessons[index]!;
    const shared = matches.filter(({ holders }) => size < LARGE_STORE || holders <= size / 2);
    if (shared.length === 0) return [];
    const isTrigger = (): boolean => !lesson.automatic && termsOf(lesson.tokens.join(" ")).includes(shared[0]!.term);
    return shared.length === 1 && query.size > SHORT_PROMPT && !isTrigger() ? [] : [{ lesson, score: scoreOf(shared) }];
  });
  return found.sort((a, b) => b.score - a.score || b.lesson.lastSeen - a.lesson.lastSeen).map(({ lesson }) => lesson);
}

export function forPrompt(
  all: readonly Lesson[],
  prompt: string,
  shown: ReadonlySet<string>,
  present: ValidityContext,
): Selection {
  const fresh = search(all.filter(isStanding), prompt).filter(({ id }) => !shown.has(id));
  return pack("Lessons that may bear on this prompt:", fresh, BUDGET, present);
}
