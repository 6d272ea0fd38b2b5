import { deliver } from "../core/context/deliver.ts";
import { offersFor } from "../core/context/gather.ts";
import { defineHook, type Entry } from "./runner/run.ts";
import { guardCall } from "../core/events/tool-before.ts";

export const main: Entry = defineHook("subagent-start", async (hook) => {
  const { agentType, model } = hook.event;
  hook.record("subagent.start", { subagent_type: agentType });
  const listens = hook.provider.capabilities.contextOn.includes("subagent-start");
  const context = listens ? deliver(hook, "subagent", await offersFor(hook, "subagent")) : undefined;
  // Only now may the host say which model the subagent really got.
  if (model === undefined) return { context };
  const call = { tool: "subagent", action: { kind: "spawn", agentType, model, settled: true } } as const;
  return { context, ...await guardCall(hook, { call, canAsk: false, preview: false }) };
});

if (import.meta.main) await main();
