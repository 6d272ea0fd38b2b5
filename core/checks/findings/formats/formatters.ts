// Formatters that only list the files which they would change: Prettier, Black and Ruff.
import { matches } from "../sections.ts";
import { locate } from "../sites.ts";
import type { Format } from "../types.ts";

const PRETTIER_ENDS = "[warn] Code style issues found";
const PRETTIER = /^\[warn\] (?!Code style issues |Ignored unknown )(.+\.\w+)$/;
const PYTHON = /^[wW]ould reformat:? (.+\.\w+)$/;

export const formatters: Format = {
  read(lines, place) {
    const isPrettier = lines.some((line) => line.startsWith(PRETTIER_ENDS));
    return [...isPrettier ? matches(lines, PRETTIER) : [], ...matches(lines, PYTHON)]
      .map(([, file]) => ({
        name: "format",
        site: locate({ file: file! }, place),
        text: ["The file is not formatted"],
      }));
  },
};
