// Runs gates, for the stop and for `tlc gate run` alike.
import { commandText, directoryOf, type Gate, type GateCommand } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { listed, printable } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Session } from "../../session/session.ts";
import { captureTree, type WorkTree } from "../../undo/work-tree.ts";
import { describeFinding } from "../follow-up.ts";
import { gateKey, saveProofs } from "../proofs.ts";
import {
  dependenciesOf,
  keepVerdict,
  ledgerOf,
  stillHolds,
  type StoredVerdict,
  storedVerdict,
  verdictKey,
} from "./ledger.ts";
import { codeChangedBetween } from "./moved.ts";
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
  /** When every gate must have ended, in milliseconds since the epoch. */
  deadline: number;
  /** No older verdict is reused. */
  since: number;
  onStart?(job: GateJob): void;
}

/** A verdict, or why there is none that counts. One that could not start has both. */
export type GateAttempt =
  | { verdict: GateVerdict & Partial<StoredVerdict>; reused: boolean; reason?: undefined }
  | { verdict?: GateVerdict; reason: string; reused?: undefined };

const OUT_OF_TIME = "the gates ran out of the time that the host gives a hook. Make them quicker";

/** Holds the checkout's lock from the first gate that has to run until `close`. */
export class GateRunner {
  private lock?: { close(): void } | string;
  private readonly texts = new Map<string, Promise<Map<string, string>>>();

  /** `tree` is kept up to date, because a gate may itself write files. */
  constructor(
    readonly session: Session,
    private readonly ports: GatePorts,
    readonly options: GateOptions,
    public tree: string | undefined,
  ) {}

  close(): void {
    if (typeof this.lock === "object") this.lock.close();
  }

  /** The gate on the project as it now is. `again` reuses nothing. */
  async run(job: GateJob, { again = false } = {}): Promise<GateAttempt> {
    const { session, ports, options: { config } } = this;
    // A commit made while the gate runs is not what it checked.
    const head = session.head() ?? "";
    const attempt = await this.attempt(job, again);
    if (attempt.reason !== undefined) return attempt;
    const { verdict } = attempt;
    session.attempt(
      "write last-gate.json",
      () => ports.writeLastGate(session.storable(lastGateReport(job, verdict, session.now()))),
    );
    const proof = { key: gateKey(job.gate), head, at: session.now(), failed: verdict.exitCode !== 0 };
    if (config.rules.enabled) {
      session.attempt("save the gate's result for the rules", () => saveProofs(session, [proof]));
    }
    return attempt;
  }

  /** Every gate asks for the same files of the same snapshots, and each reading starts git. */
  read(work: WorkTree, tree: string, paths: readonly string[]): Promise<Map<string, string>> {
    const key = [tree, ...paths].join("\0");
    if (!this.texts.has(key)) this.texts.set(key, work.read(tree, paths));
    return this.texts.get(key)!;
  }

  /** Runs some of a gate's tests. Nothing is kept of it. */
  async runPart({ gate }: GateJob, command: GateCommand): Promise<GateVerdict | undefined> {
    if (await this.whyLocked() || this.seconds() < 1) return undefined;
    const place = this.placeOf(gate);
    return verdictOf(await this.ports.runGate(command, place.cwd, this.seconds()), place);
  }

  /** Undefined when no faithful copy can be made, or the command cannot start in it. */
  async runInCopy(
    { gate, command }: GateJob,
    copy: Parameters<GatePorts["runInCopy"]>[0],
  ): Promise<GateVerdict | undefined> {
    // A browser in the copy may reach a server that is already running on the agent's code.
    if (gate.kind === "ui" || await this.whyLocked() || this.seconds() < 1) return undefined;
    const ran = await this.session.attemptAsync(
      "run a gate in a scratch copy",
      () => this.ports.runInCopy(copy, command, gate.directory, this.seconds()),
    );
    return ran && "run" in ran && !whyUnrunnable(ran.run) ? verdictOf(ran.run, this.placeOf(gate)) : undefined;
  }

