import { jsError } from "../js-error.ts";
import { before, sections } from "../sections.ts";
import { siteOf } from "../sites.ts";
import type { Failure, Format } from "../types.ts";

/** `name => file:line:column`, or a module that threw outside any test. */
const HEAD = /^(\S.*) (?:=> (\S[^>]{0,500}:\d{1,9}:\d{1,9})|\(uncaught error\))$/;
const END = /^ (?:ERRORS|FAILURES)$|^(?:ok|FAILED) \| /;

export const denoTest: Format = {
  read(lines, place) {
    if (!lines.some((line) => END.test(line))) return [];
    // The closing list repeats each head, and is all that is left of a failure whose report was cut.
    const failures = new Map<string, Failure>();
    for (const { head: [title, name, where], body } of sections(lines, HEAD, (line) => END.test(line))) {
      if (failures.has(title)) continue;
      const error = before(body, /^This error was not caught/).map((line) => line.replace(/^error: /, ""));
      const failure = jsError(error, place, where ? siteOf(where) : { file: name! });
      // The source shown is the throwing line, which for an assertion is inside the library.
      const notes = failure.notes?.filter((source) => !source.startsWith("throw new AssertionError("));
      failures.set(title, { ...failure, notes, name: where && name!.replaceAll(" ... ", " > ") });
    }
    return [...failures.values()];
  },
};
