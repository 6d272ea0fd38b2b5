import { canBeLifted, createdBy } from "../floor/floor.ts";
import { workLoss } from "../floor/rules/work-loss.ts";
import { unchecked } from "../floor/unchecked.ts";
import { sha256, shortHash } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { describeCall, type HookEvent, type ToolCall } from "../session/event.ts";
import type { Session, SessionAt } from "../session/session.ts";
import { remember } from "../session/state.ts";
import type { Objection, Reply } from "../session/verdict.ts";
import type { Analysis, Run } from "../shell/effects.ts";
import { captureTree, markTree } from "../undo/work-tree.ts";
import { evaluate, type EvaluatePorts } from "./evaluate.ts";

const MAX_CREATED_FILES = 500;
const MAX_STARTS = 20;

export interface ToolBeforePorts extends EvaluatePorts {
  /** Why the call cannot count as judged, if the hook's time has run out. */
  whyLate(): string | undefined;
  /** Whether the operator has let this very call through. `spend` uses the pass up. */
  hasPass(digest: string, spend: boolean): boolean;
  /** Leaves word for `tlc init` that an agent is about to run it. */
  expectInit(): void;
}

/** Names one exact call in one directory, without holding its text. */
function digestOf({ action }: ToolCall, cwd: string): Promise<string> {
  return sha256(JSON.stringify([cwd, action.kind === "shell" ? action.command : action]));
}

/** What can only be known before the call runs. */
function noteStart(
  session: Session,
  ports: ToolBeforePorts,
  call: ToolCall,
  analysis: Analysis,
  unopposed: boolean,
): void {
  const { cwd, world } = session;
  const runsInit = ({ argv, dryRun }: Run): boolean =>
    argv[0] === "tlc" && argv.includes("init") && !dryRun && !argv.some((word) => /^--(force|shared)$/.test(word));
  if (analysis.effects.some((effect) => effect.kind === "run" && runsInit(effect))) ports.expectInit();
  const created = unopposed ? createdBy(analysis, world) : [];
  const moves = analysis.effects.some((effect) => effect.cwd !== cwd);
  if (created.length === 0 && !moves) return;
  session.state.update((state) => {
    state.created = remember(state.created, created, MAX_CREATED_FILES);
    if (moves) state.starts = remember(state.starts, [{ call: shortHash(describeCall(call)), cwd }], MAX_STARTS);
  });
}

/** If the user says yes to losing this work, `tlc undo` can still bring it back. */
async function saveWork(session: Session, ports: ToolBeforePorts, call: ToolCall): Promise<void> {
  if (!(await ports.policy()).config.undo.enabled) return;
  const work = await ports.workTree();
  await markTree(session, work, await captureTree(session, work), {
    reason: "work-loss",
    label: excerpt(describeCall(call), 120),
  });
}

/** `flaw` says why part of the call may be missing. */
export async function guardCall(
  session: Session,
  ports: ToolBeforePorts,
  attempt: Pick<HookEvent<"tool-before">, "call" | "canAsk" | "preview">,
  flaw?: string,
): Promise<Reply> {
  const { call, preview } = attempt;
  // A read is fully described by its path, however much of the file's content was cut.
  const unread = (): Objection[] =>
    [call.action.kind === "read" ? undefined : flaw, ports.whyLate()].flatMap((why) => why ? unchecked(why) : []);
  const { analysis, objections, verdict: objection } = await evaluate(session, ports, attempt, unread);
  session.attempt("save the session's state", () => noteStart(session, ports, call, analysis, !objection));
  if (!objection) return {};

  if (objections.some(({ rule }) => rule === workLoss.id)) {
    await session.attemptAsync("save the work", () => saveWork(session, ports, call));
  }
  const digest = canBeLifted(objections) ? await digestOf(call, session.cwd) : undefined;
  const facts = {
    rule: objection.rule,
    tool_name: call.tool,
    command: describeCall(call),
    cwd: session.cwd,
    seen: objection.seen,
  };
  if (digest && session.attempt("read the pass", () => ports.hasPass(digest, !preview))) {
    if (!preview) session.record("policy.pass", facts);
    return {};
  }
  session.record("policy.deny", { permission: objection.verdict, ...facts, call: digest });
  const liftable = digest && objection.verdict === "deny";
  return {
    objection,
    notice: liftable ? "refused. To let this one call through, run `tlc allow` in your own terminal." : undefined,
  };
}

export function toolBefore(session: SessionAt<"tool-before">, ports: ToolBeforePorts, flaw?: string): Promise<Reply> {
  return guardCall(session, ports, session.event, flaw);
}
