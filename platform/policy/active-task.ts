// Which plan is this worktree's task. That is kept in the project, where a command in a host's sandbox can write.
import { attempt } from "../../core/lib/attempt.ts";
import { asText, parseObject } from "../../core/lib/json.ts";
import { kindOf, readText, writeAtomic } from "../os/files.ts";
import { setAside } from "../os/store.ts";
import { ownStateFile, stateFile } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";

const NAME = "task.json";

export interface ActiveMark {
  /** The plan's path from the plans folder. Empty for none. */
  plan: string;
  /** The last plan that was filed, in the same form. */
  filed: string;
  asksDone: boolean;
}

export function plansFolder({ harnessDir }: Project): string {
  return `${harnessDir}/plans`;
}

/** Every hook asks, so with no task this costs two looks at the disk. */
function markFile(project: Project): string | undefined {
  const aside = `${project.privateDir}/${NAME}`;
  if (kindOf(aside)) return aside;
  return kindOf(`${project.harnessDir}/state/${NAME}`) && ownStateFile(project, NAME);
}

/** Not a `Store`, whose lock file beside it could be a link that the repository brought. Throws if it is damaged. */
export function readMark(project: Project): ActiveMark {
  const file = markFile(project);
  const stored = file ? parseObject(readText(file) ?? "") : {};
  if (!stored) throw new Error(`${file} is damaged. Run \`tlc task start\` again`);
  return { plan: asText(stored.plan) ?? "", filed: asText(stored.filed) ?? "", asksDone: stored.asksDone === true };
}

export function writeMark(project: Project, change: Partial<ActiveMark>): void {
  const file = markFile(project) ?? stateFile(project, NAME);
  const earlier = attempt(() => readMark(project));
  if (!earlier) setAside(file);
  writeAtomic(file, JSON.stringify({ version: 1, ...earlier, ...change }));
}

/** Undefined for a name that would lead out of the folder. */
export function planAt(project: Project, name = ""): string | undefined {
  return /^(open\/|done\/)?[^/\\]+\.md$/i.test(name) ? `${plansFolder(project)}/${name}` : undefined;
}

export function activePlanFile(project: Project): string | undefined {
  return planAt(project, readMark(project).plan);
}
