import { excerpt } from "../../../secrets/excerpt.ts";
import { shown } from "../../../shell/marks.ts";
import type { RailObjection, ToolRail } from "../../tool-rail.ts";
import { MESSAGE_TAGS, messageTexts } from "../inputs.ts";
import { isForeignBranch, isForeignSubject } from "./language.ts";

function refusal(what: string, text: string): RailObjection {
  return {
    verdict: "deny",
    seen: `The ${what} "${excerpt(shown(text), 80)}" is not in English.`,
    instead: "Write it in English and run the command again.",
  };
}

export const englishIdentifiers: ToolRail = {
  id: "english-identifiers",
  summary: "A new branch name, a commit subject or a pull request's title that is not in English.",
  switch: "englishIdentifiers.enabled",
  isOn: ({ config }) => config.englishIdentifiers.enabled,
  watches: () => [...MESSAGE_TAGS, "effect:new-branch"],
  check: (facts) => [
    ...facts.analysis.effects.flatMap((effect) =>
      effect.kind === "new-branch" && isForeignBranch(effect.branch) ? refusal("branch name", effect.branch) : []
    ),
    ...messageTexts(facts).flatMap(({ kind, text }) => {
      const [line = ""] = text.trimStart().split(/\n|\\n/, 1);
      const what = kind === "commit message" ? "commit subject" : kind === "title" && kind;
      return what && isForeignSubject(line) ? refusal(what, line) : [];
    }),
  ],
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
