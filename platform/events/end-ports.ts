import type { SessionEndPorts } from "../../core/events/session-end.ts";
import { namesEndpoint, NO_ENDPOINT } from "../../core/records/otlp/settings.ts";
import { startInBackground } from "../os/background-command.ts";
import { heldPolicyOf } from "../policy/session-policy.ts";
import { attestFinished } from "../records/attestations.ts";
import { exportStore } from "../records/export-state.ts";
import { lessonPorts } from "./context-ports.ts";
import type { OpenSession } from "./open-session.ts";
import { usagePorts } from "./transcript-ports.ts";

export function sessionEndPorts(open: OpenSession): SessionEndPorts {
  const { session, project, machine, policy } = open;
  return {
    policy,
    ...lessonPorts(open),
    ...usagePorts(open),
    releasePolicy: () => heldPolicyOf(session, project).update((held) => held.since = 0),
    attest: () => attestFinished(project),
    startExport(endpoint) {
      if (!namesEndpoint(machine.env, endpoint)) return session.fault(`export.atSessionEnd is on, but ${NO_ENDPOINT}`);
      // Writing the state also tells pruning to keep what has not been sent.
      const failure = exportStore(project, (why) => session.fault(why)).update((state) => state.failure);
      if (failure) session.warn(`the last export failed: ${failure.message} Run \`tlc obs export\`.`);
      startInBackground(["obs", "export"], project.root);
    },
  };
}
