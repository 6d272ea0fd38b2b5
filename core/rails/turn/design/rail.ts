import type { StopRail } from "../../stop-rail.ts";
import { isChecked } from "./paths.ts";

const TOKENS = { "src/tokens.css": ":root {\n  --brand: #3b82f6;\n  --space-unit: 4px;\n}\n" };
const STRAY = ".note { color: #e11d48; }\n";

export const designContract: StopRail = {
  id: "design-contract",
  summary: "An added colour, font size or spacing is outside the project's design tokens.",
  switch: "designContract.enabled",
  isOn: ({ config }) => config.designContract.enabled,
  category: "verification",
  readsChanges: true,
  async check(facts) {
    const { ignore } = facts.config.designContract;
    if (!facts.changes.some(({ path, status }) => status !== "deleted" && isChecked(path, ignore))) return undefined;
    const { review } = await import("../design/review.ts");
    return await review(facts);
  },
  examples: {
    config: { designContract: { enabled: true } },
    catches: [
      { files: TOKENS, changes: { "src/note.css": STRAY } },
      {
        files: { "tailwind.config.js": "module.exports = { theme: { extend: {} } };\n" },
        changes: { "src/Note.jsx": 'export const Note = () => <p className="text-[13px]" />;\n' },
      },
    ],
    passes: [
      { files: TOKENS, changes: { "src/note.css": ".note { color: rgb(59 130 246); margin: 1px 0.5rem; }\n" } },
      { files: { ...TOKENS, "src/old.css": STRAY }, changes: { "src/old.css": null, "src/note.css": STRAY } },
      { config: { designContract: { ignore: ["emails"] } }, files: TOKENS, changes: { "emails/note.css": STRAY } },
      { config: { designContract: { enabled: false } }, files: TOKENS, changes: { "src/note.css": STRAY } },
    ],
  },
};
