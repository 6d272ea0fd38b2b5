// A small project whose one test fails until `src/sum.js` is mended.
import { assertEquals } from "@std/assert";
import { Agent } from "../../../support/agent.ts";
import { Sandbox } from "../../../support/sandbox.ts";

export const PLAN = ".tlc/harness/plans/001-mend-sum.md";
export const BROKEN = "exports.sum = (a, b) => a - b;\n";
export const MENDED = "exports.sum = (a, b) => a + b;\n";
const HEAD =
  'const test = require("node:test");\nconst assert = require("node:assert");\nconst { sum } = require("../src/sum.js");\n';
export const ZERO = `${HEAD}test("adds zero", () => {\n  assert.equal(sum(1, 0), 1);\n});\n`;
export const TESTS = `${ZERO}test("adds two numbers", () => {\n  assert.equal(sum(1, 2), 3);\n});\n`;

export function project(files = {}) {
  return new Sandbox().repository({
    "README.md": "# app\n",
    "src/sum.js": BROKEN,
    "test/sum.test.js": TESTS,
    ...files,
  });
}

/** With a task that the user has made. */
export async function withTask(flags = ["--paths", "src", "test", "--accept", "grep -q + src/sum.js"], files = {}) {
  const box = await project(files);
  const made = await box.tlc(["task", "new", "Mend sum", ...flags]);
  assertEquals(made.code, 0, made.stderr);
  return Object.assign(box, { agent: new Agent(box) });
}

/** The agent runs a command of ours, past the hook. */
export async function agentRuns(agent, ...args) {
  const command = ["tlc", ...args.map((arg) => `'${arg}'`)].join(" ");
  assertEquals((await agent.asks(command)).reason, undefined);
  const result = await agent.box.tlc(args);
  await agent.ran(command);
  return result;
}
