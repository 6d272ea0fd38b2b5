// For tools that no format knows.
import { jsError, nodeCrash, THROWN } from "./js-error.ts";
import { pythonError, TRACEBACK } from "./python-error.ts";
import { before, matches, sections } from "./sections.ts";
import { locate } from "./sites.ts";
import type { Reader } from "./types.ts";

const LOCATED = /^((?:[A-Za-z]:)?[^\s:][^:]{0,300}):(\d{1,9})(?::\d{1,9})?:? (.+)$/;
const FILE_NAME = /^(?:\S+|[./]\S{0,200}\/.*)$/s;
const HAS_EXTENSION = /\.(?!(?:com|org|net|io|dev|local)$)[A-Za-z]\w{0,9}$/;
const MINOR = /^(?:- )?(?:(?:warning|note|info|hint)\b|\w{0,40}Warning: )/i;
const SEVERITY = /^(?:- )?(?:(?:fatal )?error:? |[CWEFR]: (?:\[Correctable\] )?)/;
const LEADING_RULE = /^([A-Z]{1,5}\d{2,5}|[A-Z]\w{1,30}\/[\w/]{1,60}):? (?:\[\*\] )?/;
const TRAILING_RULE = / \[([\w=,-]{3,60})\]$/;

const ALARM =
  /\b(?:errors?|fail(?:s|ed|ure|ures|ing)?|fatal|panic|not ok|not found|denied|segmentation fault)\b|\w(?:Error|Exception)\b|[✗✖✘]/i;
const CALM = /\b(?:0|no) (?:errors?|fail\w{0,4})\b|^\s*(?:[✓✔]|ok |PASS|warn|at )|:\d{1,9}:? {1,8}warning\b/i;
const WRAPPER =
  /^(?:npm (?:error|ERR!|warn|notice)|g?make(?:\[\d{1,3}\])?: \*\*\* \[|[> ]{0,2}\[?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE)|error Command failed|error: script "|[>$] )/;

const TAIL = 5;

export const located: Reader = (lines, place) =>
  matches(lines, LOCATED).flatMap(([, file, line, said]) => {
    if (!FILE_NAME.test(file!) || !HAS_EXTENSION.test(file!) || MINOR.test(said!)) return [];
    const site = locate({ file: file!, line: Number(line) }, place);
    const text = said!.replace(SEVERITY, "");
    const rule = LEADING_RULE.exec(text) ?? TRAILING_RULE.exec(text);
    return [{ name: rule?.[1], site, text: [rule ? text.replace(rule[0], "") : text] }];
  });

const tracebacks: Reader = (lines, place) =>
  sections(lines, TRACEBACK, (line) => line === "").slice(-1).map(({ body }) => pythonError(body, place))
    .filter(({ text }) => text.length);

const thrown: Reader = (lines, place) => {
  const hasStack = lines.some((line) => /^\s+at \S/.test(line));
  if (!hasStack) return [];
  if (lines.some((line) => THROWN.test(line))) return [nodeCrash(lines, place)!];
  return sections(lines, /^error: (.+)$/, (line) => line === "")
    .map(({ head, body }) => jsError([head[1]!, ...body], place)).filter(({ site }) => site);
};

export function isAlarming(line: string): boolean {
  return ALARM.test(line) && !CALM.test(line) && !WRAPPER.test(line);
}

const alarming: Reader = (lines) => lines.filter(isAlarming).map((line) => ({ text: [line] }));

function tailOf(lines: readonly string[]): ReturnType<Reader> {
  return lines.filter(Boolean).slice(-TAIL).map((line) => ({ text: [line] }));
}

/** Best first. Only the first that finds anything is used. */
export const FALLBACKS: readonly Reader[] = [
  located,
  tracebacks,
  thrown,
  alarming,
  (lines) => tailOf(lines.filter((line) => !WRAPPER.test(line))),
  (lines) => tailOf(before(lines, /^npm (?:error|ERR!) A complete log/)),
  tailOf,
];
