import { namesEndpoint, NO_ENDPOINT } from "../../core/records/otlp/settings.ts";
import { startInBackground } from "../../platform/os/background-command.ts";
import { exportStore } from "../../platform/records/export-state.ts";
import type { AnyHook } from "../../core/session/session.ts";

/** Hosts give the end of a session little time, so the network is left to a process that nobody waits for. */
export async function startExport(hook: AnyHook): Promise<void> {
  const { atSessionEnd, endpoint } = (await hook.config()).export;
  if (!atSessionEnd) return;
  if (!namesEndpoint(hook.machine.env, endpoint)) return hook.fault(`export.atSessionEnd is on, but ${NO_ENDPOINT}`);
  // Writing the state also tells pruning to keep what has not been sent.
  const failure = exportStore(hook.project, (why) => hook.fault(why)).update((state) => state.failure);
  if (failure) hook.warn(`the last export failed: ${failure.message} Run \`tlc obs export\`.`);
  // The export must find this session's last records.
  hook.flushRecords();
  startInBackground(["obs", "export"], hook.project.root);
}
