// Finds what a prompt forbids and what it allows. When in doubt, a clause is restated and not enforced.
import { clip, printable } from "../../lib/text.ts";
import { redact } from "../../secrets/redact.ts";
import { type Constraint, isOnPath, type Operation } from "./constraint.ts";
import { type Checkout, pathReader } from "./places.ts";
import { type Predicate, predicateOf, startsWithVerb, type Vocabulary } from "./predicate.ts";
import { proseOf } from "./prose.ts";

export interface Said {
  constraints: Constraint[];
  permits: Operation[];
}

/** A longer prompt is mostly pasted. */
const MAX_PROMPT_CHARS = 12_000;
const MAX_CLAUSE_CHARS = 120;
const MAX_CLAUSES_IN_SENTENCE = 8;

const FORBIDS = new RegExp(
  `\\b(?:${
    [
      /(?<not>(?:you (?:must|should|may) (?:not|never)|you (?:mustn't|shouldn't)|I (?:don't|do not) want you to|don'?t|do not|never)(?: ever)?) /,
      /(?<without>without) (?=(?:chang|modify|touch|edit|alter|updat|rewrit|overwrit|delet|remov|renam|mov|push|committ)ing\b|making (?:any )?(?:changes|edits))/,
      /(?<ask>(?:always )?(?:ask(?: me)?|(?:check|confirm) with me)(?: first| for (?:permission|approval|confirmation))? before (?:you |any |each |every )?)/,
      /leave (?<left>[^;]{1,200}?) (?:alone|untouched|unchanged|as (?:it )?is)\b/,
      /(?<no>no (?:more )?|avoid )(?=(?:force[- ]?)?push(?:ing|es)?\b|commit(?:ting|s)?\b|(?:chang|modify|touch|edit|delet)ing |(?:changes|edits) (?:to|in) )/,
      /(?<only>(?:you (?:must|should|may|can) )?only (?:edit|change|modify|touch|make (?:changes|edits) (?:to|in))|(?:edit|change|modify|touch) only) /,
    ].map(({ source }) => source).join("|")
  })`,
  "gi",
);
const ALLOWS =
  /\b(?:you (?:can|may)|you(?:'re| are) (?:free|allowed) to|feel free to|go ahead and|(?:it's |it is )?(?:ok|okay|fine) to)(?: (?:now|also|go ahead and)){0,2} /gi;

