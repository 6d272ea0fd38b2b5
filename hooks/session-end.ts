import { attestFinished } from "../platform/records/attestations.ts";
import { defineHook, type Entry } from "./runner/run.ts";
import { heldPolicyOf } from "../platform/policy/session-policy.ts";
import { startExport } from "./steps/export.ts";
import { gardenLessons } from "./steps/garden.ts";
import { noteUsage } from "./steps/usage.ts";
import { writeLog } from "./steps/writes.ts";

export const main: Entry = defineHook("session-end", async (hook) => {
  hook.record("session.end");
  // Hosts give this hook little time, so what matters most comes first.
  const { config } = await hook.policy();
  // Once this row is written, the session is attested even if the hook is killed.
  hook.flushRecords();
  // If it is resumed, it takes the policy afresh, as a new session would.
  heldPolicyOf(hook).update((held) => held.since = 0);
  writeLog(hook).update(({ writes }) => writes.forEach((write) => write.ended ||= write.session === hook.key));
  await hook.attemptAsync("attest the session", () => attestFinished(hook.project));
  const { enabled, gardenOnSessionEnd } = config.intelligence.lessons;
  if (enabled && gardenOnSessionEnd) await gardenLessons(hook);
  await hook.attemptAsync("count the tokens used", () => noteUsage(hook));
  await hook.attemptAsync("start the export", () => startExport(hook));
  return {};
});

if (import.meta.main) await main();
