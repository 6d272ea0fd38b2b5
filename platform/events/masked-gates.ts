import type { GatePorts } from "../../core/checks/gates/runner.ts";
import { maskingGates } from "../../core/events/masking/gates.ts";
import type { Session } from "../../core/session/session.ts";
import { gatePorts } from "../checks/gate-ports.ts";
import { hostEnvironment } from "../os/host-environment.ts";
import type { Project } from "../session/project.ts";

/** The project's gates, with this machine's secrets hidden in what they print. */
export function maskedGates(session: Session, project: Project): GatePorts {
  return maskingGates(gatePorts(session, project), session, { variables: hostEnvironment });
}
