import { stop } from "../core/events/stop.ts";
import { stopPorts } from "../platform/events/stop-ports.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("stop", (open) => stop(open.session, stopPorts(open)));

if (import.meta.main) await main();
