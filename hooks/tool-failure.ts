import { defineHook, type Entry } from "./runner/run.ts";
import { noteCall } from "../core/events/tool-after.ts";

export const main: Entry = defineHook("tool-failure", (hook) => {
  hook.record("tool.fail", { tool_name: hook.event.call.tool, exit_code: hook.event.result.exitCode });
  return noteCall(hook);
});

if (import.meta.main) await main();
