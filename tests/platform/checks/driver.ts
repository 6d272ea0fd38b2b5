// Calls the ports in the sandbox's own folder and environment.
import { gatePorts } from "../../../platform/checks/gate-ports.ts";
import { readStdin, thisMachine, writeStdout } from "../../../platform/os/system.ts";
import { projectFor } from "../../../platform/session/project.ts";
import { workTreeOf } from "../../../platform/undo/git-work-tree.ts";

export async function main([verb]) {
  const args = JSON.parse(new TextDecoder().decode(readStdin(1e6).bytes));
  const project = projectFor(Deno.cwd(), thisMachine());
  const work = workTreeOf(project);
  const verbs = {
    capture: () => work.snapshots.capture(),
    graft: () => work.graft(...args),
    run: ([{ tree, texts = {} }, ...rest]) =>
      gatePorts({}, project).runInCopy({ tree, texts: new Map(Object.entries(texts)) }, ...rest),
  };
  writeStdout(JSON.stringify(await verbs[verb](args)));
}

if (import.meta.main) await main(Deno.args);
