// What every lessons command works with.
import { presentUnder } from "../../../core/context/lessons/enforced.ts";
import type { Lesson } from "../../../core/context/lessons/lesson.ts";
import type { LessonSettings } from "../../../core/context/lessons/select.ts";
import { LessonStores } from "../../../core/context/lessons/stores.ts";
import type { ValidityContext } from "../../../core/context/lessons/validity.ts";
import { listed, printable } from "../../../core/lib/text.ts";
import type { Policy } from "../../../core/policy/policy.ts";
import { lessonFiles } from "../../../platform/context/lesson-files.ts";
import { commandSession } from "../../../platform/events/command-session.ts";
import { syncRulesFiles } from "../../../platform/events/preview.ts";
import { print, printJson } from "../../../platform/os/terminal.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import type { Project } from "../../../platform/session/project.ts";
import { CommandError, currentProject, type Invocation } from "../../kit/command.ts";
import { warn } from "../../kit/progress.ts";

const SHORTEST_ID = 4;

export interface LessonsContext extends Invocation {
  project: Project;
  stores: LessonStores;
  settings: LessonSettings;
  policy: Policy;
  present: ValidityContext;
}

export function lessonsContext(invocation: Invocation): LessonsContext {
  const project = currentProject(invocation);
  const policy = loadPolicy(project, invocation.machine);
  const { lessons: settings } = policy.config.intelligence;
  const { machine } = invocation;
  const stores = new LessonStores(commandSession(project, machine, warn), lessonFiles(project, machine, warn));
  return { ...invocation, project, settings, stores, policy, present: presentUnder(policy, stores) };
}

export function readAll({ stores }: LessonsContext): Lesson[] {
  const all = stores.read();
  if (stores.refused) warn(printable(stores.refused));
  stores.setDamagedAside();
  return all;
}

/** By its id, or by the start of the part after the last colon. */
export function findLesson(lessons: readonly Lesson[], id: string): Lesson {
  const exact = lessons.find((lesson) => lesson.id === id);
  if (exact) return exact;
  const found = lessons.filter((lesson) =>
    id.length >= SHORTEST_ID && lesson.id.slice(lesson.id.lastIndexOf(":") + 1).startsWith(id)
  );
  if (found.length === 1) return found[0]!;
  throw new CommandError(
    found.length === 0
      ? `there is no lesson "${id}". \`tlc lessons list --all\` gives the ids.`
      : `"${id}" could be ${listed(found.map((lesson) => lesson.id))}. Give the whole id.`,
  );
}

export function noteIfOff({ settings }: LessonsContext): void {
  if (!settings.enabled) warn("lessons are off here, so no agent is given them. Set intelligence.lessons.enabled.");
}

export function report({ flags }: LessonsContext, json: unknown, lines: string | readonly string[]): void {
  if (flags.json) printJson(json);
  else print([lines].flat().map(printable).join("\n"));
}

export async function afterChange({ project, machine }: LessonsContext): Promise<void> {
  (await syncRulesFiles(project, machine)).forEach(warn);
}
