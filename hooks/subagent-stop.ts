import { subagentStop } from "../core/events/subagent-stop.ts";
import { workTreePort } from "../platform/events/open-session.ts";
import { defineHook, type Entry } from "./runner/run.ts";

export const main: Entry = defineHook(
  "subagent-stop",
  (open) => subagentStop(open.session, { policy: open.policy, ...workTreePort(open) }),
);

if (import.meta.main) await main();
