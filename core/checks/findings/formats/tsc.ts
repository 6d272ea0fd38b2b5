import { pointedSource } from "../js-error.ts";
import { before, sections } from "../sections.ts";
import { locate, siteOf } from "../sites.ts";
import type { Format } from "../types.ts";

/** `a.ts(1,2): error`, the pretty `a.ts:1:2 - error`, or a bare `error` about the configuration. */
const ERROR = /^(?:(\S.{0,400}?)(?:\((\d{1,9}),\d{1,9}\):|(?<=\d) -) )?error (TS\d{1,6}): (.*)$/s;

export const tsc: Format = {
  read: (lines, place) =>
    sections(lines, ERROR, (line) => /^[^\s\d]/.test(line)).map(({ head: [, file, line, name, message], body }) => ({
      name,
      site: locate(line ? { file: file!, line: Number(line) } : siteOf(file ?? ""), place),
      text: [message!, ...before(body, /^$|^\S/)],
      notes: pointedSource(body).map((source) => source.replace(/^\d+ /, "").trim()),
    })),
};
