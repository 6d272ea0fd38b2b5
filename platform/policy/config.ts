// Where the operator's files are, and reading them.
import type { Config } from "../../core/config/schema.ts";
import type { Source } from "../../core/config/source.ts";
import { messageOf } from "../../core/lib/text.ts";
import { kindOf, listNames, readText } from "../os/files.ts";
import { git } from "../os/git.ts";
import type { Machine } from "../os/system.ts";
import { isProjectFile, linkOnWayTo, whyRefused } from "../session/project-files.ts";
import { operatorDir, type Project } from "../session/project.ts";
import { activePlanFile, plansFolder } from "./active-task.ts";
import { isOfAnotherClone } from "./switch-marks.ts";

export function machineConfigFile(machine: Machine): string {
  return `${machine.tlcHome}/config.json`;
}

/** A link that leads nowhere counts, so that it is reported. */
function isThere(path: string): boolean {
  return kindOf(path) !== undefined || linkOnWayTo(path) !== undefined;
}

/** A linked worktree with no such file or folder of its own follows its main checkout. */
function projectPath({ root, harnessDir }: Project, name: string): string {
  const own = `${harnessDir}/${name}`;
  const main = git.mainOf(root);
  const shared = `${main}/.tlc/harness/${name}`;
  return main !== root && !isThere(own) && isThere(shared) ? shared : own;
}

export function projectConfigFile(project: Project): string {
  return projectPath(project, "config.json");
}

/** The top layer, which commands such as `tlc grind` write. It is this machine's alone, so it is never committed. */
export function switchesFile(project: Project, machine: Machine): string {
  return `${operatorDir(project, machine)}/switches.json`;
}

/** The machine's, then the project's. */
export function foldersOf(name: "rules" | "contract", project: Project, machine: Machine): string[] {
  return [...new Set([`${machine.tlcHome}/${name}`, projectPath(project, name)])];
}

export function readSource(kind: Source["kind"], name: string): Source | undefined {
  try {
    const fault = whyRefused(name, "read");
    if (fault) return { kind, name, text: "", fault };
    const text = readText(name);
    return text === undefined ? undefined : { kind, name, text, ...isProjectFile(name) && { repository: true } };
  } catch (error) {
    return { kind, name, text: "", fault: messageOf(error) };
  }
}

export function markdownIn(kind: Source["kind"], folders: readonly string[]): Source[] {
  return folders.flatMap((folder) => {
    const fault = whyRefused(folder, "read");
    if (fault) return { kind, name: folder, text: "", fault };
    const names = listNames(folder).filter((name) => /^[^.].*\.md$/i.test(name)).sort();
    return names.flatMap((name) => readSource(kind, `${folder}/${name}`) ?? []);
  });
}

/** The active task's plan. A branch that lacks the file has no task, and the user is told. */
export function taskSource(project: Project): Source | undefined {
  const unread = (name: string, fault: string): Source => ({ kind: "task", name, text: "", fault });
  try {
    const name = activePlanFile(project);
    if (name === undefined) return undefined;
    return readSource("task", name) ?? unread(name, "the active task's plan is not there; `tlc task drop` forgets it");
  } catch (error) {
    return unread(plansFolder(project), messageOf(error));
  }
}

/** Lowest layer first. Markdown files are read only if `config` says that they are used. */
export function readSources(project: Project, machine: Machine, config: Config | undefined): Source[] {
  const switches = switchesFile(project, machine);
  const layers = [...new Set([machineConfigFile(machine), projectConfigFile(project), switches])];
  return [
    ...layers.flatMap((name) => readSource("config", name) ?? [])
      .filter(({ name }) => name !== switches || !isOfAnotherClone(switches, project)),
    ...config?.rules.enabled ? markdownIn("rule", foldersOf("rules", project, machine)) : [],
    ...config?.contract.enabled ? markdownIn("contract", foldersOf("contract", project, machine)) : [],
    ...config ? [taskSource(project) ?? []].flat() : [],
  ];
}
