import { compactBefore } from "../core/events/compact-before.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("compact-before", (open) => compactBefore(open.session));

if (import.meta.main) await main();
