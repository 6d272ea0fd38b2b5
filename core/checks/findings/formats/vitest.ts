import { resolve } from "../../../lib/paths.ts";
import { jsError } from "../js-error.ts";
import { matches, sections } from "../sections.ts";
import { siteOf } from "../sites.ts";
import type { Failure, Format } from "../types.ts";

const RUN = /^ RUN {2}v\d\S* (.+)$/;
/** A project's label may stand ahead of the file, between bars or as a coloured badge. */
const FAIL = /^ FAIL {2}(?:\|[^|]{1,100}\| | \S{1,100} {2})?([^>]{1,400}?) (?:> (.+)|\[ .+)$/s;
const UNHANDLED = /^⎯+ (?:Unhandled (?:Rejection|Error)|Uncaught Exception|Startup Error) ⎯+$/;
const START = new RegExp([RUN, FAIL, UNHANDLED].map(({ source }) => source).join("|"), "s");
const END = /^⎯|^ Test Files /;
const PARSER_SOURCE = /^(?:\d{1,9}: |At file: | {2}File: )/;
const MOST_SHARED_LINES = 5000;

export const vitest: Format = {
  read(lines, { root, cwd }) {
    const place = { root, cwd };
    const failures: Failure[] = [];
    // Tests that fail alike are listed together, above one report.
    let names: (string | undefined)[] = [];
    for (const { head: [, directory, file, name], body } of sections(lines, START, (line) => END.test(line))) {
      if (directory) {
        place.cwd = resolve(cwd, directory);
        continue;
      }
      names.push(name);
      if (!body.length) continue;
      const parsed = matches(body, /^ {2}File: (.+)$/).map(([, where]) => siteOf(where!))[0];
      const line = file && parsed?.file.endsWith(file) ? parsed.line : undefined;
      const error = jsError(body, place, file ? { file, line } : undefined);
      const text = error.text.filter((line) => line && !PARSER_SOURCE.test(line)).slice(0, MOST_SHARED_LINES);
      const notes = error.notes?.map((source) => source.replace(/^\d{1,9}: /, ""));
      for (const name of names) failures.push({ ...error, text, notes, name });
      names = [];
    }
    return failures;
  },
};
