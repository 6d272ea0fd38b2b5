import { pythonError, pythonFrame, TRACEBACK } from "../python-error.ts";
import { before, matches, sections } from "../sections.ts";
import { locate, ownSite } from "../sites.ts";
import type { Failure, Format, Place } from "../types.ts";

const BANNER = /^=+ (.+) =+$/;
const REPORT = /^_+ (?!_ )(?:ERROR (?:at \w+ of|(collecting)) )?(.+) _+$/;
const FRAME = /^([^\s>].{0,400}?\.py):(\d{1,9}):(?: |$)/;
/** `FAILED file::test[parameters] - message`, in two steps so that neither goes back over the other's ground. */
const LISTED = /^(?:FAILED|ERROR) (\S{1,400}?\.\w{1,4})((?:::| - ).*)?$/s;
const AFTER_FILE = /^(?:::([^\s[]+(?:\[.*?\](?= - |$))?))?(?: - (.*))?$/s;
const ADVICE = /^\s*(?:Omitting \d+ identical|Use -v|Differing items:|Full diff:)/;
const EXPLANATION = /^( *)\+ +(?=where |and )/;
const SUMMARY = /^(?:=+ )?(no tests ran|\d+ [a-z]+(?:, \d+ [a-z]+)*) in [\d.]+s\b/;

function errorIn(report: readonly string[], place: Place): Failure {
  const lines = before(report, /^-+ Captured /);
  const isError = (line: string) => /^E(?: {3}|$)/.test(line);
  const end = lines.findLastIndex(isError) + 1;
  if (!end) return lines.some((line) => TRACEBACK.test(line)) ? pythonError(lines, place) : { text: lines.slice(-3) };
  const start = lines.findLastIndex((line, at) => at < end && !isError(line)) + 1;
  const said = lines.slice(start, end).map((line) => line.slice(1));
  const frames = matches(lines, FRAME).map(([, file, line]) => ({ file: file!, line: Number(line) }));
  // A syntax error shows its place and source ahead of its message.
  const broken = pythonFrame(said[0] ?? "");
  return {
    site: ownSite([broken, ...frames.reverse()], place),
    text: broken ? said.slice(-1) : said,
    notes: broken
      ? said.slice(1, 2).map((source) => source.trim())
      : matches(lines, /^> +(\S.*)$/).slice(0, 1).map((source) => source[1]!),
  };
}

export const pytest: Format = {
  read(lines, place) {
    const parts = sections(lines, BANNER, () => false);
    const reports = parts.filter(({ head }) => /^(?:FAILURES|ERRORS)$/.test(head[1]!))
      .flatMap(({ body }) => sections(body, REPORT, () => false));
    const failures = reports.map(({ head: [, collecting, title], body }): Failure => {
      const found = errorIn(body, place);
      const text = found.text.filter((line) => !ADVICE.test(line)).map((line) => line.replace(EXPLANATION, "$1"));
      const error = { ...found, text };
      return collecting ? { ...error, site: error.site ?? locate({ file: title! }, place) } : { ...error, name: title };
    });
    // The closing list stands in for reports that were cut or turned off.
    const reported = Map.groupBy(failures, (_, at) => reports[at]!.head[2]!);
    const hasList = lines.some((line) => SUMMARY.test(line) || line.includes("= short test summary info ="));
    for (const [, file, rest = ""] of hasList ? matches(lines, LISTED) : []) {
      const [whole, test, message = ""] = AFTER_FILE.exec(rest) ?? [];
      if (whole === undefined) continue;
      const name = test?.replace(/^[^[]+/, (path) => path.replaceAll("::", "."));
      const site = locate({ file: file! }, place);
      const twin = reported.get(name ?? file!)?.shift();
      if (twin) Object.assign(twin, { site: twin.site ?? site, testFile: site?.file });
      else failures.push({ name, site, text: [message] });
    }
    return failures;
  },
};
