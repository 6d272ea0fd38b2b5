import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { installedTlc } from "../../support/installed.ts";
import { BRIEF, outcomes, REVIEWER, verdict } from "../rig/review.ts";
import { HostSandbox } from "../rig/session.ts";
import { bash, claude, read, write } from "./host.ts";

const PLAN = `---
title: Greet the user
paths: src
review: true
---

## Goal

The goal-canary is a greeting.

## Acceptance

- [ ] \`grep -q hello src/greet.js\`
`;

Deno.test("a task is taken, held to its paths and its acceptance, reviewed, and finished", async () => {
  using box = await HostSandbox.create(claude, { "src/greet.js": "\n", ".tlc/harness/plans/001-greet.md": PLAN });
  box.env.PATH = `${box.home}/.local/bin:${box.env.PATH}`;
  const { requests, results } = await box.play([
    bash("tlc task start 1"),
    // The user trusts the plan's command, in their own terminal.
    async () => await installedTlc(box, ["trust", "--yes"]) && write(box.path("notes.txt"), "x\n"),
    bash("tlc task done"),
    bash("echo 'export default \"hello\";' > src/greet.js && tlc task note --state 'My account-canary.'"),
    { text: "The review is approved.", ...bash("tlc task done") },
    ...claude.calls.spawn([read(box.path(BRIEF)), verdict("approve")], REVIEWER).slice(0, -1),
    bash("tlc task done"),
    { text: "Done." },
  ]);
  const [started, strayed, failing, edited, unreviewed, brief, , finished] = results;
  assertEquals([started.failed, edited.failed, finished.failed], [false, false, false], JSON.stringify(results));
  assertStringIncludes(strayed.text, "outside the task's paths");
  assertFalse(box.exists("notes.txt"));
  assertStringIncludes(failing.text, "Acceptance 1 (grep -q hello src/greet.js) fails");
  assertStringIncludes(unreviewed.text, "the work has not been reviewed");
  assert(failing.failed && unreviewed.failed);
  for (const part of ["goal-canary", "+export default"]) assertStringIncludes(brief.text, part);
  const heard = requests.map((request) => JSON.stringify(request)).filter((text) =>
    text.includes("Judge the code itself")
  );
  assertFalse(heard.join().includes("account-canary"));
  assertEquals(outcomes(box), ["approve"]);
  assertStringIncludes(box.read(".tlc/harness/plans/done/001-greet.md"), "the reviewer approved this tree");
});
