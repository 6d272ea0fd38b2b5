// A past call, put to the floor and the tool rails.
import { gatesOf, isSwitchedOn } from "../../config/gates.ts";
import { checkFloor } from "../../floor/floor.ts";
import { workLoss } from "../../floor/rules/work-loss.ts";
import { unjudged } from "../../floor/unjudged.ts";
import { messageOf } from "../../lib/text.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Memory } from "../../rails/rail.ts";
import { STOP_RAILS } from "../../rails/stop-rails.ts";
import { tagsOf } from "../../rails/tags.ts";
import type { CallFacts } from "../../rails/tool-rail.ts";
import { TOOL_RAILS } from "../../rails/tool-rails.ts";
import { fitObjection } from "../../session/capabilities.ts";
import type { HookEvent } from "../../session/event.ts";
import { type Objection, strictest } from "../../session/verdict.ts";
import type { World } from "../../session/world.ts";
import { analyze, commandReader } from "../../shell/analyze.ts";
import { type Asked, PASTS, pastWorld, type Scene } from "./pasts.ts";

/** What a verdict would need, and is gone. */
export type Lost = "git" | "files" | "session";

export type Ruling =
  | Pick<Objection, "rule" | "verdict" | "seen">
  | { rule: string; verdict: "depends"; lost: Lost };

export interface Case extends Scene {
  event: HookEvent<"tool-before">;
  policy: Policy;
  host: string;
  /** When the call was made, in milliseconds since the epoch. */
  at: number;
  /** Told of a rail that asked for the session's memory, and got none. */
  onForgotten(rail: string): void;
}

/** The objections that stand in one past. Those that no past could settle go into `doubts`. */
async function objectionsIn(world: World, asked: Asked, given: Case, doubts: Map<string, Lost>): Promise<Objection[]> {
  const { event: { call, caller = {}, session }, policy: { config, rules, watches }, cwd, host, at } = given;
  const analysis = await analyze(call.action, cwd, world);
  asked.unsaved = false;
  const objections = checkFloor(analysis, world, { config });
  if (asked.unsaved) doubts.set(workLoss.id, "git");
  const tags = tagsOf(call, analysis, caller);
  if (!watches.before.some((tag) => tags.has(tag))) return objections;

  let forgot = false;
  const forgotten = <Value>(value: Value): Value => (forgot = true, value);
  const memory = <Document extends object>(_name: string, empty: () => Document): Memory<Document> =>
    forgotten({ read: empty, update: (change) => change(empty()) });
  const facts: CallFacts = {
    ...{ config, rules, root: world.places.projects[0]!, world, now: at, host, session, call, cwd, analysis, caller },
    commandReader: () => commandReader(world),
    own: memory,
    shared: memory,
    turnStartedAt: () => forgotten(at),
    head: () => forgotten(undefined),
    tree: () => Promise.resolve(forgotten(undefined)),
    warn() {},
  };
  for (const rail of TOOL_RAILS) {
    if (!rail.isOn(facts) || !rail.watches(facts).some((tag) => tags.has(tag))) continue;
    forgot = asked.unsaved = false;
    try {
      const found = (await rail.check(facts)).map((objection) => ({ ...objection, rule: objection.rule ?? rail.id }));
      if (forgot) {
        given.onForgotten(rail.id);
        for (const { rule } of found) doubts.set(rule, "session");
      } else objections.push(...found);
      if (asked.unsaved) doubts.set(rail.id, "git");
    } catch (error) {
      objections.push(unjudged(`${rail.id} could not be decided (${messageOf(error)})`));
    }
  }
  return objections;
}

/** Undefined when nothing would have objected, whatever the machine looked like. */
export async function judgePast(given: Case): Promise<Ruling | undefined> {
  const asked = { anything: false, unsaved: false, tracking: false };
  const doubts = new Map<string, Lost>();
  const outcomes: Objection[][] = [];
  for (const past of PASTS) {
    outcomes.push(await objectionsIn(pastWorld(past, given, asked), asked, given, doubts));
    if (!asked.anything) break;
  }
  const certain = strictest(
    outcomes[0]!.filter(({ rule, verdict }) =>
      outcomes.every((found) => found.some((other) => other.rule === rule && other.verdict === verdict))
    ),
  );
  if (certain) return fitObjection(certain, given.event.canAsk && given.policy.config.floor.onAsk !== "deny");
  const rule = strictest(outcomes.flat())?.rule ?? doubts.keys().next().value;
  if (rule === undefined) return undefined;
  return { rule, verdict: "depends", lost: doubts.get(rule) ?? (asked.tracking ? "git" : "files") };
}

/** What is switched on and cannot be replayed: it judges whole turns, or waits on what a live session has seen. */
export function beyondReplay(policy: Policy): string[] {
  if (policy.floorOnly) return [];
  const { config } = policy;
  const waiting = TOOL_RAILS.filter((rail) =>
    rail.isOn(policy) && rail.watches(policy).some((tag) => tag === "contested" || tag.startsWith("flag:"))
  );
  return [
    ...[...waiting, ...STOP_RAILS.filter((rail) => rail.isOn(policy))].map(({ id }) => id),
    ...gatesOf(config).some((gate) => isSwitchedOn(gate, config)) ? ["gates"] : [],
    ...config.evidence.enabled ? ["evidence"] : [],
  ];
}
