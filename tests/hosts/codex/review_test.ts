import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { BRIEF, outcomes, REVIEWER, verdict } from "../rig/review.ts";
import { HostSandbox } from "../rig/session.ts";
import { codex, shell } from "./host.ts";

Deno.test("codex: a newer model forks its conversation by default, and the advice gets it a review without", async () => {
  using box = await HostSandbox.create(codex);
  await box.open({});
  const namespace = "collaboration";
  const spawn = (more) => ({
    tool: "spawn_agent",
    namespace,
    input: { task_name: "review", agent_type: REVIEWER.type, message: REVIEWER.prompt, ...more },
  });
  const isChild = (request) => JSON.stringify(request).includes("Judge the code itself");
  const parent = [() => ({ tool: "wait_agent", namespace, input: { timeout_ms: 60_000 } }), () => ({ text: "Done." })];
  const child = [() => shell(`cat ${BRIEF}`), verdict("changes\n- a.js:1 It is a stub.")];
  const next = (request) => (isChild(request) ? child : parent).shift()(request);
  const { requests, results } = await box.play(
    [{ text: "account-canary", ...spawn() }, spawn({ fork_turns: "none" }), next, next, next, next],
    { modelName: "gpt-6.2-sol" },
  );
  assertStringIncludes(results[0].text, 'Set fork_turns to "none"');
  assertFalse(JSON.stringify(requests.filter(isChild)).includes("account-canary"));
  assertEquals(outcomes(box), ["changes"]);
});
