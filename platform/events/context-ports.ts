import type { LessonPorts } from "../../core/context/lessons/shown.ts";
import { LessonStores } from "../../core/context/lessons/stores.ts";
import type { Plan } from "../../core/context/resume.ts";
import type { SessionStartPorts } from "../../core/events/session-start.ts";
import { basename } from "../../core/lib/paths.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { indexProgram, indexStatus } from "../assist/code-graph.ts";
import { OPEN_FOLDERS, planFiles } from "../checks/plan-files.ts";
import { lessonFiles } from "../context/lesson-files.ts";
import { syncManagedFile } from "../context/managed-files.ts";
import { startInBackground } from "../os/background-command.ts";
import { kindOf, readHead } from "../os/files.ts";
import { git, runGit } from "../os/git.ts";
import { takeLock } from "../os/locks.ts";
import { findProgram } from "../os/program-path.ts";
import { isProjectFile } from "../session/project-files.ts";
import { type OpenSession, workTreePort } from "./open-session.ts";

const MAX_PLANS = 50;

function plansOf({ session, project }: OpenSession): Plan[] {
  return planFiles(project, OPEN_FOLDERS, (why) => session.warnSurely(why)).slice(-MAX_PLANS)
    .map((path) => ({ name: basename(path), text: readHead(path) ?? "" }));
}

export function lessonPorts({ session, provider, project, machine }: OpenSession): LessonPorts {
  const tell = (message: string): void => {
    session.record("adapter.error", { message });
    // A file is set aside only once.
    session.warnSurely(`${message}.`);
  };
  return {
    lessons: () => new LessonStores(session, lessonFiles(project, machine, tell)),
    hosts: () =>
      PROVIDERS.filter((each) => each.rulesFile && (each.name === provider.name || kindOf(each.configDir(machine)))),
    writeManaged: (path, header, text) => syncManagedFile(project, path, header, text),
  };
}

export function contextPorts(open: OpenSession): SessionStartPorts {
  const { project, project: { root }, machine, policy } = open;
  return {
    policy,
    ...workTreePort(open),
    ...lessonPorts(open),
    isProjectFile,
    isInstalled: (program) => findProgram(program, root) !== undefined,
    plans: () => plansOf(open),
    lastCommits: (head) =>
      runGit(root, ["log", "-3", "--no-show-signature", "--format=%h %s", head, "--"]).split("\n").filter(Boolean),
    skillHint: async (models, prompt) => (await import("../assist/skill-hint.ts")).hintFor(open, models, prompt),
    canConsult: async (models) => (await import("../assist/can-consult.ts")).canConsult(models, machine),
    codeGraph(config) {
      if (git.rootOf(root) === undefined) return undefined;
      const found = indexProgram(config, project, machine);
      return "needs" in found ? found : { status: () => indexStatus(project) };
    },
    startIndexing(config) {
      if ("program" in indexProgram(config, project, machine)) startInBackground(["graph", "index"], root);
    },
    lock: (name, milliseconds) => takeLock(`${project.privateDir}/${name}.lock`, milliseconds),
  };
}
