// A past call, put to the floor and the tool rails.
import { gatesOf, isSwitchedOn } from "../../config/gates.ts";
import { workLoss } from "../../floor/rules/work-loss/rule.ts";
import type { Policy } from "../../policy/policy.ts";
import { STOP_RAILS } from "../../rails/stop-rails.ts";
import { TOOL_RAILS } from "../../rails/tool-rails.ts";
import type { HookEvent } from "../../session/event.ts";
import type { AgentHost, SessionPorts } from "../../session/ports.ts";
import { Session } from "../../session/session.ts";
import { type Objection, strictest } from "../../session/verdict.ts";
import type { World } from "../../session/world.ts";
import { analyze } from "../../shell/analyze.ts";
import { type EvaluatePorts, objectionsTo, verdictOn } from "../evaluate.ts";
import { type Asked, PASTS, pastWorld, type Scene } from "./pasts.ts";

/** What a verdict would need, and is gone. */
export type Lost = "git" | "files" | "session";

export type PastVerdict =
  | Pick<Objection, "rule" | "verdict" | "seen">
  | { rule: string; verdict: "depends"; lost: Lost };

export interface PastCall extends Scene {
  event: HookEvent<"tool-before">;
  policy: Policy;
  host: AgentHost;
  /** When the call was made, in milliseconds since the epoch. */
  at: number;
  /** Told of a rail that asked for the session's memory, and got none. */
  onForgotten(rail: string): void;
}

/** The objections that stand in one past. Those that no past could settle go into `doubts`. */
async function objectionsIn(
  world: World,
  asked: Asked,
  given: PastCall,
  doubts: Map<string, Lost>,
): Promise<Objection[]> {
  const { event, host, cwd, at } = given;
  let forgot = false;
  function forgotten<Value>(value: Value): Value {
    forgot = true;
    return value;
  }
  const ports: SessionPorts = {
    world,
    now: () => at,
    head: () => forgotten(undefined),
    store(name, empty) {
      // These two only choose which rails are asked, and `beyondReplay` names those that wait on them.
      const read = name === "writes" || name === `sessions/${session.key}` ? empty : () => forgotten(empty());
      return { read, update: (change) => change(read()) };
    },
    stamp: () => ({ read: () => forgotten(0), set() {} }),
    repositoryStore: (name, empty) => ports.store(name, empty),
    at: () => ports,
    append() {},
  };
  const session: Session = new Session(event, host, cwd, ports);

  const analysis = await analyze(event.call.action, cwd, world);
  const standing: Objection[] = [];
  asked.unsaved = false;
  for await (const { by, objections } of objectionsTo(session, portsOf(given), event.call, analysis)) {
    if (asked.unsaved) doubts.set(by === "floor" ? workLoss.id : by, "git");
    if (forgot) {
      given.onForgotten(by);
      for (const { rule } of objections) doubts.set(rule, "session");
    } else standing.push(...objections);
    forgot = asked.unsaved = false;
  }
  return standing;
}

function portsOf({ policy }: PastCall): EvaluatePorts {
  return { policy: () => Promise.resolve(policy), workTree: () => Promise.resolve(undefined) };
}

/** Undefined when nothing would have objected, whatever the machine looked like. */
export async function pastVerdict(given: PastCall): Promise<PastVerdict | undefined> {
  const asked = { anything: false, unsaved: false, tracking: false };
  const doubts = new Map<string, Lost>();
  const outcomes: Objection[][] = [];
  for (const past of PASTS) {
    outcomes.push(await objectionsIn(pastWorld(past, given, asked), asked, given, doubts));
    if (!asked.anything) break;
  }
  const inEveryPast = outcomes[0]!.filter(({ rule, verdict }) =>
    outcomes.every((found) => found.some((other) => other.rule === rule && other.verdict === verdict))
  );
  const certain = await verdictOn(inEveryPast, given.event.canAsk, portsOf(given));
  if (certain) return certain;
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
