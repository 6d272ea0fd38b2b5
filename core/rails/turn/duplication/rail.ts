import { isCode } from "../../../checks/changes.ts";
import { counted, listed } from "../../../lib/text.ts";
import type { StopRail } from "../../stop-rail.ts";
import { addedWindows } from "./added.ts";
import { isSource } from "./lines.ts";
import { findRepeats } from "./search.ts";

const MAX_FILES = 50_000;

const TOTAL = `function total(items) {
  let sum = 0;
  for (const item of items) {
    if (item.hidden) continue;
    sum += item.price * item.count;
  }
  return round(sum);
}
`;
const SHORT = "open(door);\nenter(room);\nclose(door);\n";

export const duplication: StopRail = {
  id: "duplication",
  summary: "Added lines repeat a run of code that exists elsewhere.",
  switch: "duplication.enabled",
  isOn: ({ config }) => config.duplication.enabled,
  category: "verification",
  readsChanges: true,
  async check(facts) {
    const { codePaths, duplication: { minRun } } = facts.config;
    const size = Math.ceil(minRun);
    const counts = (path: string): boolean => isSource(path) && isCode(path, codePaths);
    const changes = facts.changes.filter(({ path }) => counts(path));
    if (changes.every(({ status }) => status === "deleted")) return undefined;

    const { added, unchecked } = await addedWindows(facts, changes, size);
    const paths = added.length === 0 ? [] : (await facts.files()).filter(counts);
    const { repeats, unread } = await findRepeats(facts, added, paths.slice(0, MAX_FILES), size);
    const omissions = ([
      [unchecked, "the turn added too much to hold at once"],
      [paths.slice(MAX_FILES), `it searches the first ${MAX_FILES} source files`],
      [unread, "over 1 MB, or not text"],
    ] as const).filter(([left]) => left.length > 0).map(([left, why]) => `left out ${listed(left, 3)}: ${why}.`);
    for (const omission of omissions) facts.warn(`the duplication rail ${omission}`);

    return repeats.length === 0 ? [] : [{
      headline: `this turn added ${counted(repeats.length, "run")} of code that the project already has`,
      findings: repeats.map(({ copy, original }) => ({
        file: copy.path,
        line: copy.from,
        message: `lines ${copy.from}-${copy.to} repeat ${original.path}:${original.from}-${original.to}`,
      })),
      remarks: omissions.map((omission) => `The search ${omission}`),
      need: "Call the existing code, or move what is shared to one place that both use.",
    }];
  },
  examples: {
    config: { duplication: { enabled: true } },
    catches: [
      { files: { "src/cart.js": TOTAL }, changes: { "src/order.js": TOTAL } },
      { config: { duplication: { minRun: 3 } }, changes: { "src/a.js": `${SHORT}wait();\n${SHORT}` } },
    ],
    passes: [
      { files: { "src/cart.js": TOTAL }, changes: { "src/cart.js": "export {};\n", "src/order.js": TOTAL } },
      { changes: { "src/a.js": `${SHORT}wait();\n${SHORT}` } },
      { config: { duplication: { enabled: false } }, files: { "src/cart.js": TOTAL }, changes: { "src/b.js": TOTAL } },
    ],
  },
};
