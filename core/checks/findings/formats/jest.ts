import { jsError } from "../js-error.ts";
import { matches, sections } from "../sections.ts";
import type { Format } from "../types.ts";

const HEAD = /^ {2}● (.+)$|^ ?(?:FAIL|PASS) {1,2}(\S.*)$/;
const NOT_A_FAILURE = /^(?:Console$|Validation Warning|Deprecation Warning)/;
const LOAD_FAILURE = "Test suite failed to run";

/** Babel's and the runtime's syntax errors come after a page of general advice. */
function withoutAdvice(body: string[]): string[] {
  const error = body.findIndex((line) => /^ {4}SyntaxError: /.test(line));
  return body.slice(Math.max(0, error));
}

export const jest: Format = {
  read(lines, place) {
    let file: string | undefined;
    return sections(lines, HEAD, (line) => /^ {0,2}\S/.test(line)).flatMap(({ head: [, title, suite], body }) => {
      if (suite) file = suite.replace(/ \([\d.]{1,12} m?s[^)]{0,40}\)$/, "").split(" ").at(-1);
      if (!title || NOT_A_FAILURE.test(title) || !body.some(Boolean)) return [];
      const loads = title !== LOAD_FAILURE;
      const marked = matches(body, /^ +> +(\d{1,9}) \|/)[0];
      const origin = file ? { file, line: marked && Number(marked[1]) } : undefined;
      const [, broken] = (loads ? [] : matches(body, /^ {4}SyntaxError: (\/[^:]+|[A-Z]:[^:]+): /)[0]) ?? [];
      const error = jsError(loads ? body : withoutAdvice(body), place, broken ? { ...origin, file: broken } : origin);
      return [{ ...error, name: loads ? title.replaceAll(" › ", " > ") : undefined }];
    });
  },
};
