import { promptSubmit } from "../core/events/prompt-submit.ts";
import { contextPorts } from "../platform/events/context-ports.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("prompt-submit", (open) => promptSubmit(open.session, contextPorts(open)));

if (import.meta.main) await main();
