// Signs that something else failed beside the tools that we read: another step of a script, or a threshold.
import { isAlarming, located } from "./fallback.ts";
import type { Stream } from "./streams.ts";
import { talliesOf } from "./tallies.ts";
import type { Failure } from "./types.ts";

const FAILED_STEP =
  /^(?:g?make(?:\[\d{1,3}\])?: \*\*\* \[|npm (?:error|ERR!) workspace |\S{1,200} \S{1,100}: Failed$|FAIL\t\S+ \[)/;
const THRESHOLD = /^(?:Jest: .*threshold|(?:ERROR:|FAIL|Error:) .*\bcoverage\b)/i;
/** What runners themselves print after their summary. */
const EPILOGUE = /^(?:\s|[✖#ℹ] |test at |FAIL$|error: (?:(?:doc)?test failed|\d+ targets? failed)|\[\*\] )/i;

export function straysOf(all: readonly string[], streams: readonly Stream[], root: string): Failure[] {
  const inStreams = streams.flatMap(({ lines, cwd }) => {
    const summary = talliesOf(lines).at(-1);
    const after = summary ? lines.slice(summary.at + 1) : [];
    return [
      ...located(lines, { root, cwd }).filter(({ name }) => name),
      ...after.filter((line) => isAlarming(line) && !EPILOGUE.test(line) && !located([line], { root, cwd })[0]?.name)
        .map((line) => ({ text: [line] })),
    ];
  });
  const steps = all.filter((line) => FAILED_STEP.test(line) || THRESHOLD.test(line)).map((line) => ({ text: [line] }));
  return [...inStreams, ...steps];
}
