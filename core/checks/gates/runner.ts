// Runs gates, for the stop hook and for `tlc gate run` alike.
import { describeFinding } from "../follow-up.ts";
import { emptyLedger, type GateLedger, keepVerdict, reusableVerdict } from "./ledger.ts";
import { resultOf, skipped, UNTRUSTED } from "./result.ts";
import type { GateJob } from "./select.ts";
import { type GateRun, type GateVerdict, verdictOf, whyUnrunnable } from "./verdict.ts";
import { gateKey } from "../proofs.ts";
import type { CheckResult } from "../result.ts";
import { commandText, type Gate, type GateCommand } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { resolve } from "../../lib/paths.ts";
import { messageOf, sha256 } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { redact } from "../../secrets/redact.ts";
import { takeGateLock } from "../../../platform/checks/gate-lock.ts";
import { saveProofs } from "../../../platform/checks/proofs.ts";
import { readHead, remove, writeAtomic } from "../../../platform/os/files.ts";
import { headOf } from "../../../platform/os/git.ts";
import { runGateProcess } from "../../../platform/os/process-group.ts";
import { Store } from "../../../platform/os/store.ts";
import { now } from "../../../platform/os/system.ts";
import { stateFile } from "../../../platform/session/project-files.ts";
import type { Project } from "../../../platform/session/project.ts";

export interface GateSetting {
  project: Project;
  config: Config;
  /** How a session that has to wait is told who is running. */
  holder: string;
  waitSeconds: number;
  /** When every gate must have ended, in milliseconds since the epoch. */
  deadline: number;
  /** Failures older than this are run again. */
  failuresSince: number;
  /** Reuse nothing. */
  fresh?: boolean;
  /** The id of the whole tree as it is now, if that can be known. */
  capture(): Promise<string | undefined>;
  /** Something of ours failed, and the gates went on without it. */
  fault(message: string): void;
  warn(message: string): void;
  onStart?(job: GateJob): void;
}

export function gateLedger(project: Project, fault?: (message: string) => void): Store<GateLedger> {
  return new Store(`${project.privateDir}/gates.json`, emptyLedger, fault);
}

export function verdictKey({ directory }: Gate, command: GateCommand, tree: string): Promise<string> {
  return sha256(JSON.stringify([directory, command, tree]));
}

export function directoryOf({ directory }: Gate, { root }: Project): string {
  return resolve(root, `./${directory}`);
}

export class GateRunner {
  private readonly ledger: Store<GateLedger>;
  private lock?: { close(): void } | string;

