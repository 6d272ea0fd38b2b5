import { sections } from "../sections.ts";
import { locate } from "../sites.ts";
import type { Format } from "../types.ts";

const PROBLEM = /^ +(\d{1,9}):\d{1,9} +(error|warning) +(\S.*)$/;

export const eslint: Format = {
  read(lines, place) {
    const problems = sections(lines, /^\S.*$/, (line) => line === "").flatMap(({ head: [file], body }) =>
      body.map((line) => PROBLEM.exec(line)).filter((problem) => problem !== null).map(([, line, severity, rest]) => {
        const gap = rest!.lastIndexOf("  ");
        const name = gap < 0 ? undefined : rest!.slice(gap + 2);
        const text = [gap < 0 ? rest! : rest!.slice(0, gap)];
        return { severity, name, site: locate({ file, line: Number(line) }, place), text };
      })
    );
    const errors = problems.filter(({ severity }) => severity === "error");
    const failsOnWarnings = lines.some((line) => line.startsWith("ESLint found too many warnings"));
    return failsOnWarnings && !errors.length ? problems : errors;
  },
};
