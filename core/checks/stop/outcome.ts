// The one outcome of a stop, and how the user is told of it.
import { counted, listed, printable, shortHash } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import { remember } from "../../session/state.ts";
import type { Finding } from "../findings/types.ts";
import { describeFinding } from "../follow-up.ts";
import { type CheckChange, type GateReport, type Outcome, OUTCOMES } from "../result.ts";
import { stillFail } from "../settle.ts";

const MAX_FILES = 200;
const MAX_SHOWN = 5;
const MAX_TOLD = 500;

/** Published by `tlc gate status --json`: add fields, but never rename or retype one. */
export interface StopReport {
  outcome: Outcome;
  /** One line, as the user got it. */
  summary: string;
  /** The agent's reason for `blocked`, or ours for `unchecked`. */
  reason: string | null;
  /** The agent was sent back, so its turn goes on. */
  sentBack: boolean;
  time: string;
  host: string;
  session: string;
  /** From the project root. A file in another worktree is given whole. */
  files: string[];
  gates: GateReport[];
  /** What newly fails, or else what failed before. */
  findings: Finding[];
}

/** `told` names the known failures that the user has had in full. */
export function lastStopOf(session: Session): StateStore<{ report?: StopReport; told: string[] }> {
  return session.ofText(session.repositoryWide("last-stop", () => ({ told: [] as string[] })));
}

function seconds(gates: readonly GateReport[]): string {
  const total = gates.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000;
  return total === 0 ? "" : ` (${total < 10 ? Math.max(total, 0.1).toFixed(1) : Math.round(total)} s)`;
}

/** "297 tests and lint pass" */
function whatPasses(gates: readonly GateReport[]): string {
  const tests = gates.filter(({ kind }) => kind === "test");
  const count = tests.every((gate) => gate.tests) ? tests.reduce((sum, gate) => sum + gate.tests!, 0) : 0;
  const others = new Set(gates.map(({ kind }) => kind).filter((kind) => kind !== "test"));
  const parts = [...tests.length > 0 ? [count ? counted(count, "test") : "tests"] : [], ...others];
  const isOne = parts.length === 1 && (count === 1 || parts[0] === "lint" || parts[0] === "ui");
  return `${[parts.slice(0, -1).join(", "), parts.at(-1)].filter(Boolean).join(" and ")} ${isOne ? "passes" : "pass"}`;
}

function clauseFor(
  outcome: Outcome,
  gates: readonly GateReport[],
  reason: string | null,
  sendBacks: number | undefined,
): string {
  const known = gates.reduce((sum, gate) => sum + gate.known.length + (gate.moreKnown ?? 0), 0);
  switch (outcome) {
    case "passed":
      return whatPasses(gates) + seconds(gates);
    case "known-failures":
      return `nothing new fails; ${known > 0 ? counted(known, "known failure") : "the checks failed before too"}${
        seconds(gates)
      }`;
    case "checks-changed":
      return `the checks were changed, so their pass is not proof${
        sendBacks === undefined ? ". The agent was sent back" : ""
      }`;
    case "failed":
      return sendBacks === undefined ? "the checks fail" : stillFail(sendBacks);
    case "blocked":
      return `the agent is blocked, and the checks fail. Its reason: ${reason}`;
    case "unchecked":
      return `unchecked: ${reason}`;
  }
}

export interface StopFacts {
  /** Absent when what changed cannot be known. */
  files?: string[];
  gates: GateReport[];
  blocked?: string;
  /** How often the agent was sent back before it was let go. Absent if it is being sent back now. */
  sendBacks?: number;
  /** Why no gate ran. */
  excuse?: string;
}

