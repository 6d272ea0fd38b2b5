import { subagentStart } from "../core/events/subagent-start.ts";
import { toolBeforePorts } from "../platform/events/call-ports.ts";
import { contextPorts } from "../platform/events/context-ports.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook(
  "subagent-start",
  (open) => subagentStart(open.session, { ...contextPorts(open), ...toolBeforePorts(open) }),
);

if (import.meta.main) await main();
