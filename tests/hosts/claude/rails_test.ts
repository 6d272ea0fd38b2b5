import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { CALCULATOR } from "../../core/checks/gates/support.ts";
import { installedTlc } from "../../support/installed.ts";
import { HostSandbox } from "../rig/session.ts";
import { bash, claude } from "./host.ts";

const DONE = { text: "Done." };

async function decisions(box) {
  const { stdout } = await installedTlc(box, ["why", "--json"]);
  return JSON.parse(stdout).decisions.map(({ verdict, rule }) => `${verdict} ${rule}`);
}

Deno.test("no push goes out until the test gate has passed since HEAD", async () => {
  using box = await HostSandbox.create(claude, {
    ...CALCULATOR,
    ".tlc/harness/config.json": { rules: { enabled: true }, grind: { testCommand: ["npm", "test"] } },
    ".tlc/harness/rules/tested.md":
      "---\non: push\nrequire:\n  - gate(test) since HEAD\notherwise: deny\n---\nThe remote deploys every push.\n",
  });
  const remote = `${box.root}/remote.git`;
  await box.git("init", "-q", "--bare", remote);
  await box.git("remote", "add", "origin", remote);
  await box.git("config", "user.name", "Test");
  await box.git("config", "user.email", "test@example.invalid");
  const push = bash("git push origin main");
  const pushed = async () => (await box.git("-C", remote, "log", "--all", "--format=%s")).split("\n").filter(Boolean);

  const early = await box.play([push, bash("npm test"), bash("git commit --allow-empty -m second"), push, DONE]);
  assertEquals(early.results.map(({ failed }) => failed), [true, false, false, true]);
  assertStringIncludes(early.results[3].text, "rule=rule:tested: A push must wait: the test gate has not passed");
  assertStringIncludes(early.results[3].text, "The remote deploys every push.");
  assertEquals(await pushed(), []);

  await box.play([bash("npm test"), push, DONE], { resume: true });
  assertEquals(await pushed(), ["second", "init"]);
});

Deno.test("a plan declared beside a tool call binds the stop, and a reasoned deviation lets the agent go", async () => {
  using box = await HostSandbox.create(claude, {
    ...CALCULATOR,
    ".tlc/harness/config.json": { planGate: { enabled: true } },
  });
  const { requests, notices } = await box.play([
    { text: "I will start here.\nHARNESS_PLAN: src/add.js", ...bash("echo '// sum' >> src/add.js") },
    bash("echo note > notes.txt"),
    DONE,
    { text: "HARNESS_PLAN_DEVIATION: notes.txt — the task asked for a note", ...bash("cat notes.txt") },
    DONE,
  ]);
  const sentBack = JSON.stringify(requests.at(-1).messages);
  assertStringIncludes(sentBack, "1 file changed outside the declared plan");
  assertStringIncludes(sentBack, "- notes.txt: added");
  assertFalse(notices.some((notice) => notice.includes("still fail")));
  assertEquals(await decisions(box), ["sent-back plan-gate"]);
});
