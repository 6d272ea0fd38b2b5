import { jsError } from "../js-error.ts";
import { sections } from "../sections.ts";
import type { Format } from "../types.ts";

const ERROR = /^(?:error: )?(TS\d{1,6}) \[ERROR\]: (.*)$/;

export const denoCheck: Format = {
  read: (lines, place) =>
    sections(lines, ERROR, (line) => line === "")
      .map(({ head, body }) => ({ ...jsError([head[2]!, ...body], place), name: head[1] })),
};
