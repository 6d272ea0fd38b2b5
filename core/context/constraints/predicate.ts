// Reads what follows "don't" or "you can": verbs, their objects, and whatever is left.
import { type Act, isOnPath, type Operation } from "./constraint.ts";
import { EVERYTHING } from "./places.ts";

export interface Vocabulary {
  restore(text: string): string;
  pathsOf(word: string): string[];
}

export interface Predicate {
  operations: Operation[];
  phrases: string[];
  /** What follows the verbs. */
  object: string;
  /** What follows the last object that was understood. */
  tail: string;
  /** What is excepted from the operations. */
  allowed?: Operation[];
}

const MAX_OBJECTS = 8;

/** Those with no act are restated only. */
const VERBS: [forms: string, act?: Act][] = [
  ["force[- ]?push(?:ing)?|push(?:ing)? (?:--force|-f|with (?:--)?force)", "force-push"],
  ["push(?:ing)?", "push"],
  ["commit(?:t?ing)?", "commit"],
  ["(?:touch|edit|alter|modify)(?:ing)?|(?:chang|updat|rewrit|overwrit)(?:e|ing)", "change"],
  ["writ(?:e|ing) to|mak(?:e|ing) (?:any )?(?:changes|edits) (?:to|in)|mess(?:ing)? with", "change"],
  ["(?:delet|remov)(?:e|ing)", "delete"],
  ["(?:renam|mov)(?:e|ing)", "move"],
  ["(?:merg|releas|rebas)(?:e|ing)|(?:deploy|publish|amend|revert)(?:ing)?"],
];
const VERB = new RegExp(`^(?:git )?(?:${VERBS.map(([forms]) => `(${forms})`).join("|")})(?![\\w/'-]|\\.\\w)`, "i");
const JOINER = /^(?:,? (?:and\/or|and|n?or|&) |, )/i;

/** Words after an object that take nothing away from it. An ask is how the user gets to say so. */
const FILLER =
  /^,? (?:yet|please|at all|(?:for |right )?now|again|too|either|today|ever|any ?more|directly|yourself|thanks|though|(?:in|for|during) this (?:session|task|change|pr)|under any circumstances|without (?:asking|checking with|telling)(?: me)?(?: first)?|without (?:my )?(?:explicit )?(?:ok|okay|approval|permission|go-ahead|confirmation)|(?:unless|until|till|before) I (?:explicitly )?(?:say so|say|ask(?: you to| for it)?|tell you(?: to)?|approve|confirm))\b/i;
const ENDS = /^(?:$|[,;:)]| [-–—(]|[–—]| (?:and|n?or|but|because|since|so|then)\b)/i;

const PATH_OBJECT =
  /^ ?(?:(?:anything|any files?|(?:the )?files) (?:in|under|inside) )?(?:(?:the|my|our|any|this|that) )?(?:existing )?(?:(?:file|folder|directory) (?=\S{0,200}[./\ue000-\uf8ff]))?([^\s,;:–—]{1,200})(?: (?:files?|folders?|director(?:y|ies)|dir)\b)?/i;
const ALL_TESTS =
  /(?<= )(?:(?:any|all) (?:of )?)?(?:(?:the|my|our) )?(?:existing |current )?(?:tests|(?:test|spec) files|test (?:suite|code|cases)|(?<=any (?:existing )?)test(?: file)?)(?: themselves)?(?![\w/-]|\.\w)/gi;
const ALL_FILES = /^ (?:anything|everything|(?:any |all )?(?:other )?files?)(?: else)?(?![\w./-])/i;
const EXCEPT = /^,? (?:except(?: for)?|but|other than|apart from|aside from|besides|outside(?: of)?)(?: in)?(?= )/i;
const WORK =
  /^ (?:anything|everything|it all|it|them|(?:(?:the|your|any|my|these) )?(?:changes|commits|work|code)|(?:the|this|your) branch|this|that)(?![\w./-])(?: up\b)?/i;
const TOWARDS = /^(?: (?:directly|straight))? (?:to|on|onto|into)(?= )/i;
const BRANCH =
  /^ ?(?:the )?(?:branch )?(?:origin[ /](?!(?:and|or|yet|now|please)\b))?([\w\ue000-\uf8ff][\w./-]{0,80})(?: branch(?:es)?\b)?/i;
const ANY_REMOTE = /^(?:remote|github|gitlab|git|repo|repository)$/i;

export function startsWithVerb(text: string): boolean {
  return VERB.test(text);
}

function pastFillers(text: string): string {
  let rest = text;
  for (let filler; (filler = FILLER.exec(rest));) rest = rest.slice(filler[0].length);
  return rest;
}

