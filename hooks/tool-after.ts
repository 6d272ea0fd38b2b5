import { toolAfter } from "../core/events/tool-after.ts";
import { toolAfterPorts } from "../platform/events/call-ports.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook(
  "tool-after",
  (open, flaw) => toolAfter(open.session, toolAfterPorts(open), flaw),
);

if (import.meta.main) await main();
