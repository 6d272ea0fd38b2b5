import { jsError, nodeCrash } from "../js-error.ts";
import { outdents, sections } from "../sections.ts";
import { siteOf } from "../sites.ts";
import type { Failure, Format } from "../types.ts";

const HEAD = /^( *)([▶✖✔﹣⚠]) (.+)$/;
const DURATION = / \([\d.]{1,20}ms\)$/;
const ECHO = /^'(?:test did not finish before its parent|\d+ subtests? failed)/;

export const nodeSpec: Format = {
  read(lines, place) {
    // The tree knows a test's suites, and the closing list its place and, in newer versions, its error.
    const inTree = new Map<string, Failure[]>();
    const listed: Failure[] = [];
    const suites: string[] = [];
    let since = 0;
    for (const { head: [, indent, mark, label], at, body } of sections(lines, HEAD, outdents)) {
      const depth = Math.min(indent!.length >> 1, 20);
      const title = label!.replace(DURATION, "");
      const isSuite = suites[depth] === title;
      const printed = lines.slice(since, at);
      const origin = siteOf(/^test at (.+)$/.exec(lines[at - 1] ?? "")?.[1] ?? "");
      since = at;
      suites.length = depth;
      if (mark === "▶" && title === label) suites.push(title);
      if (mark !== "✖" || / # (?:TODO|SKIP)\b/.test(label!) || (title === label && !origin)) continue;
      const first = body.find(Boolean)?.trim() ?? "";
      const crash = !origin && /\.[cm]?[jt]sx?$/.test(title) ? nodeCrash(printed, place, { file: title }) : undefined;
      const error = jsError(/^'.*'$/.test(first) ? [first.slice(1, -1)] : body, place, origin);
      if (origin) {
        const twin = inTree.get(label!)?.pop();
        if (first === "'test failed'" && twin?.site) listed.push(twin);
        else if (!ECHO.test(first)) listed.push({ ...error, name: twin?.name ?? title });
      } else if (!ECHO.test(first) && (first || !isSuite)) {
        if (!inTree.has(label!)) inTree.set(label!, []);
        inTree.get(label!)!.push(crash ?? { ...error, name: [...suites, title].filter(Boolean).join(" > ") });
      }
    }
    return [...listed, ...[...inTree.values()].flat()];
  },
};
