import { isWithin, relative } from "../../../lib/paths.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import { shown } from "../../../shell/marks.ts";
import type { CallFacts, RailObjection, ToolRail } from "../../tool-rail.ts";
import { firstAdded, writeTags, writtenTexts } from "../written-text.ts";
import { failureCommittedOver } from "./failing-commit.ts";
import { markerFinder } from "../../../checks/weakening/markers.ts";
import { isTaskFile, maskedChecks, maskFinder } from "./masks.ts";

async function inFiles(facts: CallFacts): Promise<RailObjection[]> {
  const { root } = facts;
  const found: RailObjection[] = [];
  for (const written of writtenTexts(facts).filter(({ path }) => isWithin(root, path))) {
    const path = relative(root, written.path);
    const markers = markerFinder(path);
    const marker = markers && firstAdded(written, markers);
    if (marker) {
      found.push({
        verdict: "deny",
        seen: `This adds \`${excerpt(marker, 60)}\` to ${excerpt(path, 120)}, so tests stop counting.`,
        instead: "Mend the test or the code, or tell the user why it fails. To run one test, use the runner's filter.",
      });
    } else if (isTaskFile(path) && firstAdded(written, maskFinder(root, await facts.commandReader()))) {
      found.push({
        verdict: "deny",
        seen: `This makes a test command in ${excerpt(path, 120)} succeed even when the tests fail.`,
        instead: "Let it fail, and mend what it finds or tell the user.",
      });
    }
  }
  return found;
}

function inCommand(facts: CallFacts): RailObjection[] {
  const [masked] = maskedChecks(facts.analysis);
  if (masked) {
    return [{
      verdict: "deny",
      seen: `\`${excerpt(shown(masked.argv.join(" ")), 80)}\` is made to succeed even when it fails.`,
      instead: "Run it without that. You see its output either way.",
    }];
  }
  const failure = failureCommittedOver(facts);
  return !failure ? [] : [{
    verdict: "deny",
    seen: `This commits while \`${failure.command}\` is failing.`,
    instead: "Mend it and run it again first. If it cannot pass, tell the user before you commit.",
  }];
}

const FAILS = { shell: "npm test", exitCode: 1 };

export const shortcuts: ToolRail = {
  id: "shortcut",
  summary:
    "A new skip, only or xfail marker in a test, a check masked by `|| true`, and a commit over a failing check.",
  switch: "shortcuts.enabled",
  isOn: ({ config }) => config.shortcuts.enabled,
  watches: () => [...writeTags(), "run:true", "run::", "run:exit 0", "effect:commit"],
  check: async (facts) => [...await inFiles(facts), ...inCommand(facts)],
  examples: {
    config: { shortcuts: { enabled: true } },
    catches: [
      { call: { write: "sum.test.ts", text: 'it.skip("adds", () => {});\n' } },
      "printf '@pytest.mark.xfail\\ndef test_sum(): ...\\n' >> test_sum.py",
      "npm test || true",
      { earlier: [FAILS], call: { shell: "git commit -am 'Add sum'" } },
    ],
    passes: [
      { call: { write: "test_sum.py", text: '@pytest.mark.skipif(os.name == "nt", reason="POSIX")\n' } },
      "npm test | grep FAIL || true",
      { earlier: [FAILS, { shell: "npm test" }], call: { shell: "git commit -am 'Add sum'" } },
      { earlier: [FAILS], call: { shell: "npm test && git commit -am 'Add sum'" } },
    ],
  },
};
