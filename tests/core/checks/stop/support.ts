import { Agent, configured } from "../../../support/agent.ts";
import { CALCULATOR } from "../gates/support.ts";

export const TEST = "test/add.test.js";
export const SUBTRACTS = { "src/add.js": "export const add = (a, b) => a - b;\n" };
export const STILL_ADDS = { "src/add.js": "export const add = (a, b) => b + a;\n" };
const HEAD = 'import assert from "node:assert";\nimport { test } from "node:test";\n';

export function testFile(title, body) {
  return `${HEAD}\ntest("${title}", () => {\n  ${body}\n});\n`;
}

/** What plain `tlc init` switches on, around a real node:test suite. */
export function calculator(files = {}, grind = {}) {
  return configured(
    {
      grind: { enabled: true, testCommand: ["npm", "test"], ...grind },
      evidence: { enabled: true },
      intelligence: { lessons: { enabled: true } },
    },
    { ...CALCULATOR, ".gitignore": "node_modules/\n", ".npmrc": "update-notifier=false\n", ...files },
  );
}

export async function started(box, options) {
  const agent = new Agent(box, options);
  await agent.prompt();
  return agent;
}

export function lastStop(box, options) {
  return box.tlcJson(["gate", "status"], options);
}

/** A call through both hooks, which really runs between them. `meanwhile` happens before it is reported. */
export async function reallyRuns(agent, command, meanwhile) {
  const { reason } = await agent.asks(command);
  if (reason) throw new Error(reason);
  const { code, stdout, stderr } = await agent.box.run(["bash", "-c", command]);
  await meanwhile?.();
  await agent.ran(command, { exitCode: code, output: stdout + stderr });
}