  async keep(
    { gate, command }: GateJob,
    verdict: GateVerdict & Partial<StoredVerdict>,
    tree = this.tree,
  ): Promise<void> {
    if (tree === undefined) return;
    const { session } = this;
    const stored = {
      at: 0,
      dependencies: dependenciesOf(session, gate),
      ...verdict,
      key: await verdictKey(gate, command, tree),
    };
    session.attempt("save the verdict", () => ledgerOf(session).update((ledger) => keepVerdict(ledger, stored)));
  }

  private placeOf(gate: Gate): { root: string; cwd: string } {
    return { root: this.session.root, cwd: directoryOf(gate, this.session.root) };
  }

  private seconds(): number {
    const { config, deadline } = this.options;
    const left = (deadline - this.session.now()) / 1000;
    return left < 1 ? 0 : Math.min(Math.max(config.grind.timeoutSeconds, 1), left);
  }

  /** Two runs in one checkout would fight over its files and ports. */
  private async whyLocked(): Promise<string | undefined> {
    const { session, ports, options: { holder, work, config, deadline } } = this;
    if (this.lock === undefined) {
      const asked = session.now();
      // Long enough for a lint gate and a test gate, and short enough to leave time for our own.
      const seconds = Math.min(2 * config.grind.timeoutSeconds, (deadline - asked) / 2000);
      this.lock = await session.attemptAsync("lock the gates", () => ports.lockGates(holder, seconds));
      // Whoever we waited for may have changed the tree.
      if (session.now() - asked > 20) this.tree = await captureTree(session, work);
    }
    return typeof this.lock === "string"
      ? `${this.lock} was running the gates in this checkout for too long`
      : undefined;
  }

  private async reusable(job: GateJob): Promise<GateAttempt | undefined> {
    const { session, tree, options: { since } } = this;
    const verdict = tree &&
      await session.attemptAsync("read earlier verdicts", () => storedVerdict(session, job, tree));
    if (!verdict || (verdict.exitCode !== 0 && !verdict.confirmed)) return undefined;
    return stillHolds(session, job.gate, verdict, since) ? { verdict, reused: true } : undefined;
  }

  private async attempt(job: GateJob, again: boolean): Promise<GateAttempt> {
    const known = again ? undefined : await this.reusable(job);
    if (known) return known;
    const waits = this.lock === undefined;
    const locked = await this.whyLocked();
    // Whoever we waited for may have run this very gate on this very tree.
    return (waits && !again ? await this.reusable(job) : undefined) ??
      (locked ? { reason: locked } : await this.execute(job));
  }

  /** A run counts only if the tree was the same before and after. `written` is what changed during the last try. */
  private async execute(job: GateJob, written?: ReadonlySet<string>): Promise<GateAttempt> {
    const { gate, command } = job;
    const { session, ports, options: { config, work, onStart } } = this;
    const [seconds, at, place] = [
      Math.min(this.seconds(), config.grind.timeoutSeconds),
      session.now(),
      this.placeOf(gate),
    ];
    if (seconds === 0) return { reason: OUT_OF_TIME };
    onStart?.(job);
    const run = await ports.runGate(command, place.cwd, seconds);
    if (run.exitCode === undefined && seconds < config.grind.timeoutSeconds) return { reason: OUT_OF_TIME };
    const verdict = { ...verdictOf(run, place), at };
    const fault = whyUnrunnable(run);
    if (fault) {
      await this.keep(job, { ...verdict, fault });
      return {
        verdict,
        reason: `\`${
          excerpt(commandText(gate.command), 120)
        }\` cannot run (${fault}). Mend that, or change ${gate.key}`,
      };
    }

    const before = this.tree;
    this.tree = await captureTree(session, work);
    const moved = await codeChangedBetween(work, before, this.tree);
    // What changes in two runs running is the gate's own output.
    if (run.exitCode !== undefined && moved.some((path) => !written?.has(path))) {
      if (written) return { reason: `${listed(moved.map(printable), 3)} changed while it ran` };
      return await this.execute(job, new Set(moved));
    }
    await this.keep(job, verdict);
    return { verdict, reused: false };
  }
}

function lastGateReport({ gate, command, files }: GateJob, verdict: GateVerdict, now: number): object {
  return {
    schema: "harness.gate.v1",
    gate: gate.kind,
    directory: gate.directory,
    exitCode: verdict.exitCode ?? 124,
    passed: verdict.exitCode === 0,
    command: typeof command === "string" ? [command] : command,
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
