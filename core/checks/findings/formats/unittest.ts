import { pythonError } from "../python-error.ts";
import { before, sections } from "../sections.ts";
import type { Format } from "../types.ts";

const HEAD = /^(?:FAIL|ERROR): (\S+) \(([\w.]+)\)(.*)$/;
const RULE = /^-{70}$/;

export const unittest: Format = {
  read: (lines, place) =>
    sections(lines, HEAD, (line) => /^={70}$/.test(line)).flatMap(({ head: [, test, owner, parameters], body }) => {
      const rule = body.findIndex((line) => RULE.test(line));
      if (rule < 0) return [];
      // Before Python 3.11 the brackets hold only the class.
      const name = (owner!.endsWith(`.${test}`) ? owner! : `${owner}.${test}`) + parameters;
      return [{ ...pythonError(before(body.slice(rule + 1), RULE), place), name }];
    }),
};
