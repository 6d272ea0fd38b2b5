import { toolBefore } from "../core/events/tool-before.ts";
import { toolBeforePorts } from "../platform/events/call-ports.ts";
import { startDeadline } from "../platform/os/deadline.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("tool-before", (open, flaw) => {
  startDeadline();
  return toolBefore(open.session, toolBeforePorts(open), flaw);
});

if (import.meta.main) await main();
