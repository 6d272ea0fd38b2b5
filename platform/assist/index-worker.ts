// Brings the code graph's index up to date.
import type { Config } from "../../core/config/schema.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { makeDirectory, writeAtomic } from "../os/files.ts";
import { headOf } from "../os/git.ts";
import { takeLock } from "../os/locks.ts";
import { runGateProcess } from "../os/process-group.ts";
import { exists, linkTarget } from "../os/setup-files.ts";
import { pause } from "../os/system.ts";
import type { Project } from "../session/project.ts";
import { hasIndex, INDEX_FOLDER, indexStore } from "./code-graph.ts";

const VARIABLES = {
  NO_COLOR: "1",
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_DOWNLOAD: "1",
  // Where it thinks that it cannot watch files, `init --yes` installs git hooks.
  CODEGRAPH_NO_WATCH: "0",
  CODEGRAPH_FORCE_WATCH: "1",
};

/** Returns why it failed, or nothing. */
async function indexOnce(program: string, project: Project, seconds: number): Promise<string> {
  const folder = `${project.root}/${INDEX_FOLDER}`;
  // A cloned repository could aim it at any folder of the user's.
  if (linkTarget(folder) !== undefined) return `${INDEX_FOLDER} is a symbolic link`;
  if (!exists(folder)) {
    makeDirectory(folder);
    // codegraph's own file does not ignore itself, and would count as a change that the agent made.
    writeAtomic(`${folder}/.gitignore`, "*\n");
  }
  const command = [program, ...hasIndex(project) ? ["sync"] : ["init", "--yes"]];
  const { exitCode, output } = await runGateProcess({ command, cwd: project.root, seconds, variables: VARIABLES });
  if (exitCode === undefined) return `it did not finish in ${seconds} seconds`;
  return exitCode === 0 ? "" : `exit code ${exitCode}: ${excerpt(output.trim().split("\n").slice(-5).join(" "), 400)}`;
}

/** False when another worker is at it. The outcome is in the store. */
export async function runWorker(
  program: string,
  project: Project,
  { attempts, timeoutSeconds, retryDelaySeconds }: Config["codeGraph"],
  progress: (line: string) => void,
): Promise<boolean> {
  const lock = await takeLock(`${project.privateDir}/index-worker.lock`, 0);
  if (!lock) return false;
  try {
    for (let count = 1;; count++) {
      progress(`Indexing, attempt ${count} of ${attempts}…`);
      const head = headOf(project.root) ?? "";
      const failure = await indexOnce(program, project, timeoutSeconds);
      if (!failure || count >= attempts) {
        indexStore(project).update((state) =>
          Object.assign(state, { failure }, !failure && { head, indexedAt: Date.now() })
        );
        return true;
      }
      await pause(retryDelaySeconds * 1000);
    }
  } finally {
    lock.close();
  }
}
