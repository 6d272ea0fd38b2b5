import { subagentStop } from "../core/events/subagent-stop.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("subagent-stop", (open) => subagentStop(open.session, open));

if (import.meta.main) await main();
