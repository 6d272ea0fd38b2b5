// Counts that are derived from the rows, one row at a time. Nothing is counted as hooks run, so none can be lost.
import { asCount, asText, isObject } from "../../lib/json.ts";
import { compareText } from "../../lib/text.ts";
import { localDay } from "../../lib/time.ts";
import type { Row } from "../../session/record.ts";
import { remember } from "../../session/state.ts";
import { gateStatus } from "../decision.ts";
import { addSpend, type Cost, noCost } from "./spend.ts";

const MAX_NAMES = 1000;
const LATEST_SESSIONS = 20;

export interface RuleCount {
  rule: string;
  denied: number;
  asked: number;
  /** Let through by `tlc allow`. */
  lifted: number;
}

/** `runs` and `ms` leave out a verdict that was reused, which `passed` and `failed` include. */
export interface GateCount {
  gate: string;
  runs: number;
  reused: number;
  passed: number;
  failed: number;
  skipped: number;
  sentBack: number;
  ms: number;
}

/** How turns ended. `tests` are those that the latest such turn named. */
export interface OutcomeCount {
  outcome: string;
  turns: number;
  tests: string | null;
}

export interface SessionBrief {
  session: string;
  host: string;
  from: string;
  to: string;
  prompts: number;
  refusals: number;
  cost: Cost;
}

const noTotals = () => ({
  records: 0,
  prompts: 0,
  turns: 0,
  /** Denials and asks together. */
  refusals: 0,
  asks: 0,
  injectedBytes: 0,
  compactions: 0,
  subagents: 0,
  toolFailures: 0,
  faults: 0,
});

export interface Report extends ReturnType<typeof noTotals> {
  from: string | null;
  to: string | null;
  sessions: number;
  refusalsByRule: RuleCount[];
  gates: GateCount[];
  outcomes: OutcomeCount[];
  cost: Cost;
  /** `sources` say where its prices came from. */
  costByModel: (Cost & { model: string; sources: string[] })[];
  costByDay: (Cost & { day: string; model: string })[];
  latestSessions: SessionBrief[];
}

function entry<Value>(map: Map<string, Value>, key: string, make: (key: string) => Value): Value {
  return map.get(key) ?? map.set(key, make(key)).get(key)!;
}

/** Names come from the record, so their number has to be capped. */
function named<Value>(map: Map<string, Value>, name: unknown, make: (key: string) => Value): Value {
  const key = String(name ?? "unknown");
  return entry(map, map.size < MAX_NAMES || map.has(key) ? key : "(others)", make);
}

export class ReportTally {
  private readonly totals = noTotals();
  private readonly cost = noCost();
  private readonly rules = new Map<string, RuleCount>();
  private readonly gates = new Map<string, GateCount>();
  private readonly outcomes = new Map<string, OutcomeCount>();
  private readonly models = new Map<string, Report["costByModel"][number]>();
  private readonly days = new Map<string, Report["costByDay"][number]>();
  private readonly sessions = new Map<string, SessionBrief>();

  add(row: Row): void {
    const { kind, attrs } = row;
    const { totals } = this;
    const session = this.sessionOf(row);
    totals.records++;
    if (kind === "prompt.submit" && !attrs.automatic) {
      totals.prompts++;
      session.prompts++;
    } else if (kind === "policy.deny") {
      const asked = attrs.permission === "ask";
      this.rule(attrs.rule)[asked ? "asked" : "denied"]++;
      totals.refusals++;
      totals.asks += Number(asked);
      session.refusals++;
    } else if (kind === "policy.pass") this.rule(attrs.rule).lifted++;
    else if (kind === "gate.outcome") this.addGate(row);
    else if (kind === "turn.outcome") this.addOutcome(row);
    else if (kind === "cost.turn") this.addCost(row, session);
    else if (kind === "context.inject") totals.injectedBytes += asCount(attrs.bytes);
    else if (kind === "generation.end") totals.turns++;
    else if (kind === "compact") totals.compactions++;
    else if (kind === "subagent.start") totals.subagents++;
    else if (kind === "tool.fail") totals.toolFailures++;
    else if (kind === "adapter.error") totals.faults++;
  }

  report(): Report {
    const sessions = [...this.sessions.values()].sort((a, b) => a.to < b.to ? 1 : -1);
    return {
      from: sessions.reduce<string | null>((first, { from }) => first === null || from < first ? from : first, null),
      to: sessions[0]?.to ?? null,
      sessions: sessions.length,
      ...this.totals,
      refusalsByRule: [...this.rules.values()].sort((a, b) => b.denied + b.asked - a.denied - a.asked),
      gates: [...this.gates.values()].sort((a, b) => b.ms - a.ms),
      outcomes: [...this.outcomes.values()].sort((a, b) => b.turns - a.turns),
      cost: this.cost,
      costByModel: [...this.models.values()].sort((a, b) => b.known_cost_usd - a.known_cost_usd),
      costByDay: [...this.days.values()].sort((a, b) => compareText(a.day, b.day)),
      latestSessions: sessions.slice(0, LATEST_SESSIONS),
    };
  }

  private sessionOf({ provider, session_id, ts }: Row): SessionBrief {
    const brief = entry(this.sessions, `${provider} ${session_id}`, () => ({
      session: String(session_id ?? "unknown"),
      host: String(provider),
      from: ts,
      to: ts,
      prompts: 0,
      refusals: 0,
      cost: noCost(),
    }));
    if (ts < brief.from) brief.from = ts;
    if (ts > brief.to) brief.to = ts;
    return brief;
  }

  private rule(name: unknown): RuleCount {
    return named(this.rules, name, (rule) => ({ rule, denied: 0, asked: 0, lifted: 0 }));
  }

  private addGate(row: Row): void {
    const { gate, reused, sent_back, duration_ms } = row.attrs;
    const count = named(
      this.gates,
      gate,
      (gate) => ({ gate, runs: 0, reused: 0, passed: 0, failed: 0, skipped: 0, sentBack: 0, ms: 0 }),
    );
    const status = gateStatus(row);
    if (status === "skipped") return void count.skipped++;
    count[status === "pass" ? "passed" : "failed"]++;
    count[reused ? "reused" : "runs"]++;
    if (!reused) count.ms += asCount(duration_ms);
    if (sent_back) count.sentBack++;
  }

  private addOutcome({ attrs }: Row): void {
    if (attrs.sent_back) return;
    const count = named(this.outcomes, attrs.outcome, (outcome) => ({ outcome, turns: 0, tests: null }));
    count.turns++;
    count.tests = asText(attrs.tests) ?? count.tests;
  }

  private addCost({ ts, model: name, gen_ai }: Row, session: SessionBrief): void {
    if (!gen_ai || !isObject(gen_ai)) return;
    const byModel = named(this.models, name, (model) => ({ model, ...noCost(), sources: [] }));
    const source = typeof gen_ai.cost_usd === "number" ? asText(gen_ai.cost_source) : undefined;
    if (source) byModel.sources = remember(byModel.sources, [source], MAX_NAMES);
    const [day, model] = [localDay(ts), byModel.model];
    const byDay = entry(this.days, `${day} ${model}`, () => ({ day, model, ...noCost() }));
    for (const cost of [this.cost, session.cost, byModel, byDay]) addSpend(cost, gen_ai);
  }
}
