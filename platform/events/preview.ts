// What a new session would be given, worked out by the hooks' own steps.
import type { ResolvedConfig } from "../../core/config/layers.ts";
import type { Wording } from "../../core/context/contract/render.ts";
import { offersFor } from "../../core/context/gather.ts";
import { LessonStores } from "../../core/context/lessons/stores.ts";
import type { ContextPorts, ContextRequest } from "../../core/context/source.ts";
import { wordingFor } from "../../core/context/sources/contract.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { lessonFiles } from "../context/lesson-files.ts";
import { kindOf } from "../os/files.ts";
import { findProgram } from "../os/program-path.ts";
import type { Machine } from "../os/system.ts";
import { isProjectFile } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";
import { draftSession, newSessionIn } from "./command-session.ts";
import { contextPorts } from "./context-ports.ts";

/** Nothing is stored, and no model is asked. */
export async function previewRequest(provider: Provider, project: Project, machine: Machine): Promise<ContextRequest> {
  const draft = draftSession(newSessionIn(project), provider, machine);
  const { session } = draft;
  const files = lessonFiles(project, machine, () => {});
  const ports: ContextPorts = {
    ...contextPorts(draft),
    lessons: () => new LessonStores(session, { ...files, update: (tier, change) => change(files.read(tier).records) }),
    skillHint: () => Promise.resolve(""),
  };
  return { kind: "new", session, ports, policy: await draft.policy() };
}

/** A host reads its rules files before any hook runs, so a change is written at once. Returns what to tell the user. */
export async function syncRulesFiles(project: Project, machine: Machine): Promise<string[]> {
  const told: string[] = [];
  for (const provider of PROVIDERS.filter((each) => each.rulesFile && kindOf(each.configDir(machine)))) {
    const request = await previewRequest(provider, project, machine);
    await offersFor(request);
    told.push(...request.session.takeWarnings(false));
  }
  return [...new Set(told)];
}

export function wordingIn(directory: string, resolved: ResolvedConfig): Wording {
  return wordingFor(
    { isProjectFile, isInstalled: (program) => findProgram(program, directory) !== undefined },
    resolved,
  );
}
