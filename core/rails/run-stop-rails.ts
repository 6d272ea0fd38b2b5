// The stop rails, as checks of a turn.
import type { CheckResult } from "../checks/result.ts";
import { type TurnCheck, type TurnEnd, withoutOthers } from "../checks/turn-end.ts";
import type { Session, SessionAt } from "../session/session.ts";
import { startsFromIncoming, withoutIncoming } from "../undo/incoming.ts";
import { railContext, type Settings } from "./rail.ts";
import type { ResearchFiles } from "./research-files.ts";
import type { Breach, ChangedFiles, StopRail, TurnFacts } from "./stop-rail.ts";
import { STOP_RAILS } from "./stop-rails.ts";
import { noteDeclarations } from "./turn/declarations.ts";
import { isObserved } from "./turn/observe.ts";

const UNKNOWN_CHANGES = "without a git snapshot, tlc cannot tell what a turn changed";

export interface StopRailPorts {
  /** The agent's messages since the user's last prompt, where the host has a transcript of them. */
  readTurn(): Promise<{ messages: string[]; contextTokens?: number } | undefined>;
  modifiedAt(path: string): number | undefined;
  research: ResearchFiles;
}

/** Notes what the agent declared in this turn, and returns the share of its context window in use. */
export async function readConversation(session: SessionAt<"stop">, ports: StopRailPorts): Promise<number | undefined> {
  const { reply, contextWindow } = session.event;
  const turn = await session.attemptAsync("read the transcript", ports.readTurn);
  const messages = turn?.messages ?? session.event.messages ?? [];
  const all = reply === undefined || messages.at(-1)?.trim() === reply.trim() ? messages : [...messages, reply];
  session.attempt("note what the agent declared", () => noteDeclarations(session, all));
  return turn?.contextTokens && contextWindow ? turn.contextTokens / contextWindow : undefined;
}

async function textsBefore({ turn, work, incoming }: TurnEnd, paths: readonly string[]): Promise<Map<string, string>> {
  if (!turn.baseline) return work!.readCommitted(paths);
  const arrived = paths.filter((path) => incoming && startsFromIncoming(path, incoming));
  return new Map([...await work!.read(turn.baseline, paths), ...work!.readCommitted(arrived, incoming?.commit)]);
}

async function changedSince(
  session: Session,
  { work, tree }: TurnEnd,
  from: string,
  at: number,
): Promise<ChangedFiles | undefined> {
  const changes = await work!.changes(from, tree!).catch(() => undefined);
  return changes && {
    changes: withoutOthers(session, work!, changes, at),
    before: (paths) => work!.read(from, paths),
    after: (paths) => work!.read(tree!, paths),
  };
}

function asResults({ id, category, leavesNoGap }: StopRail, breaches: readonly Breach[] | undefined): CheckResult[] {
  if (breaches?.length === 0) return [{ rule: id, check: id, status: "pass" }];
  return (breaches ?? []).map(({ rule = id, findings = [], ...breach }) => ({
    ...breach,
    rule,
    check: id,
    status: "fail",
    category,
    findings,
    leavesNoGap,
  }));
}

export function railChecks(
  session: SessionAt<"stop">,
  ports: StopRailPorts,
  settings: Settings,
  contextUsed: number | undefined,
): TurnCheck[] {
  async function resultsOf(rail: StopRail, end: TurnEnd, earlier: readonly CheckResult[]): Promise<CheckResult[]> {
    const { turn, work, tree = "", changes = [], incoming } = end;
    function skipped(reason: string): CheckResult[] {
      session.warn(`the ${rail.id} rail is not running: ${reason}.`);
      return [{ rule: rail.id, check: rail.id, status: "skipped", reason }];
    }
    if (rail.readsChanges && end.changes === undefined) return skipped(UNKNOWN_CHANGES);
    const facts: TurnFacts = {
      ...railContext(session, settings),
      changes: incoming ? withoutIncoming(changes, incoming) : changes,
      strays: end.strays ?? [],
      results: earlier,
      before: (paths) => textsBefore(end, paths),
      after: (paths) => work!.read(tree, paths),
      since: (from, at) => changedSince(session, end, from, at),
      checkout: { session, work, tree: end.tree },
      files: () => Promise.resolve(work!.files()),
      modifiedAt: ports.modifiedAt,
      research: ports.research,
      startCommit: incoming?.commit ?? turn.head,
      sendBacks: turn.sendBacks,
      acted: turn.acted,
      contextUsed,
      sessionStartedAt: turn.firstStartedAt,
    };
    const checked = await rail.check(facts);
    return checked && "skipped" in checked ? skipped(checked.skipped) : asResults(rail, checked);
  }

  return STOP_RAILS.filter((rail) => rail.isOn(settings) || isObserved(rail, settings)).map((rail) => ({
    rule: rail.id,
    async run(end, earlier) {
      const results = await resultsOf(rail, end, earlier);
      if (rail.isOn(settings)) return results;
      for (const result of results.filter(({ status }) => status !== "skipped")) {
        const seen = result.status === "fail" ? result.headline : undefined;
        session.record("policy.observe", { rule: result.rule, would_fire: seen !== undefined, seen });
      }
      return [];
    },
  }));
}
