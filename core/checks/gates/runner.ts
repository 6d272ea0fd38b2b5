// Runs gates, for the stop and for `tlc gate run` alike.
import { commandText, directoryOf, type Gate, type GateCommand } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { redact } from "../../secrets/redact.ts";
import type { Session } from "../../session/session.ts";
import { captureTree, type WorkTree } from "../../undo/work-tree.ts";
import { describeFinding } from "../follow-up.ts";
import { gateKey, saveProofs } from "../proofs.ts";
import type { CheckResult } from "../result.ts";
import { keepVerdict, ledgerOf, reusableVerdict, verdictKey } from "./ledger.ts";
import { resultOf, skipped, UNTRUSTED } from "./result.ts";
import type { GateJob } from "./select.ts";
import { type GateRun, type GateVerdict, verdictOf, whyUnrunnable } from "./verdict.ts";

export interface GatePorts {
  /** One gate at a time in a checkout. Gives the holder's name if the lock stays taken. */
  lockGates(holder: string, seconds: number): Promise<{ close(): void } | string>;
  runGate(command: GateCommand, cwd: string, seconds: number): Promise<GateRun>;
  /**
   * Runs a command in a scratch copy of a snapshot, with `texts` written over it. Paths start at the project root, and
   * `seconds` covers making the copy. `unavailable` says why no faithful copy can be made.
   */
  runInCopy(
    copy: { tree: string; texts?: ReadonlyMap<string, string> },
    command: GateCommand,
    directory: string,
    seconds: number,
  ): Promise<{ run: GateRun } | { unavailable: string }>;
  /** For people and scripts. No hook reads it back, since a repository could have put it there. */
  writeLastGate(report: object): void;
}

export interface GateOptions {
  config: Config;
  work?: WorkTree;
  /** How a session that has to wait is told who is running. */
  holder: string;
  waitSeconds: number;
  /** When every gate must have ended, in milliseconds since the epoch. */
  deadline: number;
  /** Failures older than this are run again. */
  failuresSince: number;
  /** Reuse nothing. */
  fresh?: boolean;
  onStart?(job: GateJob): void;
}

export class GateRunner {
  private lock?: { close(): void } | string;

  /** `tree` is kept up to date, because a gate may itself write files. */
  constructor(
    private readonly session: Session,
    private readonly ports: GatePorts,
    private readonly options: GateOptions,
    public tree: string | undefined,
  ) {}

  /** Holds the checkout's lock from the first gate that has to run until the last has. */
  async *runAll(jobs: readonly GateJob[], untrusted: readonly Gate[]): AsyncGenerator<CheckResult> {
    try {
      for (const job of jobs) {
        const trusted = !untrusted.some(({ name }) => name === job.gate.name);
        yield trusted ? await this.prove(job) : skipped(job.gate, UNTRUSTED);
      }
    } finally {
      if (typeof this.lock === "object") this.lock.close();
    }
  }

  /** Runs a gate, and keeps its result for the operator's rules. */
  private async prove(job: GateJob): Promise<CheckResult> {
    const { session } = this;
    if (!this.options.config.rules.enabled) return await this.run(job);
    // A commit made while the gate runs is not what it checked.
    const head = session.head() ?? "";
    const result = await this.run(job);
    if (result.status === "skipped") return result;
    const proof = { key: gateKey(job.gate), head, at: session.now(), failed: result.status === "fail" };
    session.attempt("save the gate's result for the rules", () => saveProofs(session, [proof]));
    return result;
  }

  private async run(job: GateJob): Promise<CheckResult> {
    const { session, ports, options: { holder, waitSeconds, work } } = this;
    let known = await this.known(job);
    if (!known && this.lock === undefined) {
      const asked = session.now();
      this.lock = await session.attemptAsync("lock the gates", () => ports.lockGates(holder, waitSeconds));
      // Whoever we waited for may have run this very gate, or changed the tree.
      if (session.now() - asked > 20) this.tree = await captureTree(session, work);
      known = await this.known(job);
    }
    if (known) return this.conclude(job, known, true);
    if (typeof this.lock === "string") {
      const reason = `${this.lock} is running the gates in this checkout, and its result covers these changes`;
      return skipped(job.gate, reason, { facts: { deferred_to: this.lock } });
    }
    return await this.execute(job);
  }

  private async known({ gate, command }: GateJob): Promise<GateVerdict | undefined> {
    const { session, tree, options: { fresh, failuresSince } } = this;
    if (tree === undefined || fresh) return undefined;
    const [exact, whole] = await Promise.all([command, gate.command].map((each) => verdictKey(gate, each, tree)));
    return session.attempt("read earlier verdicts", () => {
      const ledger = ledgerOf(session).read();
      // A pass of the whole command covers a run on some of its files.
      return reusableVerdict(ledger, exact!, failuresSince) ?? reusableVerdict(ledger, whole!, Infinity);
    });
  }

  private async execute(job: GateJob): Promise<CheckResult> {
    const { gate, command } = job;
    const { session, ports, options: { config, deadline, work, onStart } } = this;
    const left = (deadline - session.now()) / 1000;
    const seconds = Math.min(config.grind.timeoutSeconds, left);
    const outOfTime = skipped(gate, "the gates ran out of the time that the host gives a hook. Make them quicker");
    if (left < 1) return outOfTime;
    const cwd = directoryOf(gate, session.root);
    onStart?.(job);
    const run = await ports.runGate(command, cwd, seconds);
    if (run.exitCode === undefined && seconds < config.grind.timeoutSeconds) return outOfTime;
    const fault = whyUnrunnable(run);
    if (fault) {
      const shown = excerpt(commandText(gate.command), 120);
      return skipped(gate, `\`${shown}\` cannot run (${fault}). Install it, or fix ${gate.key}`, {
        category: "config",
      });
    }

    const verdict = verdictOf(run, { root: session.root, cwd });
    const before = this.tree;
    this.tree = await captureTree(session, work);
    // If the tree moved during the run, nobody knows which tree the verdict is about.
    if (before !== undefined && before === this.tree && verdict.exitCode !== undefined) {
      const stored = { ...verdict, key: await verdictKey(gate, command, before), at: session.now() };
      session.attempt("save the verdict", () => ledgerOf(session).update((ledger) => keepVerdict(ledger, stored)));
    }
    return this.conclude(job, verdict, false);
  }

  private conclude(job: GateJob, verdict: GateVerdict, reused: boolean): CheckResult {
    const { session, ports } = this;
    if (verdict.noTests && job.gate.kind === "test") {
      session.warn(`the ${job.gate.name} gate passed, but it ran no tests.`);
    }
    session.attempt("write last-gate.json", () => ports.writeLastGate(lastGateReport(job, verdict, session.now())));
    return resultOf(job, verdict, reused, this.options.config);
  }
}

function lastGateReport({ gate, command, files }: GateJob, verdict: GateVerdict, now: number): object {
  return {
    schema: "harness.gate.v1",
    gate: gate.kind,
    directory: gate.directory,
    exitCode: verdict.exitCode ?? 124,
    passed: verdict.exitCode === 0,
    command: (typeof command === "string" ? [command] : command).map(redact),
    files,
    durationMs: verdict.durationMs,
    ts: new Date(now).toISOString(),
    outputTail: verdict.outputTail,
    findings: verdict.findings.slice(0, 8).map((finding) => ({
      id: finding.name,
      summary: describeFinding(finding),
      detail: finding.detail || undefined,
    })),
  };
}
