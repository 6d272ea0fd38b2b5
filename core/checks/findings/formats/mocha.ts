import { jsError, nodeCrash } from "../js-error.ts";
import { sections } from "../sections.ts";
import type { Failure, Format } from "../types.ts";

const FAILING = /^ {2}\d+ failing$/;
const CRASH = /^ Exception during run: (.*)$/;

export const mocha: Format = {
  read(lines, place) {
    const reports = sections(lines, FAILING, (line) => /^ {2}\d+ passing /.test(line))
      .flatMap(({ body }) => sections(body, /^ {2}\d+\) (.+)$/, () => false));
    const failures = reports.map(({ head, body }): Failure => {
      // The title takes one line for each suite, and ends in a colon.
      const report = [head[1]!, ...body];
      const end = report.findIndex((line) => line.endsWith(":")) + 1;
      const name = report.slice(0, end).map((part) => part.trim()).join(" > ").slice(0, -1);
      return { ...jsError(report.slice(end), place), name };
    });
    const crashes = sections(lines, CRASH, () => false)
      .flatMap(({ head, body }) => nodeCrash([head[1]!, ...body], place) ?? []);
    return [...failures, ...crashes];
  },
};
