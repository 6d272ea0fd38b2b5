import { sessionEnd } from "../core/events/session-end.ts";
import { sessionEndPorts } from "../platform/events/end-ports.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("session-end", (open) => sessionEnd(open.session, sessionEndPorts(open)));

if (import.meta.main) await main();