export function reportOf(session: Session, { files, gates, blocked, sendBacks, excuse }: StopFacts): StopReport {
  const worst = OUTCOMES.findLast((outcome) => gates.some((gate) => gate.outcome === outcome)) ?? "unchecked";
  const outcome = blocked === undefined ? worst : "blocked";
  const unchecked = gates.find((gate) => gate.outcome === "unchecked");
  const why = unchecked ? `the ${unchecked.gate} gate does not count, because ${unchecked.reason}` : excuse;
  const reason = (outcome === "unchecked" ? why : blocked) ?? null;
  const changed = files ? `${counted(files.length, "file")} changed; ` : "";
  const fresh = gates.flatMap(({ findings }) => findings);
  return {
    outcome,
    summary: printable(changed + clauseFor(outcome, gates, reason, sendBacks)),
    reason,
    sentBack: sendBacks === undefined,
    time: new Date(session.now()).toISOString(),
    host: session.host.name,
    session: session.key,
    files: files?.slice(0, MAX_FILES) ?? [],
    gates,
    findings: fresh.length > 0 ? fresh : gates.flatMap(({ known }) => known),
  };
}

function some(lines: readonly string[]): string[] {
  const more = lines.length - MAX_SHOWN;
  return [...lines.slice(0, MAX_SHOWN), ...more > 0 ? [`and ${more} more: \`tlc gate status\` lists them`] : []];
}

function describeChange({ what, before, after }: CheckChange): string {
  const shown = (mark: string, lines: readonly string[]): string[] =>
    lines.slice(0, 3).map((line) => `    ${mark} ${excerpt(line.trim(), 160)}`);
  return [printable(what), ...shown("-", before), ...shown("+", after)].join("\n");
}

/** The lines that follow the summary. `isNews` says which known failures are given in full, and `limit` cuts each list. */
export function detailsOf(
  { gates, outcome, reason }: StopReport,
  isNews: (finding: Finding) => boolean = () => true,
  limit = some,
): string[] {
  return [
    ...limit(
      gates.flatMap(({ findings, outcome, reason }) =>
        findings.length === 0 && outcome === "failed" && reason ? reason : findings.map(describeFinding)
      ),
    ),
    ...limit([...new Set(gates.flatMap(({ changedChecks }) => changedChecks.map(describeChange)))]),
    ...limit(
      gates.flatMap(({ known }) =>
        known.filter(isNews).map((finding) => `failed before too: ${describeFinding(finding)}`)
      ),
    ),
    ...limit(
      gates.flatMap(({ flaky }) =>
        flaky.map((finding) => `flaky, it failed and then passed: ${describeFinding(finding)}`)
      ),
    ),
    ...gates.filter((gate) =>
      gate.outcome === "unchecked" && !(outcome === "unchecked" && reason?.endsWith(gate.reason!))
    )
      .map((gate) => printable(`the ${gate.gate} gate does not count, because ${gate.reason}`)),
  ].map((line) => `  ${line}`);
}

/** The names of the tests or rules that the outcome is about. */
export function namesIn({ findings, gates }: Pick<StopReport, "findings" | "gates">): string[] {
  const changed = gates.flatMap(({ changedChecks }) => changedChecks.map(({ test, file }) => test ?? file));
  return [...new Set([...changed, ...findings.map(({ name, file }) => name ?? file)])].filter((name) =>
    name !== undefined
  ).map((name) => excerpt(name, 120));
}

/** Keeps and records the report, and returns what the user is told. */
export function publish(session: Session, report: StopReport): string {
  const { outcome, summary, sentBack, files } = report;
  session.record("turn.outcome", {
    outcome,
    summary,
    reason: report.reason ?? undefined,
    sent_back: sentBack,
    file_count: files.length,
    tests: listed(namesIn(report)) || undefined,
  });
  const keyOf = ({ name, file, message }: Finding): string => shortHash(JSON.stringify([file, name ?? message]));
  const told = session.attempt("save the outcome", () =>
    lastStopOf(session).update((last) => {
      const before = last.told;
      const heard = sentBack ? [] : report.gates.flatMap(({ known, findings }) => [...known, ...findings]).map(keyOf);
      Object.assign(last, { report, told: remember(before, heard, MAX_TOLD) });
      return before;
    })) ?? [];
  return [summary, ...detailsOf(report, (finding) => !told.includes(keyOf(finding)))].join("\n");
}
