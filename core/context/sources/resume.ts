import { emptyCheckLog } from "../../checks/evidence/result.ts";
import { type Handoff, handoffText } from "../../checks/handoff.ts";
import { type Plan, resumeText, type WorkSummary } from "../resume.ts";
import { asTexts } from "../../lib/json.ts";
import { basename, relative } from "../../lib/paths.ts";
import { printable } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { quoteRepository } from "../../session/repository-text.ts";
import { handoffStore } from "../../../platform/checks/handoff.ts";
import { listNames, readHead } from "../../../platform/os/files.ts";
import { branchOf, headOf, runGit } from "../../../platform/os/git.ts";
import { now } from "../../../platform/os/system.ts";
import { isProjectFile, whyRefused } from "../../../platform/session/project-files.ts";
import type { AnyHook } from "../../session/session.ts";
import { writeLog } from "../../../hooks/steps/writes.ts";
import { type ContextSource, isSessionStart } from "../source.ts";

const MAX_PLANS = 50;
const MAX_TOLD = 5;
const MAX_NAME_CHARS = 80;
const MAX_COMMIT_CHARS = 90;

/** Plans are read only at a session's start, which on some hosts carries no notice. */
function tell(hook: AnyHook, message: string): void {
  if (hook.provider.capabilities.noticeOn.includes(hook.event.kind)) return hook.warn(message);
  hook.session.update((state) => state.postponed = [...new Set([...state.postponed, message])].slice(-MAX_TOLD));
}

function plansOf(hook: AnyHook): Plan[] {
  const isReadable = (path: string): boolean => {
    const refused = whyRefused(path, "read");
    if (refused) tell(hook, printable(`a plan was not read: ${refused}.`));
    return !refused;
  };
  const paths = ["plans", "plans/open"].map((name) => `${hook.project.harnessDir}/${name}`).filter(isReadable)
    .flatMap((folder) =>
      listNames(folder).filter((name) => /\.md$/i.test(name)).sort().map((name) => `${folder}/${name}`)
    );
  return paths.slice(-MAX_PLANS).filter(isReadable)
    .map((path) => ({ name: basename(path).slice(0, -3), text: readHead(path) ?? "" }));
}

/** They follow from HEAD, so git is asked only once it has moved. */
function lastCommits(hook: AnyHook): { commits: string[]; keep?(): void } {
  const { root } = hook.project;
  const head = headOf(root);
  if (head === undefined) return { commits: [] };
  const store = hook.projectStore("last-commits", () => ({ head: "", commits: [] as string[] }));
  try {
    const known = store.read();
    if (known.head === head) return { commits: asTexts(known.commits) };
    const commits = runGit(root, ["log", "-3", "--no-show-signature", "--format=%h %s", head, "--"])
      .split("\n").filter(Boolean).map((commit) => excerpt(commit, MAX_COMMIT_CHARS));
    return { commits, keep: () => store.update((stored) => Object.assign(stored, { head, commits })) };
  } catch {
    return { commits: [] };
  }
}

/** This session's own last turn if it has had one, or else the last in this checkout. */
function lastTurn(hook: AnyHook, { sessions }: Handoff): Pick<WorkSummary, "check" | "files"> {
  const entry = sessions.find(({ session }) => session === hook.key) ?? sessions[0];
  const stoppedAt = entry?.session === hook.key ? Date.parse(entry.time) : 0;
  const since = Math.max(stoppedAt, hook.turn.read().startedAt);
  const written = writeLog(hook).read().writes.filter(({ session, at }) => session === hook.key && at >= since);
  const own = hook.store("checks", emptyCheckLog).read().checks.at(-1);
  const atStop = entry && entry.result !== "skipped"
    ? { command: "the checks at the last stop", result: `${entry.result}ed` as const }
    : undefined;
  return {
    check: own && (own.at >= stoppedAt || !atStop) ? own : atStop,
    files: written.length > 0
      ? written.map(({ path }) => relative(hook.project.root, path))
      : entry?.changedFiles ?? [],
  };
}

export const resume: ContextSource = (moment) => {
  if (!isSessionStart(moment)) return [];
  const { hook, policy: { config, origins } } = moment;
  const { project } = hook;
  const handoff = handoffStore(project, (why) => hook.fault(why)).read();
  const { commits, keep } = config.contract.enabled ? lastCommits(hook) : { commits: [] };
  const standing = config.contract.enabled &&
    resumeText({
      branch: branchOf(project.root),
      commits,
      plans: plansOf(hook),
      ...lastTurn(hook, handoff),
    });
  const name = config.projectName ?? basename(project.root);
  const shown = (config.projectName && isProjectFile(origins.projectName) ? quoteRepository : excerpt)(
    name,
    MAX_NAME_CHARS,
  );
  const gaps = config.intelligence.progressiveHandoff &&
    handoffText(handoff, shown, now().getTime());
  return [{ name: "resume", text: standing || "", delivered: keep }, { name: "handoff", text: gaps || "" }];
};
