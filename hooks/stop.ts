import { defineHook, type Entry } from "./runner/run.ts";
import { awaitTranscript } from "./steps/late-transcript.ts";
import { noteUsage } from "./steps/usage.ts";
import { endTurn } from "../core/events/stop.ts";

export const main: Entry = defineHook("stop", async (hook) => {
  await hook.attemptAsync("wait for the transcript", () => awaitTranscript(hook));
  await hook.attemptAsync("count the tokens used", () => noteUsage(hook));
  return endTurn(hook);
});

if (import.meta.main) await main();
