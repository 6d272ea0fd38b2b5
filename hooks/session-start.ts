import { sessionStart } from "../core/events/session-start.ts";
import { contextPorts } from "../platform/events/context-ports.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("session-start", (open) => sessionStart(open.session, contextPorts(open)));

if (import.meta.main) await main();
