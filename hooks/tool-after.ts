import { defineHook, type Entry } from "./runner/run.ts";
import { noteCall } from "../core/events/tool-after.ts";

export const main: Entry = defineHook("tool-after", noteCall);

if (import.meta.main) await main();
