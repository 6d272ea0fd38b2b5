import { configured } from "../../../support/agent.ts";

/** Logs its directory and arguments outside the project, and fails while any file holds the word BROKEN. */
export const CHECK = `echo "\${PWD##*/}:$*" >> "$HOME/runs"
if grep -rn --exclude-dir=.git --exclude-dir=.tlc --exclude=.git 'BROK[E]N' .; then exit 1; fi
`;

export function gated(grind = {}, files = {}, config = {}) {
  return configured(
    { grind: { enabled: true, testCommand: "sh check.sh", ...grind }, ...config },
    { "check.sh": CHECK, "src/app.js": "ok\n", "README.md": "# app\n", ...files },
  );
}

export function runs(box) {
  return box.exists(`${box.home}/runs`) ? box.read(`${box.home}/runs`).trim().split("\n") : [];
}

/** A failure is run twice, and once more on the earlier tree. */
export function distinctRuns(box) {
  return [...new Set(runs(box))];
}

export const CALCULATOR = {
  "package.json": { type: "module", scripts: { test: "node --test" } },
  "src/add.js": "export const add = (a, b) => a + b;\n",
  "test/add.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { add } from "../src/add.js";

test("adds two numbers", () => {
  assert.strictEqual(add(2, 3), 5);
});
`,
};
