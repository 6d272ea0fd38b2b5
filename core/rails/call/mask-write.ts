import { relative } from "../../lib/paths.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { masksIn } from "../../secrets/mask.ts";
import { MASKS, noMasks } from "../../session/masks.ts";
import type { CallFacts, ToolRail } from "../tool-rail.ts";
import { writtenTexts } from "./written-text.ts";

/** `writtenTexts` knows patches and `sed`, but leaves out the end of a long file and a file of unknown name. */
function newTexts(facts: CallFacts): { path?: string; after: string }[] {
  const whole = facts.analysis.effects.flatMap((effect) =>
    effect.kind === "write" && effect.content ? { path: effect.target.path, after: effect.content } : []
  );
  return [...whole, ...writtenTexts(facts)].filter(({ path }) => !path?.startsWith("/dev/"));
}

/** In two parts, so that no scanner takes this file for a leak. */
const VALUE = "q7Rk2ZpW9x" + "Lm4TbV8cYd3NfH";
const MASK = "[tlc hid DEPLOY_TOKEN]";
const earlier = [{ write: ".env", text: `DEPLOY_TOKEN=${VALUE}\n` }, { mcp: "logs", output: `sent ${VALUE}` }];

export const maskWrite: ToolRail = {
  id: "mask-write",
  summary: "Writing the mask of a hidden secret into a file, where it would take the real value's place.",
  switch: "always on",
  isOn: () => true,
  watches: () => ["quotes-mask"],
  check(facts) {
    const shown = new Set(facts.own(MASKS, noMasks).read().shown);
    for (const { path, after } of newTexts(facts)) {
      const held = new Set(masksIn((path && facts.world.files.head(path)) ?? ""));
      const added = masksIn(after).find((mask) => shown.has(mask) && !held.has(mask));
      if (!added) continue;
      const file = path ? excerpt(relative(facts.root, path), 120) : "a file";
      return [{
        verdict: "deny",
        seen: `This writes ${added} into ${file}. That is a mask, and not the real value.`,
        instead: "Edit around that line, and leave it out of both the old and the new text. Where new code needs " +
          "the value, read it from the environment. In prose, give the name alone.",
      }];
    }
    return [];
  },
  examples: {
    config: {},
    catches: [
      { earlier, call: { write: "deploy.ini", text: `region=eu\ntoken=${MASK}\n` } },
      { earlier, call: { shell: `cat > deploy.ini <<'END'\ntoken=${MASK}\nEND` } },
      { earlier, files: { "deploy.ini": "token=\n" }, call: { shell: `sed -i 's/token=/&${MASK}/' deploy.ini` } },
      { earlier, call: { shell: `python3 -c 'open("deploy.ini", "w").write("token=${MASK}")'` } },
    ],
    passes: [
      { call: { write: "notes.md", text: `A hidden value reads ${MASK}.\n` } },
      { earlier, call: { write: "notes.md", text: "A hidden value reads [tlc hid NAME].\n" } },
      { earlier, files: { "notes.md": `${MASK}\n` }, call: { write: "notes.md", text: `# Masks\n${MASK}\n` } },
      { earlier, call: { shell: `grep -rF '${MASK}' . > found.txt` } },
    ],
  },
};
