import { responseAfter } from "../core/events/response-after.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook("response-after", (open) => responseAfter(open.session));

if (import.meta.main) await main();
