import { emptyCheckLog } from "../../checks/evidence/result.ts";
import { type Handoff, handoffOf, handoffText } from "../../checks/handoff.ts";
import { asTexts } from "../../lib/json.ts";
import { basename, relative } from "../../lib/paths.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { quoteRepository } from "../../session/repository-text.ts";
import type { Session } from "../../session/session.ts";
import { resumeText, type WorkSummary } from "../resume.ts";
import { type ContextRequest, type ContextSource, isSessionStart } from "../source.ts";

const MAX_NAME_CHARS = 80;
const MAX_COMMIT_CHARS = 90;

/** They follow from HEAD, so git is asked only once it has moved. */
function lastCommits({ session, ports }: ContextRequest): { commits: string[]; keep?(): void } {
  const head = session.head();
  if (head === undefined) return { commits: [] };
  const store = session.shared("last-commits", () => ({ head: "", commits: [] as string[] }));
  try {
    const known = store.read();
    if (known.head === head) return { commits: asTexts(known.commits) };
    const commits = ports.lastCommits(head).map((commit) => excerpt(commit, MAX_COMMIT_CHARS));
    return { commits, keep: () => store.update((stored) => Object.assign(stored, { head, commits })) };
  } catch {
    return { commits: [] };
  }
}

/** This session's own last turn if it has had one, or else the last in this checkout. */
function lastTurn(session: Session, { sessions }: Handoff): Pick<WorkSummary, "check" | "files"> {
  const entry = sessions.find((stop) => stop.session === session.key) ?? sessions[0];
  const stoppedAt = entry?.session === session.key ? Date.parse(entry.time) : 0;
  const since = Math.max(stoppedAt, session.turn.read().startedAt);
  const written = session.writes.read().writes.filter((write) => write.session === session.key && write.at >= since);
  const own = session.own("checks", emptyCheckLog).read().checks.at(-1);
  const atStop = entry && entry.result !== "skipped"
    ? { command: "the checks at the last stop", result: `${entry.result}ed` as const }
    : undefined;
  return {
    check: own && (own.at >= stoppedAt || !atStop) ? own : atStop,
    files: written.length > 0 ? written.map(({ path }) => relative(session.root, path)) : entry?.changedFiles ?? [],
  };
}

export const resume: ContextSource = (request) => {
  if (!isSessionStart(request)) return [];
  const { session, policy: { config, origins, task } } = request;
  const handoff = handoffOf(session).read();
  const { commits, keep } = config.contract.enabled ? lastCommits(request) : { commits: [] };
  const standing = config.contract.enabled &&
    resumeText({
      branch: session.world.git.branchOf(session.root),
      commits,
      plans: task ? [] : request.ports.plans(),
      ...lastTurn(session, handoff),
    });
  const name = config.projectName ?? basename(session.root);
  const shown = (config.projectName && request.ports.isProjectFile(origins.projectName) ? quoteRepository : excerpt)(
    name,
    MAX_NAME_CHARS,
  );
  const gaps = config.intelligence.progressiveHandoff &&
    handoffText(handoff, shown, session.now());
  return [{ name: "resume", text: standing || "", delivered: keep }, { name: "handoff", text: gaps || "" }];
};
