import { startDeadline } from "../platform/os/deadline.ts";
import { defineHook, type Entry } from "./runner/run.ts";
import { guardCall } from "../core/events/tool-before.ts";

export const main: Entry = defineHook("tool-before", (hook, flaw) => {
  startDeadline();
  return guardCall(hook, hook.event, flaw);
});

if (import.meta.main) await main();
