import { toolAfter } from "../core/events/tool-after.ts";
import { toolAfterPorts } from "../platform/events/call-ports.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("tool-after", (open) => toolAfter(open.session, toolAfterPorts(open)));

if (import.meta.main) await main();