  /** `tree` is kept up to date, because a gate may itself write files. */
  constructor(private readonly setting: GateSetting, public tree: string | undefined) {
    this.ledger = gateLedger(setting.project, setting.fault);
  }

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
    const { project, config, fault } = this.setting;
    if (!config.rules.enabled) return await this.run(job);
    // A commit made while the gate runs is not what it checked.
    const head = headOf(project.root) ?? "";
    const result = await this.run(job);
    if (result.status === "skipped") return result;
    const proof = { key: gateKey(job.gate), head, at: now().getTime(), failed: result.status === "fail" };
    await this.spare("save the gate's result for the rules", () => saveProofs(project, [proof], fault));
    return result;
  }

  private async run(job: GateJob): Promise<CheckResult> {
    const { project, holder, waitSeconds, capture } = this.setting;
    let known = await this.known(job);
    if (!known && this.lock === undefined) {
      const asked = now().getTime();
      this.lock = await this.spare("lock the gates", () => takeGateLock(project, holder, waitSeconds));
      // Whoever we waited for may have run this very gate, or changed the tree.
      if (now().getTime() - asked > 20) this.tree = await capture();
      known = await this.known(job);
    }
    if (known) return this.conclude(job, known, true);
    if (typeof this.lock === "string") {
      const reason = `${this.lock} is running the gates in this checkout, and its result covers these changes`;
      return skipped(job.gate, reason, { facts: { deferred_to: this.lock } });
    }
    return await this.execute(job);
  }

  /** Bookkeeping that must not stand between a failing gate and the agent. */
  private async spare<Value>(what: string, step: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await step();
    } catch (error) {
      this.setting.fault(`could not ${what}: ${messageOf(error)}`);
      return undefined;
    }
  }

  private async known({ gate, command }: GateJob): Promise<GateVerdict | undefined> {
    const { tree, setting: { fresh, failuresSince } } = this;
    if (tree === undefined || fresh) return undefined;
    const [exact, whole] = await Promise.all([command, gate.command].map((each) => verdictKey(gate, each, tree)));
    return await this.spare("read earlier verdicts", () => {
      const ledger = this.ledger.read();
      // A pass of the whole command covers a run on some of its files.
      return reusableVerdict(ledger, exact!, failuresSince) ?? reusableVerdict(ledger, whole!, Infinity);
    });
  }

  private async execute(job: GateJob): Promise<CheckResult> {
    const { gate, command } = job;
    const { project, config, deadline, capture } = this.setting;
    const left = (deadline - now().getTime()) / 1000;
    const seconds = Math.min(config.grind.timeoutSeconds, left);
    const outOfTime = skipped(gate, "the gates ran out of the time that the host gives a hook. Make them quicker");
    if (left < 1) return outOfTime;
    const cwd = directoryOf(gate, project);
    this.setting.onStart?.(job);
    const run = await this.spawn(command, cwd, seconds);
    if (run.exitCode === undefined && seconds < config.grind.timeoutSeconds) return outOfTime;
    const fault = whyUnrunnable(run);
    if (fault) {
      const reason = `\`${
        excerpt(commandText(gate.command), 120)
      }\` cannot run (${fault}). Install it, or fix ${gate.key}`;
      return skipped(gate, reason, { category: "config" });
    }
    const verdict = verdictOf(run, { root: project.root, cwd });
    const before = this.tree;
    this.tree = await capture();
    // If the tree moved during the run, nobody knows which tree the verdict is about.
    if (before !== undefined && before === this.tree && verdict.exitCode !== undefined) {
      const stored = { ...verdict, key: await verdictKey(gate, command, before), at: now().getTime() };
      await this.spare("save the verdict", () => this.ledger.update((ledger) => keepVerdict(ledger, stored)));
    }
    return this.conclude(job, verdict, false);
  }

  private async spawn(command: GateCommand, cwd: string, seconds: number): Promise<GateRun> {
    const reportFile = await this.spare("prepare the gate's report", () => {
      const path = stateFile(this.setting.project, "gate-report.json", this.setting.warn);
      remove(path);
      return path;
    });
    const variables: Record<string, string> = reportFile ? { HARNESS_GATE_REPORT: reportFile } : {};
    const run = await runGateProcess({ command, cwd, seconds, variables });
    return { ...run, report: reportFile && readHead(reportFile) };
  }

  private async conclude(job: GateJob, verdict: GateVerdict, reused: boolean): Promise<CheckResult> {
    const { config, warn } = this.setting;
    if (verdict.noTests && job.gate.kind === "test") warn(`the ${job.gate.name} gate passed, but it ran no tests.`);
    await this.spare("write last-gate.json", () => writeLastGate(this.setting, job, verdict));
    return resultOf(job, verdict, reused, config);
  }
}

/** For people and scripts. No hook reads it back, since a repository could have put it there. */
function writeLastGate({ project, warn }: GateSetting, { gate, command, files }: GateJob, verdict: GateVerdict): void {
  const artifact = {
    schema: "harness.gate.v1",
    gate: gate.kind,
    directory: gate.directory,
    exitCode: verdict.exitCode ?? 124,
    passed: verdict.exitCode === 0,
    command: (typeof command === "string" ? [command] : command).map(redact),
    files,
    durationMs: verdict.durationMs,
    ts: now().toISOString(),
    outputTail: verdict.outputTail,
    findings: verdict.findings.slice(0, 8).map((finding) => ({
      id: finding.name,
      summary: describeFinding(finding),
      detail: finding.detail || undefined,
    })),
  };
  writeAtomic(stateFile(project, "last-gate.json", warn), `${JSON.stringify(artifact, null, 2)}\n`);
}
