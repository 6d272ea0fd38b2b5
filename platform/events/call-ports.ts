import type { ToolAfterPorts } from "../../core/events/tool-after.ts";
import type { ToolBeforePorts } from "../../core/events/tool-before.ts";
import { isLate, WAIT_SECONDS } from "../os/deadline.ts";
import { makeDirectory, writeAtomic } from "../os/files.ts";
import { hostEnvironment } from "../os/host-environment.ts";
import { expectAgent } from "../session/agent-commands.ts";
import { hasPass, spendPass } from "../session/passes.ts";
import { linkOnWayTo, stateFile } from "../session/project-files.ts";
import { noteRefusal } from "../session/refusals.ts";
import { type OpenSession, workTreePort } from "./open-session.ts";

export function toolBeforePorts(open: OpenSession): ToolBeforePorts {
  const { project, machine, policy } = open;
  return {
    policy,
    ...workTreePort(open),
    whyLate: () => isLate() ? `checking it took over ${WAIT_SECONDS} seconds` : undefined,
    hasPass: (digest, spend) => (spend ? spendPass : hasPass)(machine, digest),
    noteRefusal: (call, exceptions) => noteRefusal(machine, { root: project.root, call, exceptions }),
    expectAgent: (command) => expectAgent(project, command),
    variables: hostEnvironment,
    keepBrief(text) {
      // A host asks the user before a subagent reads outside the project.
      if (!linkOnWayTo(`${project.harnessDir}/state`)) makeDirectory(project.harnessDir, 0o755);
      const path = stateFile(project, "review.md", (why) => open.session.warn(why));
      writeAtomic(path, text);
      return path;
    },
  };
}

export function toolAfterPorts(open: OpenSession): ToolAfterPorts {
  const restoreContext = async (): Promise<string | undefined> =>
    (await import("../events/restore-context.ts")).restoreContext(open);
  return { policy: open.policy, ...workTreePort(open), restoreContext, variables: hostEnvironment };
}
