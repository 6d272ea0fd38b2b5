// A call has run, whether or not it failed: mask its result, then remember what it did.
import { namedCheck } from "../checks/evidence/named.ts";
import { isNotedCheck, workingRuns } from "../checks/evidence/runs.ts";
import { noteWriting } from "../checks/owed.ts";
import { isReviewer } from "../checks/review/reviewer.ts";
import { writingSteps, writtenRoots } from "../checks/writing.ts";
import { gatesOf } from "../config/gates.ts";
import type { Config } from "../config/schema.ts";
import { deliver, takeCompaction } from "../context/deliver.ts";
import { noChanges, noteCallEnd, OWN_CHANGES } from "../floor/own-changes.ts";
import { siteOf } from "../floor/settings.ts";
import { shortHash } from "../lib/text.ts";
import type { PolicyPort } from "../policy/policy.ts";
import { watchedTags } from "../rails/watched.ts";
import { REFUSED_FLAG } from "../session/record.ts";
import type { SessionAt } from "../session/session.ts";
import type { Reply } from "../session/verdict.ts";
import { withWrites } from "../session/writes.ts";
import { analyze, commandReader } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import { writtenBy } from "../shell/written.ts";
import type { WorkTreePort } from "../undo/work-tree.ts";
import { wasQuiet } from "./quiet-call.ts";
import type { VariablesPort } from "./masking/known.ts";
import { type AfterCall, scanResult } from "./masking/scan.ts";

const NO_EFFECTS: Analysis = { effects: [], gaps: [] };

export interface ToolAfterPorts extends PolicyPort, WorkTreePort, VariablesPort {
  /** The session's opening text again. It is seldom needed, so none of it is loaded until then. */
  restoreContext(): Promise<string | undefined>;
}

/** Once a call has changed directory, a host reports where it ended. */
function startedIn({ event: { call: { action } }, state, cwd }: AfterCall): string {
  if (action.kind !== "shell" || !/cd|pushd/.test(action.command)) return cwd;
  return state.read().starts.findLast(({ call }) => call === shortHash(action.command))?.cwd ?? cwd;
}

async function noteChecks(
  session: AfterCall,
  ports: ToolAfterPorts,
  config: Config,
  analysis: Analysis,
  at: number,
): Promise<void> {
  if (!isNotedCheck(analysis, config)) return;
  const read = await commandReader(session.world);
  const named = gatesOf(config).map((gate) => ({ gate, ...namedCheck(gate, session.root, read) }));
  await (await import("../events/after-check.ts")).afterCheck(session, ports, config, analysis, named, at);
}

/** A host may run a call that it did not show us first, and a call may make the worktree that it writes to. */
async function noteWork(session: AfterCall, analysis: Analysis, at: number): Promise<void> {
  const roots = writtenRoots(session, session.event.call, analysis);
  await noteWriting(session, roots);
  // One check does not put another's verdict in doubt.
  const steps = writingSteps(analysis.effects);
  if (steps.length > 0 && steps.every(({ effect }) => effect.kind === "run" && effect.check)) return;
  for (const root of roots) session.at(root).lastWrite.set(at);
}

/** Returns what the model is to be told. */
async function noteCall(
  session: AfterCall,
  ports: ToolAfterPorts,
  analysis: Analysis,
  cwd: string,
  at: number,
): Promise<string | undefined> {
  const { kind, call } = session.event;
  const policy = await ports.policy();
  const isShell = call.action.kind === "shell";

  const written = isShell || kind === "tool-after" ? writtenBy(analysis, session.root) : [];
  if (written.length > 0) session.writes.update((log) => log.writes = withWrites(log.writes, written, session.key, at));
  noteCallEnd(session.own(OWN_CHANGES, noChanges), analysis.effects, siteOf(session.world, {}));
  if (policy.checksTurns && !session.turn.read().acted) session.turn.update((turn) => turn.acted = true);
  if (isShell) {
    await session.attemptAsync("record the check", () => noteChecks(session, ports, policy.config, analysis, at));
  }
  const mayBrowse = isShell ? workingRuns(analysis).length > 0 : !["read", "write"].includes(call.action.kind);
  if (policy.config.uiProof.enabled && mayBrowse) {
    await session.attemptAsync(
      "record the browser check",
      async () =>
        (await import("../events/after-browser.ts")).noteBrowserCheck(session, ports, policy.config, analysis, at),
    );
  }
  if (policy.checksTurns) await session.attemptAsync("keep what is owed", () => noteWork(session, analysis, at));

  if (call.action.kind === "spawn" && session.host.agents?.repliesInResult && isReviewer(call.action.agentType)) {
    const { closeRound } = await import("../events/review.ts");
    await session.attemptAsync(
      "take the verdict",
      () => closeRound(session, ports, session.event.result.output, false),
    );
  }

  if (session.state.read().flags.includes(REFUSED_FLAG)) {
    (await import("../records/refusal-watch.ts")).settleRefusals(session, analysis);
  }

  const tags = watchedTags(session, call, analysis, policy.watches.after);
  const rails = tags && await import("../rails/run-tool-rails.ts");
  const texts = await rails?.noteResult(session, ports, policy, { call, cwd, analysis, tags: tags! }) ?? [];
  // What a rail says is about this very call, and the rest can wait for the next.
  if (texts.length > 0) return deliver(session, "call", texts.map((text) => ({ name: "rail", text })));
  return takeCompaction(session) ? await ports.restoreContext() : undefined;
}

/** The call was quiet, and neither a rail nor an open refusal needs to see every call. */
async function leftNothing(session: AfterCall, ports: PolicyPort): Promise<boolean> {
  const { call } = session.event;
  return wasQuiet(session, call) && !session.state.read().flags.includes(REFUSED_FLAG) &&
    !watchedTags(session, call, NO_EFFECTS, (await ports.policy()).watches.after);
}

/** `flaw` says why part of the result may be missing. No other step's failure may cost the masking. */
export async function toolAfter(session: AfterCall, ports: ToolAfterPorts, flaw?: string): Promise<Reply> {
  const { action } = session.event.call;
  const at = session.now();
  const cwd = session.attempt("read the session's state", () => startedIn(session)) ?? session.cwd;
  const read = (): Promise<Analysis | undefined> =>
    session.attemptAsync("read the call", () => analyze(action, cwd, session.world));
  const isPlain = await session.attemptAsync("read the session's state", () => leftNothing(session, ports));
  const analysis = isPlain ? NO_EFFECTS : await read();
  const whole = async (): Promise<Analysis> => (isPlain ? await read() : analysis) ?? NO_EFFECTS;
  const masking = await scanResult(session, ports, analysis ?? NO_EFFECTS, whole, flaw);
  const told = analysis &&
    await session.attemptAsync("note the call", () => noteCall(session, ports, analysis, cwd, at));
  return { ...masking, context: [masking.context, told].filter(Boolean).join("\n\n") };
}

export function toolFailure(session: SessionAt<"tool-failure">, ports: ToolAfterPorts, flaw?: string): Promise<Reply> {
  session.record("tool.fail", { tool_name: session.event.call.tool, exit_code: session.event.result.exitCode });
  return toolAfter(session, ports, flaw);
}
