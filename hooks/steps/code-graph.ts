import { indexProgram } from "../../platform/assist/code-graph.ts";
import { startInBackground } from "../../platform/os/background-command.ts";
import type { AnyHook } from "../../core/session/session.ts";

export async function startIndexWorker(hook: AnyHook): Promise<void> {
  const { codeGraph } = await hook.config();
  if (codeGraph.enabled && "program" in indexProgram(codeGraph, hook.project, hook.machine)) {
    startInBackground(["graph", "index"], hook.project.root);
  }
}
