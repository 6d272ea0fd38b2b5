// What a command line asks of a service or of another machine. programs/services.ts says which commands get here.
import type { Call } from "../../call.ts";
import { secretMarksIn } from "../../marks.ts";
import { commandOf, entriesFor, isDryRun } from "./command.ts";
import { DELETION, deletionBy } from "./deletion.ts";
import { PROTECTION } from "./protection.ts";
import { PUBLISHING } from "./publishing.ts";
import { REMOTE_SHELLS } from "./remote-shells.ts";

/** Returns whether the tables know the tool. */
function judge(call: Call): boolean {
  const name = call.name.toLowerCase();
  const shells = entriesFor(REMOTE_SHELLS, name);
  for (const run of shells) call.trace.printed.push(secretMarksIn(run(call) || ""));
  const command = commandOf(call);
  if (isDryRun(command)) return true;
  // A container's firewall is its own.
  const tables = [PUBLISHING, DELETION, ...call.frame.remote?.kind === "container" ? [] : [PROTECTION]];
  const entries = tables.flatMap((table) => entriesFor(table, name)).flat();
  const act = entries.find(({ matches }) => matches(command));
  if (act) call.hazard(act.hazard, act.what);
  return act !== undefined || shells.length > 0 || (entries.length > 0 && !SPEAKS_PLAINLY.test(name));
}

/** The tables hold only some of what these can delete, and they name the rest as any other tool would. */
const SPEAKS_PLAINLY = /^(stripe|doppler|infisical|eas|convex|dokku|b2|mcli|tea|hub|ntl|vc)$/;

export function runListedTool(call: Call): void {
  judge(call);
}

export function runUnlistedTool(call: Call): void {
  const what = judge(call) ? undefined : deletionBy(commandOf(call));
  if (what) call.destroys(what);
}
