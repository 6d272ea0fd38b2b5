import { jsError, pointedSource, THROWN } from "../js-error.ts";
import type { Failure, Format, Place } from "../types.ts";

const VERDICT = /^(?:\((pass|fail|skip|todo)\)|([✓✗»])) (.+)$/;
const FILE = /^(\S.*\.[cm]?[jt]sx?):$/;
const RULE = /^-{20,}$/;

function errorIn(report: readonly string[], place: Place, file?: string): Failure {
  const at = Math.max(0, report.findLastIndex((line) => line.startsWith("error: ") || THROWN.test(line)));
  const lines = report.slice(at).map((line) => line.replace(/^error: /, ""));
  return { ...jsError(lines, place, file ? { file } : undefined), notes: pointedSource(report) };
}

export const bun: Format = {
  read(lines, place) {
    const start = lines.findIndex((line) => line.startsWith("bun test v"));
    if (start < 0) return [];
    const failures: Failure[] = [];
    let file: string | undefined;
    // An error is printed ahead of the verdict that names its test.
    let report: string[] = [];
    let unhandled = false;
    for (const line of lines.slice(start)) {
      const verdict = VERDICT.exec(line);
      const heading = FILE.exec(line);
      if (/^\d+ tests? failed:$/.test(line)) break;
      if (verdict?.[1] === "fail" || verdict?.[2] === "✗") {
        failures.push({ ...errorIn(report, place, file), name: verdict[3]!.replace(/ \[[\d.]{1,12}m?s\]$/, "") });
      } else if (RULE.test(line)) {
        if (unhandled) failures.push(errorIn(report, place, file));
        unhandled = report.at(-1) === "# Unhandled error between tests";
      } else if (heading) file = heading[1];
      else if (!verdict) {
        report.push(line);
        continue;
      }
      report = [];
    }
    return failures;
  },
};