const COURTESY = "please|pls|just|also|oh|ok|okay|yes|now|then|so|and|but|again|actually|for now|from now on|remember";
const OPENING = new RegExp(`^(?:(?:${COURTESY}|great|good|looks good|lgtm|thanks|perfect)(?:[,!]| [-–—])? ){0,5}`, "i");
const LAST_COURTESIES = new RegExp(`(?:\\b(?:${COURTESY}),? ){1,5}$`, "i");
const LABEL = /\b(?:note|important|rules?|constraints?|remember|reminder|things?|caveat|nb|ps|btw|careful|please): $/i;
const ORDERS =
  /^(?:(?:can|could|would|will) you|don'?t|do|never|ask|leave|go|fix|add|make|update|change|edit|write|implement|refactor|run|use|keep|create|remove|delete|rename|move|finish|continue|carry|try|commit|push|open|merge|deploy|clean|check|review|read|look|find|get|investigate|bump|upgrade|solve|resolve|repair|debug|migrate|port|convert|speed|optimi[sz]e|simplify|rewrite|work|be|help)\b/i;
const REQUEST =
  /^(?:(?:can|could|would|will) you|(?:I|we) (?:want|need|would like)(?: you)? to|you (?:must|should))(?: please)? /i;
const DESCRIBES = /\b(?:so|can|could|able|possible|lets?|allows?|way|how|why|whether|which|users?)\b/i;
const REPORTS = /\b(?:says?|said|saying|told|tells|wrote|reads|states|warns|prints|e\.g|for example|such as)\b/i;
const CONDITION =
  /\b(?:if|unless|until|till|when|whenever|once|after|before|except|exception|excluding|other than|apart from|aside from|besides|outside|beyond|save for|but (?:for|not)|as long as|provided|only)\b/i;
const EXCUSES = /\b(?:is|are) (?:fine|ok|okay|allowed|fair game)\b/i;
const SCOPE = /^(?:in|on|inside|under|within|while|during|for(?! this (?:task|session))|otherwise|later|tomorrow)\b/i;
const IDIOM =
  /^(?:touch(?:ing)? (?:base|a nerve|that dial)|change (?:a winning|the subject|your mind|horses)|push (?:back|me|your luck|yourself|too|so hard|the (?:envelope|issue|limits?))|commit (?:yourself|to (?:an?|any|anything|one)\b)|move (?:on|forward|ahead|too|so|fast|the goalposts))\b/i;
/** Out of its context, it would say nothing. */
const VAGUE = /^ ?(?:it|that|this|them|those|these|me|us|him|her|well|well enough)?(?:$|[,;])/i;

/** A sentence about one path, which a later "it" stands for. */
const SUBJECT = /^(?:(?:the|note:) )?(\S+)(?: (?:file|folder|directory))? (?:is|are|was|gets?) /i;

/** Whether a clause that follows these words is addressed to the agent, and is not part of a statement. */
function isAddressed(before: string, opener: string): boolean {
  const head = before.replace(OPENING, "");
  if (head === "") return true;
  if (REPORTS.test(head) && !/\bI (?:said|told)\b/i.test(head)) return false;
  const lead = head.replace(LAST_COURTESIES, "");
  const link = head.slice(lead.length);
  if (/\b(?:please|pls)\b/i.test(link) || LABEL.test(lead) || /(?:[;(–—] ?| --? )$/.test(lead)) return true;
  if (!lead.endsWith(", ") && !/\b(?:and|but|so|then)\b/i.test(link)) return false;
  if (ORDERS.test(head) || /^(?:you|I|go|feel) /i.test(opener) || CONDITION.test(head) || SCOPE.test(head)) return true;
  // After a statement, "and don't" or "never" most likely has the statement's subject.
  return /\bso\b/i.test(link) ||
    (lead.endsWith(", ") && !/\band\b/i.test(link) && !/^never/i.test(opener) && !/^(?:they|these|those) /i.test(head));
}

/** "Fix it without changing a.ts" binds the agent. "Let users log in without changing a.ts" describes the product. */
function bindsOrder(before: string, after: string): boolean {
  const head = before.replace(OPENING, "").replace(REQUEST, "");
  if (head === "") return ORDERS.test(after.replace(/^[^,]*, /, "").replace(OPENING, ""));
  return ORDERS.test(head) && !REPORTS.test(head) && !DESCRIBES.test(head) && head.search(FORBIDS) < 0;
}

/** "No commits yet" and "it ran, no changes to a.ts" are reports. */
function isBan(before: string, after: string): boolean {
  const head = before.replace(OPENING, "");
  if (/^(?:force[- ]?)?\w+ing\b/i.test(after)) return true;
  return (head === "" || ORDERS.test(head) || LABEL.test(head)) && !/ (?:yet|so|though|since|today)\b/i.test(after);
}

function isConditional(before: string): boolean {
  return CONDITION.test(before) || SCOPE.test(before.replace(OPENING, ""));
}

/** Whether what follows the object takes some of it back: "don't touch src/, but src/a.ts is fine". */
function isQualified({ operations, tail }: Predicate, { restore }: Vocabulary): boolean {
  if (CONDITION.test(tail)) return true;
  const isWide = operations.some(({ act, on }) =>
    on === undefined || (isOnPath(act) && !/\/[^/*]+\.\w+$/.test(`/${on}`))
  );
  const namesPath = /\w[./]\w/.test(restore(tail));
  return isWide && (EXCUSES.test(tail) || (namesPath && /\b(?:but|just|instead)\b/i.test(tail)));
}

/** Without the stop, or the words that lead to the next clause. */
function trimmed(text: string): string {
  let end = text.replace(LAST_COURTESIES, "").length;
  while (end > 0 && " .!?,;(–—-".includes(text[end - 1]!)) end--;
  const kept = text.slice(0, end);
  return kept.endsWith(")") && !kept.includes("(") ? kept.slice(0, -1) : kept;
}

function phraseOf(text: string): string {
  const object = text.trim().replace(/^(?:(?:to|the|my|our|any|an?) ){1,2}/i, "");
  return object.split(/[,;]| (?:and|or|but|because|until|unless|except|without|yet|please)\b/i)[0]!;
}

function prohibited({ groups }: RegExpExecArray, rest: string, vocabulary: Vocabulary): Predicate | undefined {
  const { ask, left, no, only } = groups!;
  if (no || only) {
    const verbal = rest.replace(/^(?=(?:changes|edits) )/i, "make ").replace(
      /(?<=^(?:force[- ]?)?push)es|(?<=^commit)s/i,
      "",
    );
    const predicate = predicateOf(only ? `touch anything but ${rest}` : verbal, vocabulary);
    // These words open many a sentence that rules nothing out.
    return predicate?.phrases.length ? predicate : undefined;
  }
  const text = left === undefined ? rest : `touch ${left}${rest}`;
  if (IDIOM.test(text)) return undefined;
  const predicate = predicateOf(text, vocabulary);
  if (!predicate) return ask && rest !== "" ? { operations: [], phrases: [], object: rest, tail: "" } : undefined;
  if (predicate.operations.length > 0 || !VAGUE.test(predicate.object)) return predicate;
  return /^(?:merg|deploy|publish|releas|rebas|amend)/i.test(text) ? { ...predicate, object: text } : undefined;
}

/** "Make the tests pass without changing them", and "a.ts is generated. Don't touch it". */
function withNoun(rest: string, preamble: string, previous: string, { pathsOf, restore }: Vocabulary): string {
  if (/\btests (?:to )?(?:pass|green)\b[^.]{0,12}$/i.test(preamble)) return rest.replace(/^(\w+) them\b/, "$1 tests");
  const about = preamble.replace(OPENING, "") || previous;
  const [, subject = ""] = SUBJECT.exec(about) ?? [];
  const paths = restore(about).match(/\S*\w[./]\w\S*|\S+\/(?!\S)/g) ?? [];
  const isPath = paths.length === 1 && pathsOf(restore(subject).replace(/[`"']/g, "")).length > 0;
  return isPath
    ? rest.replace(/^((?:touch|edit|modify|change|delete|remove) )(?:it|them)\b/i, (_, verb) => verb + subject)
    : rest;
}

function constraintsIn(sentence: string, previous: string, vocabulary: Vocabulary): Constraint[] {
  const openers = [...sentence.matchAll(FORBIDS)].slice(0, MAX_CLAUSES_IN_SENTENCE).filter((match) => {
    const [before, after] = [sentence.slice(0, match.index), sentence.slice(match.index + match[0].length)];
    if (match.groups!.without) return bindsOrder(before, after);
    if (match.groups!.no && !isBan(before, after)) return false;
    return (!match.groups!.not || startsWithVerb(after)) && isAddressed(before, match[0]);
  });
  const preamble = sentence.slice(0, openers[0]?.index ?? 0);
  return openers.flatMap((match, index) => {
    const whole = trimmed(sentence.slice(match.index, openers[index + 1]?.index));
    const rest = whole.slice(match[0].length);
    const named = withNoun(rest, preamble, previous, vocabulary);
    const predicate = prohibited(match, named, vocabulary);
    if (!predicate) return [];
    // Without its condition, the clause would say more than the user did.
    const conditional = isConditional(preamble);
    const shown = (text: string): string => clip(printable(vocabulary.restore(text)), MAX_CLAUSE_CHARS);
    const phrases = predicate.phrases.length > 0 ? predicate.phrases : [phraseOf(predicate.object)];
    const isBinding = !conditional && !isQualified(predicate, vocabulary);
    return {
      // Restated by itself, "it" would name nothing.
      clause: shown(conditional ? preamble + whole : named === rest ? whole : `${whole} (${phrases[0]})`),
      phrases: phrases.map((phrase) => shown(phrase).toLowerCase().replace(/[`"“”]/g, "")),
      bans: isBinding ? predicate.operations : [],
      allowed: isBinding && predicate.allowed || [],
    };
  });
}

function permitsIn(sentence: string, vocabulary: Vocabulary): Operation[] {
  const granted = [...sentence.matchAll(ALLOWS)].slice(0, MAX_CLAUSES_IN_SENTENCE).filter((match) => {
    const before = sentence.slice(0, match.index);
    return isAddressed(before, match[0]) && !isConditional(before);
  }).map((match) => match.index + match[0].length);
  // A plain order, such as "push it", allows what it orders.
  return [OPENING.exec(sentence)![0].length, ...granted].flatMap((start, index) => {
    const predicate = predicateOf(trimmed(sentence.slice(start)), vocabulary, { permits: true });
    if (!predicate || CONDITION.test(predicate.tail) || /\blater\b/i.test(predicate.tail)) return [];
    const next = predicate.tail.replace(/^[,;]? /, "").replace(OPENING, "");
    const isOrder = next === "" || ORDERS.test(next) || predicate.operations.every(({ act }) => isOnPath(act));
    return index > 0 || isOrder ? predicate.operations : [];
  });
}

export function recognise(prompt: string, checkout: Checkout): Said {
  if (prompt.length > MAX_PROMPT_CHARS) return { constraints: [], permits: [] };
  const { sentences, restore } = proseOf(redact(prompt));
  const vocabulary = { restore, pathsOf: pathReader(checkout) };
  const isQuestion = (sentence: string): boolean => /\?[!)]?$/.test(sentence);
  const isRequest = (sentence: string): boolean => /^(?:please )?(?:can|could|would|will) you\b/i.test(sentence);
  return {
    constraints: sentences.flatMap((sentence, at) =>
      !isQuestion(sentence) || isRequest(sentence) ? constraintsIn(sentence, sentences[at - 1] ?? "", vocabulary) : []
    ),
    permits: sentences.filter((sentence) => !isQuestion(sentence))
      .flatMap((sentence) => permitsIn(sentence, vocabulary)),
  };
}
