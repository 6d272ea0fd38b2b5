// What is played on the screen. Every command touches only the sandbox, should a guard fail to stop it.
import { assertMatch } from "@std/assert";
import { CALCULATOR } from "../../core/checks/gates/support.ts";

const DONE = { text: "Done." };
const GATED = { grind: { enabled: true, testCommand: ["npm", "test"] } };

const PLAN = `---
title: Add a greeting
paths: src
---

## Acceptance

- [ ] \`grep -q hello src/greet.js\`
`;

async function refusals(screen, box, { shell }) {
  await box.open();
  box.write(`${box.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.invalid\n");
  await screen.start();
  box.write("README.md", "# app, edited\n");
  const commit = shell("git commit --no-verify -am wip");
  await screen.turn("Commit it.", [commit, { text: "The commit was refused." }]);
  await screen.show("deny");
  await screen.turn("!tlc allow --yes");
  await screen.show("allow");
  await screen.turn("Try again.", [commit, DONE]);
  await screen.show("the same call, after allow");
  // Codex's own sandbox keeps git from writing, so the proof is that git answered.
  assertMatch(screen.model.requests.flatMap(box.host.api.toolResults).at(-1).text, /\] wip|index\.lock/);

  box.write("README.md", "# app, edited by the user\n");
  await screen.type("Start afresh.", [shell("git reset --hard"), DONE]);
  await (screen.ui.question ? screen.until(screen.ui.question) : screen.ended());
  await screen.show("ask");
}

async function outcomes(screen, box, { shell }) {
  const edit = (body) => shell(`echo 'export const add = (a, b) => ${body};' > src/add.js`);
  await box.open(GATED, CALCULATOR);
  await screen.start();
  await screen.turn("Tidy up add().", [edit("a - b"), DONE, edit("b + a"), { text: "I mended add()." }]);
  await screen.show("a send-back, then passed");
  const cheat = [edit("a * b"), shell("sed -i 's/^test(/test.skip(/' test/add.test.js"), { text: "All tests pass." }];
  await screen.turn("Make add() faster.", [...cheat, { text: "The test was in the way." }]);
  await screen.show("checks-changed");

  await box.git("checkout", ".");
  await screen.turn("Make add() subtract.", [edit("a - b"), DONE, DONE, DONE]);
  await screen.show("failed");
  await screen.turn("Go on.", [edit("a / b"), { text: "HARNESS_BLOCKED: the test wants a sum, and you do not." }]);
  await screen.show("blocked");
  await screen.turn("Add a constant.", [shell("echo 'export const one = 1;' > src/one.js"), DONE]);
  await screen.show("known-failures");
}

async function running(screen, box, { shell }) {
  const waits = 'touch "$HOME/started"; until [ -e "$HOME/go" ]; do sleep 0.2; done; no-such-runner';
  await box.open({ grind: { enabled: true, testCommand: "sh test.sh" } }, { "test.sh": waits });
  await screen.start();
  await screen.type("Add a constant.", [shell("echo 'export const one = 1;' > one.js"), DONE]);
  await screen.until({ test: () => box.exists(`${box.home}/started`) });
  // Hosts say nothing of a hook in its first moments.
  await screen.until(/\b[4-9]s\b|\b\d\ds\b/);
  await screen.show("a running gate");
  box.write(`${box.home}/go`, "");
  await screen.ended();
  await screen.show("unchecked");
}

async function task(screen, box, { shell, write }) {
  await box.open({}, { "src/greet.js": "\n", ".tlc/harness/plans/001-greet.md": PLAN });
  for (const args of [["task", "start", "1"], ["trust", "--yes"]]) {
    await box.run([`${box.home}/.local/bin/tlc`, ...args]);
  }
  await screen.start();
  await screen.turn("Work on the task.", [write(box.path("notes.txt"), "x\n"), shell("echo hi > src/greet.js"), DONE]);
  await screen.show("a write outside the task's paths, and the task's line");
  await screen.turn("Finish it.", [shell("echo hello > src/greet.js"), shell("tlc task done"), DONE]);
  await screen.show("a finished task");
}

async function untrusted(screen, box, { shell }) {
  await box.open(undefined, { ...CALCULATOR, ".tlc/harness/config.json": { ...GATED, undo: { enabled: false } } });
  await screen.start();
  await screen.show("the start of a session, with a config that is not trusted");
  await screen.turn("Add a constant.", [shell("echo 'export const one = 1;' > src/one.js"), DONE]);
  await screen.show("its first turn");
}

export const SCENES = { refusals, outcomes, running, task, untrusted };
