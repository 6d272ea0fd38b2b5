// Sorts one project's rows into sessions and their turns.
import { asCount, asText, isObject } from "../../lib/json.ts";
import { type Attributes, type ChangedFile, filesIn, type Row } from "../../session/record.ts";
import { gateStatus, isGateRule } from "../decision.ts";
import { addSpend, type Cost, noCost } from "./spend.ts";

/** `open` and `unknown` are the two that may still need the user. */
export type Settlement = "open" | "unknown" | "allowed" | "approved" | "ran" | "safe-route";

const SETTLEMENTS: readonly unknown[] = ["unknown", "approved", "ran", "safe-route"];
const MAX_UNSETTLED = 100;

export interface LoggedRefusal {
  time: string;
  verdict: string;
  rule: string;
  call: string;
  reason: string;
  settled: Settlement;
  id?: string;
  /** Its place among the project's refusals, if a pass can lift it. */
  place?: number;
}

/** What the checks came to at one stop. */
export interface Stop {
  outcome?: string;
  summary?: string;
  reason?: string;
  tests?: string;
  sentBack: boolean;
  /** Each gate that newly failed, with its tests. */
  failing?: string[];
  /** What rails, rules and the task still objected to. */
  unmet?: string[];
}

export interface LoggedTurn {
  number: number;
  from: string;
  to: string;
  prompted: boolean;
  /** Its start was recorded, which older versions did not do. */
  begun: boolean;
  point?: string;
  /** The last stop that had anything to say. */
  stop?: Stop;
  interrupted: boolean;
  sendBacks: number;
  /** At any of its stops. */
  changedChecks?: string;
  hasGates?: boolean;
  fileCount?: number;
  files?: ChangedFile[];
  refusals?: LoggedRefusal[];
  cost?: Cost;
}

/** Something that happened any number of times in a session. `time` and `turn` are of the last. */
export interface Incident {
  kind: "secret" | "fault";
  text: string;
  call?: string;
  time: string;
  turn?: number;
}

export interface LoggedSession {
  session: string;
  host: string;
  from: string;
  to: string;
  ended: boolean;
  branch?: string;
  task?: string;
  taskTitle?: string;
  turns: LoggedTurn[];
  cost: Cost;
  incidents?: Map<string, Incident>;
  unsettled: LoggedRefusal[];
  /** The stop whose rows are being read. */
  stopping?: Stop;
}

export interface TaskWait {
  task: string;
  text: string;
  time: string;
  session: LoggedSession;
}

function openTurn(session: LoggedSession, time: string, prompted: boolean): LoggedTurn {
  const { turns } = session;
  const last = turns.at(-1);
  // A host that may fire no prompt hook has its first turn begun twice.
  const isBlank = last && !last.prompted && !last.stop && !last.refusals;
  if (isBlank) turns.pop();
  const number = last ? last.number + Number(!isBlank) : 0;
  const turn = { number, from: time, to: time, prompted, begun: false, interrupted: false, sendBacks: 0 };
  turns.push(turn);
  session.stopping = undefined;
  return turn;
}

function currentTurn(session: LoggedSession, time: string): LoggedTurn {
  const turn = session.turns.at(-1) ?? openTurn(session, time, false);
  turn.number ||= 1;
  if (time > turn.to) turn.to = time;
  return turn;
}

function nameSession(session: LoggedSession, { branch, task, task_title }: Attributes): void {
  session.branch = asText(branch) ?? session.branch;
  if (typeof task === "string") Object.assign(session, { task, taskTitle: asText(task_title) });
}

function startTurn(session: LoggedSession, { ts, attrs }: Row): void {
  const last = session.turns.at(-1);
  const turn = last?.prompted && !last.begun && !last.stop ? last : openTurn(session, ts, false);
  turn.number ||= asCount(attrs.turn) || 1;
  turn.begun = true;
  turn.point = asText(attrs.undo_point);
  nameSession(session, attrs);
}

/** An agent that is woken after its turn has ended stops again, and that must not hide how the turn came out. */
function startStop(session: LoggedSession, turn: LoggedTurn): Stop {
  const stop = session.stopping = { sentBack: false };
  if (!turn.stop || turn.stop.sentBack) turn.stop = stop;
  return stop;
}

function noteSendBack(turn: LoggedTurn, stop: Stop): void {
  if (!stop.sentBack) turn.sendBacks++;
  stop.sentBack = true;
  turn.stop = stop;
}

const WORSE = ["passed", "unchecked", "failed"];

function addCheck(turn: LoggedTurn, stop: Stop, row: Row): void {
  const { rule, gate, seen, tests, sent_back, advisory, changed_checks, outcome, failing } = row.attrs;
  const status = gateStatus(row);
  if (sent_back) noteSendBack(turn, stop);
  if (changed_checks || rule === "checks-changed") turn.changedChecks = asText(changed_checks ?? tests ?? seen);
  if (isGateRule(rule) && (rule !== "docs" || outcome !== undefined)) {
    if (status === "fail" && !advisory && rule !== "checks-changed") {
      (stop.failing ??= []).push([seen ?? `the ${gate} gate failed`, failing].filter(Boolean).join(": "));
    }
    // The stop's own outcome follows, except in older records.
    const own = status === "pass" ? "passed" : status === "fail" ? "failed" : "unchecked";
    if (WORSE.indexOf(own) <= WORSE.indexOf(stop.outcome ?? "") || rule === "docs") return;
    Object.assign(stop, { outcome: own, reason: asText(seen) });
    turn.stop = stop;
  } else if (status === "fail" && (advisory === undefined ? turn.sendBacks > 0 : !advisory)) {
    (stop.unmet ??= []).push(String(seen ?? gate));
    turn.stop = stop;
  }
}

