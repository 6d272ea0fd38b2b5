import { excerpt } from "../../../secrets/excerpt.ts";
import { shown } from "../../../shell/marks.ts";
import { words } from "../../../shell/options.ts";
import type { Tag } from "../../tags.ts";
import type { RailObjection, ToolRail } from "../../tool-rail.ts";
import { gitTexts } from "../git-text.ts";
import { isForeignBranch, isForeignSubject } from "./language.ts";

export const englishIdentifiers: ToolRail = {
  id: "english-identifiers",
  summary: "A new branch name, a commit subject or a pull request's title that is not in English.",
  switch: "englishIdentifiers.enabled",
  isOn: ({ config }) => config.englishIdentifiers.enabled,
  watches: () => [
    ...words("commit merge checkout switch branch worktree").map((subcommand): Tag => `run:git ${subcommand}`),
    ...words("create new edit update merge").flatMap((verb): Tag[] => [`run:gh ${verb}`, `run:glab ${verb}`]),
  ],
  check: (facts) =>
    gitTexts(facts).flatMap(({ kind, text }): RailObjection[] => {
      const [line = ""] = text.trimStart().split(/\n|\\n/, 1);
      const isSubject = kind === "commit message" || kind === "title";
      return !(isSubject ? isForeignSubject(line) : kind === "branch name" && isForeignBranch(line)) ? [] : [{
        verdict: "deny",
        seen: `The ${kind === "commit message" ? "commit subject" : kind} "${
          excerpt(shown(line), 80)
        }" is not in English.`,
        instead: "Write it in English and run the command again.",
      }];
    }),
  examples: {
    config: { englishIdentifiers: { enabled: true } },
    catches: [
      "git commit -m 'fix: corrige el error de sesión'",
      "git switch -c feature/hata-düzeltme",
      "gh pr create --title 'Исправить вход' --body ''",
    ],
    passes: [
      "git commit -m '✨ Add Gödel’s naïve café example'",
      "git commit -m 'Translate \"Iniciar sesión\"' -m 'Corrige el error de sesión.'",
      "git checkout -b fix/de-locale",
    ],
  },
};
