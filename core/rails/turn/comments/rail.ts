import { isCode } from "../../../checks/changes.ts";
import { counted } from "../../../lib/text.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import type { StopRail } from "../../stop-rail.ts";
import { isAuthoredPath, isGenerated } from "../authored.ts";
import { revisionsOf } from "../revisions.ts";
import { addedComments, type Revision, textOf } from "./added.ts";
import { commentsIn } from "./comments.ts";
import { languageOf } from "./languages.ts";
import { NEEDS, objectionTo } from "./modes.ts";

export const comments: StopRail = {
  id: "comments",
  summary: "An added comment breaks `comments.mode`.",
  switch: "comments.enabled",
  isOn: ({ config }) => config.comments.enabled,
  category: "verification",
  readsChanges: true,
  async check(facts) {
    const { codePaths, comments: { mode, onViolation } } = facts.config;
    const isChecked = (path: string): boolean => isCode(path, codePaths) && isAuthoredPath(path);
    const sources = facts.changes.filter(({ path }) => languageOf(path));
    if (!sources.some(({ path, status }) => status !== "deleted" && isChecked(path))) return undefined;

    // A comment may have moved from a file that is not checked.
    const relevant = sources.filter(({ path, status }) => status === "deleted" || isAuthoredPath(path));
    const revisions: Revision[] = [];
    for await (const { path, before, after } of revisionsOf(facts, relevant, "comments")) {
      if (isGenerated(after)) continue;
      const language = languageOf(path)!;
      revisions.push({ path, before: commentsIn(before, language), after: commentsIn(after, language) });
    }
    const findings = addedComments(revisions).flatMap((comment) => {
      const objection = isChecked(comment.path) && objectionTo(comment, mode);
      if (!objection) return [];
      return [{ file: comment.path, line: comment.line, message: `${objection}: ${excerpt(textOf(comment), 100)}` }];
    });
    return findings.length === 0 ? [] : [{
      headline: `this turn added ${counted(findings.length, "comment")} that the project does not allow`,
      findings,
      need: NEEDS[mode],
      advisory: onViolation === "off",
    }];
  },
  examples: {
    config: { comments: { enabled: true } },
    catches: [
      { changes: { "src/a.ts": "// add one\nn += 1;\n" } },
      {
        config: { comments: { mode: "resolvable" } },
        changes: { "a.py": "# why: retry twice, as discussed\nn = 2\n" },
      },
      {
        config: { comments: { mode: "strict" } },
        changes: { "a.py": "# why: the first call warms the cache\nn = 2\n" },
      },
    ],
    passes: [
      {
        files: { "old.ts": "// add one\nn += 1;\n" },
        changes: {
          "old.ts": null,
          "new.ts": '  // add one\nn += 1;\n// @ts-expect-error\nget("https://example.com");\n',
          "a.py": "# why: retry twice, as discussed\nn = 2\n",
        },
      },
      { config: { comments: { onViolation: "off" } }, changes: { "src/a.ts": "// add one\nn += 1;\n" } },
      { config: { codePaths: ["src"] }, changes: { "scripts/a.ts": "// add one\nn += 1;\n" } },
      { config: { comments: { enabled: false } }, changes: { "src/a.ts": "// add one\nn += 1;\n" } },
    ],
  },
};
