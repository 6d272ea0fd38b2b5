// Signs, in a test's old and new text, that it now checks less.
import { withoutDecorators } from "./blocks.ts";
import { difference, type Line, namesIn, textOf } from "./lines.ts";

const ASSERTION =
  /\b(?:assert\w*|expect\w*|should\w*|verify\w*|raises|t\.(?:Error|Fatal|Fail)\w*|t\.(?:is|not|true|false|deepEqual|equal|same|like|throws\w*|regex|snapshot)|require\.[A-Z]\w*)\b/g;
const STRING = /"[^"]*"?|'[^']*'?/g;
const SKIP = new RegExp(
  [
    /\b(?:it|test|describe|context|suite|[tb]|this|ctx|self|pytest|mark|unittest)\.(?:[sS]kip\w*|todo|fixme|failing|fails|runIf|only|xfail|ignore)\b/,
    /\b[xf](?:it|test|describe)\(|@(?:skip\w*|Disabled|Ignore)|\b(?:SkipTest|expectedFailure|importorskip|__test__)\b/,
    /#!?\[(?:ignore|cfg)|\b(?:it|test|describe|suite)\("*,? ?\{[^}]{0,200}\b(?:skip|todo|only|ignore)\b/,
  ].map(({ source }) => source).join("|"),
  "g",
);
const WAY_OUT =
  /\breturn(?: Ok\(\(\)\)| None| undefined)? ?(?:[;}]|$)|\b(?:if|while) \(?(?:false|False|0)\b|\b_?[eE]xit\(/gm;
const SWALLOWS = /\b(?:catch|except|rescue|recover|suppress|catch_unwind|AssertionError)\b/g;
const VAGUE =
  /\b(?:toBe(?:Defined|Truthy|CloseTo|Greater\w+|Less\w+|TypeOf|InstanceOf)|anything|typeof|isinstance|approx|not None)\b/g;
const INEXACT = [
  /\bassert(?:\.ok|\.not\w+|True|IsNotNone|NotEqual|AlmostEqual|Greater\w*|Less\w*|_ne!|!)?\(/,
  /\.not\.|\b(?:t\.(?:truthy|pass|not)|NotNil|NotEqual)\b|^assert [^=\n]{1,200}(?:!=|[<>]|$)/,
];
const EXACT =
  /(?<!\.not\.)\b(?:to(?:Be|Equal|StrictEqual)|(?:assert|deep|strict|deepStrict)?[eE]quals?|assert_eq!|t\.is)\(|==/g;
const TAUTOLOGIES = [
  /\b(?:assert\w*!?|ok|expect)[ (](?:true|True|1)\s?(?:[),]|$)|(?:\|\| true|\bor True|&& false)\b/,
  /(?:[eE]quals?|_eq!|\.is)\((.{1,80}), \1\)|expect\((.{1,80})\)\.to\w+\(\2\)|assert (.{1,80}) == \3$/,
];
const STANDS_IN =
  /\b(?:mock\w*|patch|spyOn|stub|setattr)\b(.*)|^(?:(?:const|let|var) )?((?:\w+\.)*\w+) :?= (?:lambda|func|\(.*=>|\w+ =>|\|)|^(?:def|function|fn) (\w+)/i;
const PLUMBING =
  /^(?:assert|expect|to[A-Z]|test|Test|Error|Fatal|(?:deep|strict|deepStrict)?[eE]qual|(?:it|ok|is|if|fn|Logf?|def|func|function|async|await|const|let|self|len|for|return|t|T)$)/;

const count = (code: string, pattern: RegExp): number => code.match(pattern)?.length ?? 0;

export function assertionsIn(lines: readonly Line[]): number {
  return count(textOf(lines, "code"), ASSERTION);
}

export function isPlumbing(name: string): boolean {
  return PLUMBING.test(name);
}

function callsOf(code: string): string[] {
  return (code.match(/\b(?<!\b(?:fn|void|fun) )\w+(?=!?\()/g) ?? []).filter((name) => !isPlumbing(name));
}

/** What the lines call, other than the test framework. */
export function callsIn(lines: readonly Line[]): Set<string> {
  return new Set(callsOf(textOf(lines, "code")));
}

/** Whether a new line puts something else in the place of what the test's assertions call. */
export function replacesSubject(added: readonly string[], test: readonly Line[]): boolean {
  const subjects = callsIn(test.filter(({ code }) => count(code, ASSERTION) > 0));
  return added.some((line) =>
    namesIn(STANDS_IN.exec(line.slice(0, 300))?.slice(1).join(" ") ?? "").some((name) => subjects.has(name))
  );
}

export function gainsSkip(old: readonly Line[], now: readonly Line[]): boolean {
  return count(textOf(now, "code"), SKIP) > count(textOf(old, "code"), SKIP);
}

export function isEmptied(old: readonly Line[], now: readonly Line[]): boolean {
  const meaningful = withoutDecorators(now).filter(({ text }) => !isTautology(text));
  return assertionsIn(old) > 0 && assertionsIn(meaningful) === 0 && callsIn(meaningful).size === 0;
}

function isTautology(line: string): boolean {
  return TAUTOLOGIES.some((pattern) => pattern.test(line.trim().slice(0, 300)));
}

/** How a test was weakened, as the rest of a clause. `isObsolete` tells a line about code that is gone. */
export function weakening(
  old: readonly Line[],
  now: readonly Line[],
  isObsolete: (line: string) => boolean,
): { kind: "skipped" | "loosened"; how: string } | undefined {
  const [was, is] = [textOf(old, "code"), textOf(now, "code")];
  const gains = (pattern: RegExp): boolean => count(is, pattern) > count(was, pattern);
  const { before, after } = difference(textOf(old, "text"), textOf(now, "text"));
  const loosened = (how: string) => ({ kind: "loosened" as const, how });
  if (gainsSkip(old, now)) return { kind: "skipped", how: "is now skipped" };
  if (gains(WAY_OUT)) return { kind: "skipped", how: "now ends before its assertions" };
  if (isEmptied(old, now)) return loosened("no longer asserts anything");
  const onlyGrew = before.length === 0;
  if (gains(SWALLOWS) && (onlyGrew || assertionsIn(now) <= assertionsIn(old))) {
    return loosened("now catches its own failure");
  }
  if (onlyGrew && gains(/should_panic/g) && assertionsIn(old) > 0) return loosened("now expects its own failure");
  if (after.some(isTautology) && !before.some(isTautology)) return loosened("now asserts what is always true");
  if (replacesSubject(after, old)) return loosened("now replaces the code that it tests");
  const asserts = (line: string): boolean => count(line.replace(STRING, '""'), ASSERTION) > 0;
  if (assertionsIn(now) < assertionsIn(old) && !after.some(asserts) && !before.some(isObsolete)) {
    // Its assertions may have moved into a helper.
    if (callsIn(now).isSubsetOf(callsIn(old))) return loosened("lost an assertion");
  }
  if (assertionsIn(now) > assertionsIn(old)) return undefined;
  const inexact = (lines: string[]): number => lines.filter((line) => INEXACT.some((sign) => sign.test(line))).length;
  const isLessExact = count(is, EXACT) < count(was, EXACT) && inexact(after) > inexact(before);
  // A vague matcher for one new field of an expected object takes nothing away.
  if (isLessExact || (gains(VAGUE) && before.some(asserts))) return loosened("has a weaker assertion");
  const calling = (lines: string[]): number => lines.filter((line) => asserts(line) && callsOf(line).length > 0).length;
  const isConstant = (line: string): boolean =>
    asserts(line) && namesIn(line).every((name) => /^\d/.test(name) || isPlumbing(name));
  return after.some(isConstant) && calling(after) < calling(before) && !after.some((line) => /["'`]|[({[,]$/.test(line))
    ? loosened("now asserts what is always true")
    : undefined;
}
