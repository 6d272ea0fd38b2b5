// Runs a gate's command on a snapshot, in a scratch copy. Any doubt about the copy gives no result.
import type { GateRun } from "../../core/checks/gates/verdict.ts";
import type { GateCommand } from "../../core/config/gates.ts";
import { isWithin, relative, resolve } from "../../core/lib/paths.ts";
import { messageOf } from "../../core/lib/text.ts";
import { kindOf, readHead, realPath } from "../os/files.ts";
import { git } from "../os/git.ts";
import { runGateProcess } from "../os/process-group.ts";
import { IS_WINDOWS, thisMachine } from "../os/system.ts";
import type { Project } from "../session/project.ts";
import { lastSeen } from "../undo/history.ts";
import { OutOfTime } from "../undo/run-git.ts";
import { snapshotDirectory, SnapshotStore } from "../undo/snapshot-store.ts";
import { makeCopyFolder } from "./copy-folder.ts";
import { IgnoredFiles } from "./copy-ignored.ts";
import { checkEnvironmentManager, pythonDoubt } from "./copy-python.ts";
import { copyRepository, copySnapshot } from "./copy-snapshot.ts";
import { variablesFor } from "./copy-variables.ts";
import { Copy } from "./copy.ts";

export interface CopyRun {
  tree: string;
  texts?: ReadonlyMap<string, string>;
  command: GateCommand;
  directory: string;
  seconds: number;
}

export async function runInCopy(project: Project, asked: CopyRun): Promise<{ run: GateRun } | { unavailable: string }> {
  if (IS_WINDOWS) return { unavailable: "scratch copies are not made on Windows" };
  const root = git.rootOf(project.root);
  if (root === undefined) return { unavailable: "the project is not in a git repository" };
  try {
    const store = new SnapshotStore(snapshotDirectory(project.privateDir), root, asked.seconds);
    const seen = lastSeen(store, asked.tree);
    if (!seen) return { unavailable: "its snapshot is no longer stored" };
    const folder = await makeCopyFolder(root, thisMachine(), store.deadline);
    try {
      return { run: await fillAndRun(new Copy(root, folder.path, seen, store.deadline), store, project, asked) };
    } finally {
      await folder.remove();
    }
  } catch (error) {
    return { unavailable: error instanceof OutOfTime ? "the copy could not be made in time" : messageOf(error) };
  }
}

async function fillAndRun(copy: Copy, store: SnapshotStore, project: Project, asked: CopyRun): Promise<GateRun> {
  const fromTop = (path: string): string => relative(copy.original, resolve(project.root, path));
  const ignored = new IgnoredFiles(copy);
  await copySnapshot(copy, store, asked.tree);
  await ignored.copyAll(store);
  await copyRepository(copy, store);
  for (const [path, text] of asked.texts ?? []) {
    if (!isWithin(copy.original, resolve(project.root, path))) throw new Error(`${path} lies outside the repository`);
    copy.write(fromTop(path), copy.repoint(text));
  }
  checkEnvironmentManager(asked.command, ignored.hasEnvironment);
  const cwd = realPath(resolve(copy.root, fromTop(asked.directory)));
  if (!isWithin(copy.root, cwd) || kindOf(cwd) !== "directory") throw new Error(`${asked.directory} was not there`);

  const command = typeof asked.command === "string"
    ? copy.repoint(asked.command)
    : asked.command.map((word) => copy.repointPaths(word)) as GateCommand;
  const variables = variablesFor(copy, cwd);
  const run = await runGateProcess({ command, cwd, variables, seconds: (copy.deadline - Date.now()) / 1000 });
  const report = readHead(variables.HARNESS_GATE_REPORT!);

  const doubt = await pythonDoubt(copy, command, cwd, variables) ??
    (run.exitCode === 0 ? undefined : ignored.doubt() ?? outputDoubt(copy, run.output));
  if (doubt) throw new Error(doubt);
  const asOriginal = (text: string): string =>
    text.replaceAll(copy.root, () => copy.original).replaceAll(encodeURI(copy.root), () => encodeURI(copy.original));
  return { ...run, output: asOriginal(run.output), report: report && asOriginal(report) };
}

/** A stack trace gives away a way back that nothing else found. */
function outputDoubt(copy: Copy, output: string): string | undefined {
  return copy.repoint(output) === output ? undefined : "the command reached from the copy into the project's own files";
}
