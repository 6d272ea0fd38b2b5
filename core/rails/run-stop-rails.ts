// The one loop over the stop rails.
import type { CheckResult } from "../checks/result.ts";
import type { StopRail, TurnFacts } from "./stop-rail.ts";
import { STOP_RAILS } from "./stop-rails.ts";
import { isObserved } from "./turn/observe.ts";
import { startsFromIncoming, withoutIncoming } from "../undo/incoming.ts";
import { modifiedAt } from "../../platform/os/files.ts";
import { linesBackwards } from "../../platform/records/records.ts";
import { noteDeclarations } from "../../hooks/steps/declare.ts";
import { railContext } from "../../hooks/steps/surroundings.ts";
import type { Stop, StopCheck } from "../checks/turn-end.ts";

const UNKNOWN_CHANGES = "without a git snapshot, tlc cannot tell what a turn changed";

/** Notes what the agent declared in this turn, and returns the share of its context window in use. */
async function readConversation({ hook }: Stop): Promise<number | undefined> {
  const { transcript, reply, contextWindow } = hook.event;
  const reader = transcript === undefined ? undefined : (await hook.provider.transcript?.())?.transcript.readTurn;
  const turn = reader && hook.attempt("read the transcript", () => reader(linesBackwards(transcript!)));
  const messages = turn?.messages ?? hook.event.messages ?? [];
  const all = reply === undefined || messages.at(-1)?.trim() === reply.trim() ? messages : [...messages, reply];
  hook.attempt("note what the agent declared", () => noteDeclarations(hook, all));
  return turn?.contextTokens && contextWindow ? turn.contextTokens / contextWindow : undefined;
}

async function textsBefore({ turn, work, incoming }: Stop, paths: readonly string[]): Promise<Map<string, string>> {
  if (!turn.baseline) return work!.readCommitted(paths);
  const arrived = paths.filter((path) => incoming && startsFromIncoming(path, incoming));
  return new Map([...await work!.read(turn.baseline, paths), ...work!.readCommitted(arrived, incoming?.commit)]);
}

async function factsOf(stop: Stop): Promise<TurnFacts> {
  const { hook, turn, work, tree = "", changes = [], incoming, results } = stop;
  const contextUsed = await readConversation(stop);
  return {
    ...await railContext(hook),
    changes: incoming ? withoutIncoming(changes, incoming) : changes,
    results,
    before: (paths) => textsBefore(stop, paths),
    after: (paths) => work!.read(tree, paths),
    files: () => Promise.resolve(work!.files()),
    modifiedAt,
    sendBacks: turn.sendBacks,
    acted: turn.acted,
    contextUsed,
    sessionStartedAt: turn.firstStartedAt,
  };
}

async function resultsOf(rail: StopRail, stop: Stop, facts: TurnFacts): Promise<CheckResult[]> {
  const { id, category, leavesNoGap } = rail;
  if (rail.readsChanges && stop.changes === undefined) {
    stop.hook.warn(`the ${id} rail is not running: ${UNKNOWN_CHANGES}.`);
    return [{ rule: id, check: id, status: "skipped", reason: UNKNOWN_CHANGES }];
  }
  const breaches = await rail.check(facts);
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

const gathered = new WeakMap<Stop, Promise<TurnFacts>>();

function checkFor(rail: StopRail): StopCheck {
  return {
    rule: rail.id,
    isOn: (settings) => rail.isOn(settings) || isObserved(rail, settings),
    async run(stop) {
      if (!gathered.has(stop)) gathered.set(stop, factsOf(stop));
      const facts = await gathered.get(stop)!;
      const results = await resultsOf(rail, stop, facts);
      if (rail.isOn(facts)) return results;
      for (const result of results.filter(({ status }) => status !== "skipped")) {
        const seen = result.status === "fail" ? result.headline : undefined;
        stop.hook.record("policy.observe", { rule: result.rule, would_fire: seen !== undefined, seen });
      }
      return [];
    },
  };
}

export const rails: readonly StopCheck[] = STOP_RAILS.map(checkFor);
