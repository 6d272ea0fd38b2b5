// Follows sessions through the record until each can be attested.
import { HOUR_MS } from "../../lib/time.ts";
import type { Row } from "../../session/record.ts";
import { gateStatus } from "../decision.ts";

/** Some hosts have no event for a session's end, and any host can be killed. */
export const IDLE_HOURS = 12;

/** What a session has done since it was last attested. */
export interface SessionSummary {
  provider: string;
  session: string;
  startedAt: string;
  lastSeenAt: string;
  policyDiverged: boolean;
  /** Refusals and asks. */
  decisionsByRule: Record<string, number>;
  /** Refusals that the operator lifted. */
  lifted: number;
  gates: { pass: number; fail: number; skipped: number };
}

export type Finished = SessionSummary & { ended: "session-end" | "idle" };

/** These can trail a session's end, and do not mean that it has begun again. */
const TRAILING: readonly string[] = ["cost.turn", "cost.session_alert", "adapter.error"];

function begin({ provider, session_id, ts }: Row): SessionSummary {
  return {
    provider: String(provider),
    session: session_id,
    startedAt: ts,
    lastSeenAt: ts,
    policyDiverged: false,
    decisionsByRule: {},
    lifted: 0,
    gates: { pass: 0, fail: 0, skipped: 0 },
  };
}

export class OpenSessions {
  private readonly open: Map<string, SessionSummary>;
  private readonly finished: Finished[] = [];

  constructor(open: readonly SessionSummary[]) {
    this.open = new Map(open.map((summary) => [`${summary.provider} ${summary.session}`, summary]));
  }

  add(row: Row): void {
    const { kind, attrs, ts } = row;
    if (typeof row.session_id !== "string" || TRAILING.includes(kind)) return;
    const key = `${row.provider} ${row.session_id}`;
    const summary = this.open.get(key) ?? begin(row);
    this.open.set(key, summary);
    if (ts > summary.lastSeenAt) summary.lastSeenAt = ts;
    if (attrs.diverged) summary.policyDiverged = true;
    if (kind === "policy.deny") {
      const rule = String(attrs.rule);
      const before = Object.hasOwn(summary.decisionsByRule, rule) ? summary.decisionsByRule[rule]! : 0;
      summary.decisionsByRule[rule] = before + 1;
    } else if (kind === "policy.pass") summary.lifted++;
    else if (kind === "gate.outcome") summary.gates[gateStatus(row)]++;
    else if (kind === "session.end") {
      this.open.delete(key);
      this.finished.push({ ...summary, ended: "session-end" });
    }
  }

  settle(now: number): { finished: Finished[]; open: SessionSummary[] } {
    const isIdle = ({ lastSeenAt }: SessionSummary): boolean => !(now - Date.parse(lastSeenAt) < IDLE_HOURS * HOUR_MS);
    const all = [...this.open.values()];
    return {
      finished: [...this.finished, ...all.filter(isIdle).map((summary): Finished => ({ ...summary, ended: "idle" }))],
      open: all.filter((summary) => !isIdle(summary)),
    };
  }
}
