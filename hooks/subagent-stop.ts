import { keyOf } from "../core/checks/proofs.ts";
import { requirementsOf } from "../core/rails/operator-rule.ts";
import { saveProofs } from "../platform/checks/proofs.ts";
import { headOf } from "../platform/os/git.ts";
import { now } from "../platform/os/system.ts";
import type { Hook } from "../core/session/session.ts";
import { defineHook, type Entry } from "./runner/run.ts";

async function noteProof(hook: Hook<"subagent-stop">): Promise<void> {
  const key = keyOf({ kind: "subagent", value: hook.event.agentType ?? "" });
  if (!requirementsOf((await hook.policy()).rules).map(keyOf).includes(key)) return;
  const proof = { key, head: headOf(hook.project.root) ?? "", session: hook.key, at: now().getTime() };
  saveProofs(hook.project, [proof], (why) => hook.fault(why));
}

export const main: Entry = defineHook("subagent-stop", async (hook) => {
  hook.record("subagent.end", { subagent_type: hook.event.agentType });
  if (hook.event.completed) await hook.attemptAsync("record that the subagent finished", () => noteProof(hook));
  return {};
});

if (import.meta.main) await main();
