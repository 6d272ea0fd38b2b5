// A headline with `--> file:line:column` under it: rustc and Clippy, and also deno lint and Ruff.
import { pointedSource } from "../js-error.ts";
import { matches, sections } from "../sections.ts";
import { locate, siteOf } from "../sites.ts";
import type { Format } from "../types.ts";

const HEADLINE = /^(?:error(?:\[([\w/-]{1,80})\])?:|([A-Z]{1,5}\d{2,5}|invalid-syntax):?(?: \[\*\])?) (.+)$/;
const ARROW = /^ *--> (.+)$/;
const LABEL = /^ *\|[ |_-]*\^+ (?!help: )(.+)$/;
const HINT = /^(?: *= |[ |^]*)((?:help|hint): (?!to override|for further).+)$/;
const LINT = /^ *= note: `(?:-D |#\[deny\()([\w:-]{1,80})/;

export const rustc: Format = {
  read: (lines, place) =>
    sections(lines, HEADLINE, (line) => line === "").flatMap(({ head: [, code, rule, message], body }) => {
      const arrow = ARROW.exec(body[0] ?? "");
      if (!arrow) return [];
      const found = (pattern: RegExp) => matches(body, pattern).map((match) => match[1]!);
      return [{
        // A lint is named only where it first fires; Clippy's link names it every time.
        name: code ?? rule ?? found(/index\.html#(\w+)$/).map((lint) => `clippy::${lint}`)[0] ?? found(LINT)[0],
        site: locate(siteOf(arrow[1]!), place),
        text: [message!, ...found(LABEL).slice(0, 1)],
        notes: [...pointedSource(body.map((line) => LABEL.test(line) || HINT.test(line) ? "^" : line)), ...found(HINT)],
      }];
    }),
};
