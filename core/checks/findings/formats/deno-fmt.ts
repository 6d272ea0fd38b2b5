import { sections } from "../sections.ts";
import { locate } from "../sites.ts";
import type { Format } from "../types.ts";

const DIFF_LINE = /^ *(\d{1,9}) \| (.*)$/;

export const denoFmt: Format = {
  read(lines, place) {
    if (!lines.some((line) => /^error: Found \d+ not formatted file/.test(line))) return [];
    return sections(lines, /^from (.+):$/, (line) => line === "").map(({ head, body }) => ({
      name: "deno fmt",
      site: locate({ file: head[1]!, line: Number(DIFF_LINE.exec(body[0] ?? "")?.[1]) }, place),
      text: ["not formatted"],
      notes: body.map((line) => DIFF_LINE.exec(line)?.[2] ?? line),
    }));
  },
};
