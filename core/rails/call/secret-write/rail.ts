import { relative } from "../../../lib/paths.ts";
import { listed } from "../../../lib/text.ts";
import { credentialsIn } from "../../../secrets/credentials.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import type { CallFacts, RailObjection, ToolRail } from "../../tool-rail.ts";
import { type WrittenText, writtenTexts } from "../written-text.ts";
import { stagedCredentialFiles } from "./staging.ts";
import { isGuarded, isNewlyIgnored } from "./tracking.ts";

function inWrites({ root, world }: CallFacts, written: readonly WrittenText[]): RailObjection[] {
  return written.flatMap(({ path, before, after }): RailObjection[] => {
    const found = isGuarded(path, world) ? credentialsIn(after) : [];
    if (found.length === 0) return [];
    const old = new Set(credentialsIn(before).map(({ value }) => value));
    const added = found.find(({ value }) => !old.has(value));
    return !added || isNewlyIgnored(path, written) || world.git.isIgnored(path) ? [] : [{
      verdict: "deny",
      seen: `This writes ${added.what} into ${excerpt(relative(root, path), 120)}, which git would track.`,
      instead: "Read it from the environment or from a file that git ignores, and put a placeholder here.",
    }];
  });
}

function inStaging(facts: CallFacts, written: readonly WrittenText[]): RailObjection[] {
  const names = stagedCredentialFiles(facts, written).map((path) => excerpt(relative(facts.root, path), 120));
  return names.length === 0 ? [] : [{
    verdict: "deny",
    seen: `This stages ${listed(names, 3)}, where credentials are kept.`,
    instead: "Stage the other files by name, or list it in .gitignore.",
  }];
}

/** In two parts, so that no scanner takes this file for a leak. */
const TOKEN = "ghp" + "_q7Rk2ZpW9xLm4TbV8cYd3NfH6sJg1AeU5oKi";

export const secretWrite: ToolRail = {
  id: "secret-write",
  summary: "Writing a real-looking credential into a file that git would track, and staging `.env` or a key.",
  switch: "secretWrite.enabled",
  isOn: ({ config }) => config.secretWrite.enabled,
  watches: () => ["credential", "effect:patch", "effect:stage"],
  check(facts) {
    const written = writtenTexts(facts);
    return [...inWrites(facts, written), ...inStaging(facts, written)];
  },
  examples: {
    config: { secretWrite: { enabled: true } },
    catches: [
      { call: { write: "src/client.ts", text: `const token = "${TOKEN}";\n` } },
      `echo GITHUB_TOKEN=${TOKEN} >> settings.ini`,
      { earlier: [{ write: ".env", text: "PORT=1\n" }], call: { shell: "git add -A" } },
    ],
    passes: [
      { call: { write: "src/client.ts", text: 'const token = process.env.TOKEN ?? "your-token-here";\n' } },
      { files: { ".gitignore": "local/\n" }, call: { write: "local/new/settings.ini", text: `token=${TOKEN}\n` } },
      { call: { write: "tests/fixtures/login.json", text: `{ "token": "${TOKEN}" }\n` } },
      { earlier: [{ write: ".env.example", text: "PORT=\n" }], call: { shell: "git add ." } },
    ],
  },
};
