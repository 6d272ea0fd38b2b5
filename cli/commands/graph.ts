import { printable } from "../../core/lib/text.ts";
import { indexProgram, indexStatus, indexStore } from "../../platform/assist/code-graph.ts";
import { runWorker } from "../../platform/assist/index-worker.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { machineConfigFile } from "../../platform/policy/config.ts";
import { type Command, CommandError, currentProject, JSON_FLAG } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { machineConfig } from "../kit/models.ts";
import { progress } from "../kit/progress.ts";

export const command: Command = {
  summary: "Show whether the code graph's index is current, or update it.",
  usage: "[index]",
  details: "Each session start runs `tlc graph index` in the background.",
  flags: JSON_FLAG,
  actions: ["index"],
  maxArgs: 1,
  async run(invocation) {
    const { args: [action], flags, machine } = invocation;
    const project = currentProject(invocation);
    const { codeGraph } = machineConfig(machine).config;
    if (!codeGraph.enabled) {
      throw new CommandError(`it needs "codeGraph.enabled" set in ${shortPath(machineConfigFile(machine), machine)}.`);
    }
    const found = indexProgram(codeGraph, project, machine);
    if ("needs" in found) throw new CommandError(`it needs ${found.needs}.`);
    const busy = action === "index" && !await runWorker(found.program, project, codeGraph, progress);
    if (busy) progress("Another worker is indexing this repository.");

    const standing = indexStatus(project);
    const { indexedAt, head, failure } = indexStore(project).read();
    const at = indexedAt > 0 ? new Date(indexedAt).toISOString() : null;
    if (flags.json) printJson({ standing, indexedAt: at, head: head || null, failure: failure || null });
    else {
      print(
        `Index: ${standing}${at ? `, last built ${at}${head && ` at ${head.slice(0, 12)}`}` : ""}.`,
        ...failure ? [`The last run failed: ${printable(failure)}. \`tlc graph index\` tries again.`] : [],
      );
    }
    return action && failure && !busy ? 1 : 0;
  },
};