export class SessionLog {
  readonly sessions = new Map<string, LoggedSession>();
  refusals = 0;
  /** Both as of the project's last stop. */
  hasGates = false;
  taskWait?: TaskWait;

  add(row: Row): void {
    const { kind, ts, attrs } = row;
    const session = this.sessionOf(row);
    switch (kind) {
      case "session.start":
      case "session.end":
        session.ended = kind === "session.end";
        return;
      case "prompt.submit":
        if (attrs.automatic) return;
        session.ended = false;
        if (session.turns.length > 0) session.turns.at(-1)!.number ||= 1;
        return void openTurn(session, ts, true);
      case "turn.start":
        return startTurn(session, row);
      case "generation.end": {
        const turn = currentTurn(session, ts);
        turn.interrupted = attrs.completed === false;
        return void (turn.interrupted || attrs.waiting || startStop(session, turn));
      }
      case "gate.outcome":
      case "turn.outcome":
      case "turn.end":
        return this.addToStop(session, row);
      case "policy.deny":
        return this.addRefusal(session, row);
      case "policy.pass":
        return this.settle(session, "allowed", ({ rule, call }) => {
          const again = String(attrs.command);
          return rule === attrs.rule && (call.startsWith(`${again} `) || `${again} `.startsWith(`${call} `));
        });
      case "policy.settled":
        if (!SETTLEMENTS.includes(attrs.how)) return;
        return this.settle(session, attrs.how as Settlement, ({ id }) => id === attrs.refusal);
      case "secret.exposed":
      case "adapter.error": {
        const text = String(attrs.seen ?? attrs.message);
        const turn = session.turns.length > 0 ? session.turns.at(-1)!.number || 1 : undefined;
        const incident = { text, call: asText(attrs.command), time: ts, turn };
        (session.incidents ??= new Map()).set(text, {
          kind: kind === "adapter.error" ? "fault" : "secret",
          ...incident,
        });
        return;
      }
      case "cost.turn": {
        if (!row.gen_ai || !isObject(row.gen_ai)) return;
        const turn = session.turns.at(-1);
        addSpend(session.cost, row.gen_ai);
        if (turn) addSpend(turn.cost ??= noCost(), row.gen_ai);
      }
    }
  }

  private sessionOf({ provider, session_id, ts }: Row): LoggedSession {
    const key = `${provider} ${session_id}`;
    let session = this.sessions.get(key);
    if (!session) {
      const names = { session: String(session_id ?? "unknown"), host: String(provider) };
      session = { ...names, from: ts, to: ts, ended: false, turns: [], cost: noCost(), unsettled: [] };
      this.sessions.set(key, session);
    }
    if (ts > session.to) session.to = ts;
    return session;
  }

  private addToStop(session: LoggedSession, row: Row): void {
    const { kind, attrs, ts } = row;
    const turn = currentTurn(session, ts);
    const stop = session.stopping ?? startStop(session, turn);
    if (kind === "gate.outcome") return addCheck(turn, stop, row);
    if (attrs.sent_back) noteSendBack(turn, stop);
    if (kind === "turn.outcome") {
      const [outcome, summary, reason, tests] = [attrs.outcome, attrs.summary, attrs.reason, attrs.tests].map(asText);
      turn.stop = Object.assign(stop, { outcome, summary, reason, tests });
      return;
    }
    nameSession(session, attrs);
    this.hasGates = turn.hasGates = attrs.has_gates === true;
    if (attrs.file_count || turn.stop === stop) {
      turn.fileCount = typeof attrs.file_count === "number" ? attrs.file_count : undefined;
      turn.files = attrs.file_count ? filesIn(attrs) : undefined;
    }
    const text = asText(attrs.task_waits);
    this.taskWait = text === undefined ? undefined : { task: String(attrs.task), text, time: ts, session };
  }

  private addRefusal(session: LoggedSession, { ts, attrs }: Row): void {
    const id = asText(attrs.refusal);
    const refusal: LoggedRefusal = {
      time: ts,
      verdict: attrs.permission === "ask" ? "ask" : "deny",
      rule: String(attrs.rule ?? "unknown"),
      call: String(attrs.command ?? attrs.tool_name ?? ""),
      reason: String(attrs.seen ?? ""),
      // With no id, nothing watched for what came of it.
      settled: id ? "open" : "unknown",
      id,
      place: attrs.call ? this.refusals : undefined,
    };
    this.refusals++;
    (currentTurn(session, ts).refusals ??= []).push(refusal);
    if (session.unsettled.push(refusal) > MAX_UNSETTLED) session.unsettled.shift();
  }

  private settle(session: LoggedSession, how: Settlement, matches: (refusal: LoggedRefusal) => boolean): void {
    for (const refusal of session.unsettled.filter(matches)) refusal.settled = how;
    session.unsettled = session.unsettled.filter((refusal) => !matches(refusal));
  }
}
