// What a command line asks of a service or of another machine. programs/services.ts says which commands get here.
import type { Call } from "../../call.ts";
import { secretMarksIn } from "../../marks.ts";
import { commandOf, entriesFor, isDryRun } from "./command.ts";
import { DELETION, deletionBy, isTrial } from "./deletion.ts";
import { PROTECTION } from "./protection.ts";
import { PUBLISHING } from "./publishing.ts";
import { REMOTE_SHELLS } from "./remote-shells.ts";

/** Returns whether that settles it. */
function judge(call: Call): boolean {
  const name = call.name.toLowerCase();
  const shells = entriesFor(REMOTE_SHELLS, name);
  for (const run of shells) call.trace.printed.push(secretMarksIn(run(call) || ""));
  const command = commandOf(call);
  if (isDryRun(command)) return true;
  // A container's firewall is its own.
  const tables = [
    PUBLISHING,
    ...isTrial(command) ? [] : [DELETION],
    ...call.frame.remote?.kind === "container" ? [] : [PROTECTION],
  ];
  const entries = tables.flatMap((table) => entriesFor(table, name)).flat();
  const act = entries.find(({ matches }) => matches(command));
  if (act) call.hazard(act.hazard, act.what);
  return act !== undefined || shells.length > 0 || isTrial(command) || FULLY_LISTED.test(name);
}

/** Their other deletes are dry runs, or touch this machine or test data alone. */
const FULLY_LISTED =
  /^(stripe|kopia|borg|restic|wal-g|pass|gopass|security|systemctl|service|nft|ufw|netsh|dotnet|gem|mix|pod|swift|conan)$/;

export function runListedTool(call: Call): void {
  judge(call);
}

export function runUnlistedTool(call: Call): void {
  const what = judge(call) ? undefined : deletionBy(commandOf(call));
  if (what) call.destroys(what);
}
