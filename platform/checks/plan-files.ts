// A project's plans on disk.
import type { TaskPorts } from "../../core/checks/task/finish.ts";
import { withField, withSection } from "../../core/checks/task/write-plan.ts";
import { basename, dirname, relative } from "../../core/lib/paths.ts";
import { kindOf, listNames, makeDirectory, readText, rename, writeAtomic } from "../os/files.ts";
import { withLock } from "../os/locks.ts";
import { rewrite } from "../os/setup-files.ts";
import type { Machine } from "../os/system.ts";
import { approveRemoval } from "../policy/approvals.ts";
import { linkOnWayTo, stateFile, whyRefused } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";
import { plansFolder, readMark, writeMark } from "../policy/active-task.ts";

/** Where plans that are still open may be. */
export const OPEN_FOLDERS = ["", "/open"];

/** `tell` hears of each link that is not followed. */
export function planFiles(project: Project, folders: readonly string[], tell: (message: string) => void): string[] {
  const isReadable = (path: string): boolean => {
    const refused = whyRefused(path, "read");
    if (refused) tell(`a plan was not read: ${refused}.`);
    return !refused;
  };
  return folders.map((name) => plansFolder(project) + name).filter(isReadable).flatMap((folder) =>
    listNames(folder).filter((name) => /^[^.].*\.md$/i.test(name)).sort().map((name) => `${folder}/${name}`)
  ).filter((path) => isReadable(path) && kindOf(path) === "file");
}

function checkPlace(project: Project, file: string): void {
  const link = linkOnWayTo(file);
  if (link) throw new Error(`${relative(project.root, link)} is a link, so nothing was written. Put a real one there.`);
}

/** Two commands may come at once, as from an agent's parallel calls. */
export function withPlans<Value>(project: Project, change: () => Value): Value {
  return withLock(stateFile(project, "plans.lock").slice(0, -".lock".length), change);
}

export function createPlan(project: Project, file: string, text: string): void {
  checkPlace(project, file);
  makeDirectory(dirname(file), 0o777);
  writeAtomic(file, text, 0o666);
}

export function editPlan(project: Project, file: string, change: (text: string) => string): void {
  checkPlace(project, file);
  withPlans(project, () => rewrite(file, change(readText(file) ?? "")));
}

export function taskPorts(project: Project, machine: Machine): TaskPorts {
  return {
    takeDoneRequest() {
      const { asksDone } = readMark(project);
      if (asksDone) writeMark(project, { asksDone: false });
      return asksDone;
    },
    async fileTask({ file }, status, result) {
      let filed = `done/${basename(file)}`;
      for (let copy = 2; kindOf(`${plansFolder(project)}/${filed}`); copy++) {
        filed = `done/${basename(file).replace(/\.md$/i, `-${copy}$&`)}`;
      }
      const place = `${plansFolder(project)}/${filed}`;
      checkPlace(project, place);
      await approveRemoval(machine, "task", file);
      editPlan(
        project,
        file,
        (text) => withField(result.length > 0 ? withSection(text, "Result", result) : text, "status", status),
      );
      makeDirectory(dirname(place), 0o777);
      rename(file, place);
      writeMark(project, { plan: "", filed, asksDone: false });
      return place;
    },
  };
}
