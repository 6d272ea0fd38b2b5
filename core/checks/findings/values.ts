// Finds the expected and the actual value in an assertion's message.
import { clip } from "../../lib/text.ts";

const LONGEST_VALUE = 80;

const LABELLED = /^(?:expected|received|actual|left|right|got|want)(?: [a-z]{1,12}){0,4} {0,2}: /i;
const CHANGED = /^[+-]/;
const MINUS_IS_EXPECTED = /^(?:\+ actual - expected|- (?:Expected|Snapshot)(?: {1,3}- \d{1,9})?$)|\(-want,? \+got\)/;
const PLUS_IS_EXPECTED = /^(?:\+ expected - actual|\[Diff\] Actual \/ Expected)$|\(-got,? \+want\)/;
const OTHER_LEGEND = /^(?:\+ Received(?: {1,3}\+ \d{1,9})?|--- Expected|\+\+\+ Actual)$/;

function isLegend(line: string): boolean {
  return MINUS_IS_EXPECTED.test(line) || PLUS_IS_EXPECTED.test(line);
}

/** True for a trimmed line that shows a compared value, or a changed part of one. */
export function showsValue(line: string): boolean {
  return CHANGED.test(line) || LABELLED.test(line) || line.includes(" != ") || isLegend(line);
}

/** Long values that start alike are shown from just ahead of where they part. */
function contrast(first: string, second: string): [string, string] {
  let same = 0;
  while (same < first.length && first[same] === second[same]) same++;
  const from = same > LONGEST_VALUE - 20 && first !== second ? same - 20 : 0;
  const shown = (value: string) => clip(from ? `…${value.slice(from).toWellFormed()}` : value, LONGEST_VALUE);
  return [shown(first), shown(second)];
}

function fromLabels(lines: readonly string[]): string | undefined {
  const [first, second] = lines.flatMap((line) => {
    const label = LABELLED.exec(line)?.[0];
    return label ? [{ label, value: line.slice(label.length).trim() }] : [];
  });
  if (!first || !second) return undefined;
  const values = contrast(first.value, second.value);
  return `${first.label}${values[0]}, ${second.label}${values[1]}`;
}

function fromDiff(lines: readonly string[]): string | undefined {
  const legend = lines.findIndex(isLegend);
  if (legend < 0) return undefined;
  // Mocha prints a second diff with the signs reversed, and Bun prints the legend last.
  const next = lines.findIndex((line, at) => at > legend && isLegend(line));
  const changes = (part: readonly string[]) => part.filter((line) => CHANGED.test(line) && !OTHER_LEGEND.test(line));
  const below = changes(lines.slice(legend + 1, next < 0 ? undefined : next));
  const diff = below.length ? below : changes(lines.slice(0, legend));
  if (!diff.length) return undefined;
  const side = (sign: string) =>
    diff.filter((line) => line[0] === sign).map((line) => line.slice(1).trim()).join(" ").replace(/,$/, "") ||
    "(absent)";
  const [expected, actual] = MINUS_IS_EXPECTED.test(lines[legend]!)
    ? contrast(side("-"), side("+"))
    : contrast(side("+"), side("-"));
  return `expected: ${expected}, actual: ${actual}`;
}

/** Both values on one line, from trimmed lines that label them or show their diff. */
export function comparedValues(lines: readonly string[]): string | undefined {
  return fromLabels(lines.slice(1)) ?? fromDiff(lines);
}
