import type { StopPorts } from "../../core/events/stop.ts";
import type { HookEvent } from "../../core/session/event.ts";
import { taskPorts } from "../checks/plan-files.ts";
import { modifiedAt } from "../os/files.ts";
import { researchFiles } from "../rails/research-files.ts";
import { projectAt } from "../session/project.ts";
import { lessonPorts } from "./context-ports.ts";
import { maskedGates } from "./masked-gates.ts";
import { type OpenSession, workTreePort } from "./open-session.ts";
import { awaitTranscript, readTurn, usagePorts } from "./transcript-ports.ts";

export function stopPorts(open: OpenSession<HookEvent<"stop">>): StopPorts {
  return {
    policy: open.policy,
    ...workTreePort(open),
    gatesIn: (session) => maskedGates(session, projectAt(session.root, open.machine)),
    ...taskPorts(open.project, open.machine),
    ...lessonPorts(open),
    ...usagePorts(open),
    modifiedAt,
    research: researchFiles(open.session.root),
    readTurn: () => readTurn(open),
    awaitTranscript: () => awaitTranscript(open),
  };
}