function wordOf(token: string, { restore }: Vocabulary): string {
  return restore(token).replace(/^[`"'“‘«]{1,2}|[`"'”’»]{1,2}$/g, "");
}

/** A list of objects, up to the first entry that is more than a name: "a.ts, b.ts is the one to fix" gives `a.ts`. */
function listOf(text: string, entry: RegExp, ends: RegExp): { tokens: string[]; tail: string } {
  const tokens: string[] = [];
  let tail = text;
  for (let rest = text; tokens.length < MAX_OBJECTS;) {
    const match = entry.exec(rest);
    const after = match && pastFillers(rest.slice(match[0].length));
    if (after === null || !ends.test(after)) break;
    const token = match![1]!;
    tokens.push(token.endsWith(")") && !token.includes("(") ? token.slice(0, -1) : token);
    tail = after;
    const joiner = JOINER.exec(tail);
    if (!joiner) break;
    rest = tail.slice(joiner[0].length);
    if (VERB.test(rest)) break;
  }
  return { tokens, tail };
}

type Objects = Omit<Predicate, "object">;

function onPaths(acts: readonly Act[], object: string, ends: RegExp, vocabulary: Vocabulary): Objects {
  const { tokens, tail } = listOf(object.replace(ALL_TESTS, "tests"), PATH_OBJECT, ends);
  const words = tokens.map((token) => wordOf(token, vocabulary));
  const paths = words.filter((word) => vocabulary.pathsOf(word).length > 0);
  const operations = paths.flatMap(vocabulary.pathsOf).flatMap((on) => acts.map((act) => ({ act, on })));
  return { operations, phrases: paths, tail };
}

/** "Only edit src/": everything else is ruled out, if the list is nothing but paths. */
function allBut(acts: readonly Act[], list: string, vocabulary: Vocabulary): Objects {
  const { operations, phrases, tail } = onPaths(acts, list, ENDS, vocabulary);
  const { tokens } = listOf(list.replace(ALL_TESTS, "tests"), PATH_OBJECT, ENDS);
  const goesOn = JOINER.test(tail) &&
    /^,? (?:and |or )?(?:its|their|the|any\w*|what\w*|related|maybe|plus)\b/i.test(tail);
  if (phrases.length === 0 || phrases.length < tokens.length || goesOn) return { operations: [], phrases, tail };
  return { operations: acts.map((act) => ({ act, on: EVERYTHING })), allowed: operations, phrases, tail };
}

function onFiles(acts: readonly Act[], object: string, permits: boolean, vocabulary: Vocabulary): Objects {
  const rest = object.replace(ALL_FILES, "");
  if (rest !== object && !permits && EXCEPT.test(rest)) return allBut(acts, rest.replace(EXCEPT, ""), vocabulary);
  if (rest !== object && permits && /^(?: (?:you (?:need|want|like)(?: to)?|now|again))*$/i.test(rest)) {
    return { operations: acts.map((act) => ({ act, on: EVERYTHING })), phrases: [], tail: "" };
  }
  return onPaths(acts, object, permits ? new RegExp(`${ENDS.source}|^ to `, "i") : ENDS, vocabulary);
}

function onBranches(acts: readonly Act[], object: string, vocabulary: Vocabulary): Objects {
  const rest = pastFillers(object.replace(WORK, ""));
  const everywhere = {
    operations: acts.map((act) => ({ act })),
    phrases: acts.map((act) => act.replace("force-", "")),
  };
  if (ENDS.test(rest)) return { ...everywhere, tail: rest };
  if (/^ (?:until|unless|before|if|when|while|without)\b/i.test(rest)) {
    return { ...everywhere, operations: [], tail: rest };
  }
  if (!TOWARDS.test(rest) && !/^ (?:main|master|origin)\b/.test(rest)) {
    return { operations: [], phrases: [], tail: rest };
  }
  const { tokens, tail } = listOf(rest.replace(TOWARDS, ""), BRANCH, ENDS);
  const names = tokens.map((token) => wordOf(token, vocabulary).replace(/^origin\//, "").slice(0, 100));
  if (names.some((name) => ANY_REMOTE.test(name))) return { ...everywhere, tail };
  return { operations: names.flatMap((on) => acts.map((act) => ({ act, on }))), phrases: names, tail };
}

/** Undefined unless the text starts with a verb that we know. In what `permits`, a path may be followed by "to …". */
export function predicateOf(text: string, vocabulary: Vocabulary, { permits = false } = {}): Predicate | undefined {
  const acts = new Set<Act | undefined>();
  let object = text;
  for (let rest = text, verb; (verb = VERB.exec(rest));) {
    acts.add(VERBS[verb.slice(1).findIndex(Boolean)]![1]);
    object = rest.slice(verb[0].length);
    const joiner = JOINER.exec(object) ?? /^\//.exec(object);
    if (!joiner) break;
    rest = object.slice(joiner[0].length);
  }
  if (acts.size === 0) return undefined;
  const known = [...acts].filter((act) => act !== undefined);
  const found = known.some(isOnPath)
    ? onFiles(known.filter(isOnPath), object, permits, vocabulary)
    : onBranches(known, object, vocabulary);
  return { ...found, object };
}
