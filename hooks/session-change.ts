import { sessionChange } from "../core/events/session-change.ts";
import { isUninstalling } from "../platform/session/uninstall-stamp.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook(
  "session-change",
  ({ session, machine }) => sessionChange(session, { isUninstalling: () => isUninstalling(machine) }),
);

if (import.meta.main) await main();
