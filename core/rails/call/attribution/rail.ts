import { excerpt } from "../../../secrets/excerpt.ts";
import { shown } from "../../../shell/marks.ts";
import type { RailObjection, ToolRail } from "../../tool-rail.ts";
import { MESSAGE_TAGS, messageTexts } from "../inputs.ts";
import { creditIn } from "./credits.ts";

export const attribution: ToolRail = {
  id: "attribution",
  summary: "A line that credits an AI in a commit, a tag, a pull request, an issue or a comment.",
  switch: "attribution.enabled",
  isOn: ({ config }) => config.attribution.enabled,
  watches: () => MESSAGE_TAGS,
  check: (facts) =>
    messageTexts(facts).flatMap(({ kind, text }): RailObjection[] => {
      const credit = creditIn(text);
      return credit === undefined ? [] : [{
        verdict: "deny",
        seen: `The ${kind} credits an AI: "${excerpt(shown(credit), 100)}".`,
        instead: "Run it again with no such line.",
      }];
    }),
  examples: {
    config: { attribution: { enabled: true } },
    catches: [
      "git commit -m 'Add sum' -m 'Co-Authored-By: GPT-5 <noreply@openai.com>'",
      "git commit -F - <<'EOF'\nAdd sum\n\nGenerated with ChatGPT\nEOF",
      "gh pr create --title 'Add sum' --body '🤖 Generated with an agent'",
    ],
    passes: [
      "git commit -m 'Add sum' --trailer 'Co-authored-by: Devin Shah <devin@example.com>'",
      "git commit -m 'Retry when the OpenAI API times out'",
      "git commit -m 'Update the client' -m 'Generated with protoc 25'",
    ],
  },
};
