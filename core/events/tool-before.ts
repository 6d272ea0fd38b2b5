import { mayRunGate } from "../checks/evidence/runs.ts";
import { noteWriting } from "../checks/owed.ts";
import { isReviewer } from "../checks/review/reviewer.ts";
import { writtenRoots } from "../checks/writing.ts";
import { gatesOf } from "../config/gates.ts";
import { type Exception, exceptionsFor } from "../floor/exceptions.ts";
import { canBeLifted, createdBy } from "../floor/floor.ts";
import { noChanges, noteCallStart, OWN_CHANGES } from "../floor/own-changes.ts";
import { secretAccess } from "../floor/rules/secret-access.ts";
import { workLoss } from "../floor/rules/work-loss/rule.ts";
import { siteOf } from "../floor/settings.ts";
import { unchecked } from "../floor/unchecked.ts";
import { shortHash } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { describeCall, type HookEvent, type ToolCall } from "../session/event.ts";
import { digestsOf } from "../session/passes.ts";
import type { Session, SessionAt } from "../session/session.ts";
import { remember } from "../session/state.ts";
import type { Objection, Reply } from "../session/verdict.ts";
import type { AgentCommand, Analysis } from "../shell/effects.ts";
import { NOT_FILES, NOT_SAVED, saveWork, UNDO_IS_OFF } from "../undo/save-work.ts";
import { evaluate, type EvaluatePorts, verdictOn } from "./evaluate.ts";
import { ownWorkOf } from "./own-work.ts";
import { noteIfQuiet } from "./quiet-call.ts";
import type { ReviewPorts } from "./review.ts";

const MAX_CREATED_FILES = 500;
const MAX_STARTS = 20;

export interface ToolBeforePorts extends EvaluatePorts, ReviewPorts {
  /** Why the call cannot count as judged, if the hook's time has run out. */
  whyLate(): string | undefined;
  /** Whether the operator has let this very call through. `spend` uses the pass up. */
  hasPass(digest: string, spend: boolean): boolean;
  /** Leaves word for `tlc allow`, wherever it is run. */
  noteRefusal(digest: string | undefined, exceptions: Exception[]): void;
  /** Leaves word for a command that an agent is about to run it. */
  expectAgent(command: AgentCommand): void;
}

/** A host's shell escape has no terminal to put the question on. */
function howToAllow({ host }: Session): string {
  const { shellEscape } = host.capabilities;
  const here = shellEscape ? `type \`${shellEscape}tlc allow --yes\` here, or ` : "";
  return `refused. To let this one call through, ${here}run \`tlc allow\` in your own terminal.`;
}

/** What can only be known before the call runs. Returns whether the floor follows any path through it. */
function noteStart(
  session: Session,
  ports: ToolBeforePorts,
  call: ToolCall,
  analysis: Analysis,
  unopposed: boolean,
): boolean {
  const { cwd, world } = session;
  for (const effect of analysis.effects) if (effect.kind === "agent-command") ports.expectAgent(effect.command);
  const isFollowed = noteCallStart(
    session.own(OWN_CHANGES, noChanges),
    analysis.effects,
    siteOf(world, ownWorkOf(session)),
    session.now(),
  );
  const created = unopposed ? createdBy(analysis, world) : [];
  const moves = analysis.effects.some((effect) => effect.cwd !== cwd);
  if (created.length === 0 && !moves) return isFollowed;
  session.state.update((state) => {
    state.created = remember(state.created, created, MAX_CREATED_FILES);
    if (moves) state.starts = remember(state.starts, [{ call: shortHash(describeCall(call)), cwd }], MAX_STARTS);
  });
  return isFollowed;
}

/** What the gates will need to know of a call that may now run. */
async function prepareGates(
  session: Session,
  ports: ToolBeforePorts,
  call: ToolCall,
  analysis: Analysis,
): Promise<void> {
  const { checksTurns, config, task } = await ports.policy();
  const roots = checksTurns ? writtenRoots(session, call, analysis) : [];
  if (roots.length === 0) return;
  const load = () => import("../events/before-work.ts");
  if (task) await (await load()).catchUpTask(session, ports, task);
  await noteWriting(session, roots, async (there, entry) => (await load()).carryOverNow(there, ports, entry));
  const gates = gatesOf(config);
  if (mayRunGate(analysis, gates)) await (await load()).noteCheckStart(session, ports, gates, call, analysis);
}

/** Returns the brief, where it has to take the place of the spawn's prompt. */
async function prepareReview(
  session: Session,
  ports: ToolBeforePorts,
  { action }: ToolCall,
): Promise<string | undefined> {
  const load = () => import("../events/review.ts");
  if (action.kind === "other" && action.toAgent && !isReviewer(session.event.caller?.agentType)) {
    (await load()).noteMessage(session);
  }
  if (action.kind !== "spawn" || action.settled || !isReviewer(action.agentType)) return undefined;
  const brief = await (await load()).openRound(session, ports);
  return session.host.agents?.briefAsPrompt ? brief : undefined;
}

/** Saves what the call would destroy. Returns a sentence for whoever decides, if `shown` is about such a loss. */
async function prepareUndo(
  session: Session,
  ports: ToolBeforePorts,
  call: ToolCall,
  objections: readonly Objection[],
  shown: Objection,
): Promise<string | undefined> {
  const losses = objections.filter(({ rule, atRisk }) => rule === workLoss.id || atRisk?.length);
  if (losses.length === 0 || !canBeLifted(objections)) return undefined;
  const paths = losses.flatMap(({ atRisk }) => atRisk ?? []);
  const outlook = await session.attemptAsync("save the work", async () => {
    if (!(await ports.policy()).config.undo.enabled) return UNDO_IS_OFF;
    const saved = await saveWork(session, ports, excerpt(describeCall(call), 120), paths);
    return losses.every(({ atRisk }) => atRisk?.length) ? saved : NOT_FILES;
  });
  return losses.some(({ rule }) => rule === shown.rule) ? outlook ?? NOT_SAVED : undefined;
}

/** `flaw` says why part of the call may be missing. */
export async function guardCall(
  session: Session,
  ports: ToolBeforePorts,
  attempt: Pick<HookEvent<"tool-before">, "call" | "canAsk" | "preview">,
  flaw?: string,
): Promise<Reply> {
  const { call, preview } = attempt;
  const { analysis, objections } = await evaluate(session, ports, attempt);
  // A read is fully described by its path, however much of the file's content was cut.
  if (flaw && call.action.kind !== "read") objections.push(unchecked(flaw));
  const isFollowed = session.attempt(
    "save the session's state",
    () => noteStart(session, ports, call, analysis, objections.length === 0),
  );
  // A step that was cut short may have had an objection.
  const late = ports.whyLate();
  if (late) objections.push(unchecked(late));
  const objection = await verdictOn(objections, attempt.canAsk, ports);
  const prepare = async (): Promise<Reply> => {
    await session.attemptAsync(
      "save the session's state",
      async () => noteIfQuiet(session, call, analysis, await ports.policy(), isFollowed ?? true),
    );
    await session.attemptAsync("prepare the gates", () => prepareGates(session, ports, call, analysis));
    const prompt = await session.attemptAsync("brief the reviewer", () => prepareReview(session, ports, call));
    return prompt ? { prompt } : {};
  };
  const unopposed = objection?.verdict === "deny" ? undefined : await prepare();
  if (!objection) return unopposed!;

  const outlook = await prepareUndo(session, ports, call, objections, objection);
  const digests = canBeLifted(objections) ? await digestsOf(call, session.cwd) : [];
  // Leave to show a part of a secret file is not leave to show it all.
  const digest = digests.at(objections.some(({ rule }) => rule === secretAccess.id) ? 0 : -1);
  const facts = {
    rule: objection.rule,
    tool_name: call.tool,
    command: describeCall(call),
    cwd: session.cwd,
    seen: objection.seen,
  };
  if (session.attempt("read the pass", () => digests.some((each) => ports.hasPass(each, !preview)))) {
    if (!preview) session.record("policy.pass", facts);
    return unopposed ?? await prepare();
  }
  const refusal = await session.attemptAsync(
    "follow the refusal",
    async () => (await import("../records/refusal-watch.ts")).watchRefusal(session, call, analysis, objection),
  );
  session.record("policy.deny", { permission: objection.verdict, ...facts, call: digest, refusal });
  await session.attemptAsync("note the refusal", async () => {
    const policy = await ports.policy().catch(() => undefined);
    const effects = [analysis, ...analysis.scripts?.map((each) => each.read()) ?? []].flatMap((each) => each.effects);
    ports.noteRefusal(digest, policy ? exceptionsFor(objections, effects, session.root, policy.config) : []);
  });
  const liftable = digest && objection.verdict === "deny";
  return {
    objection: outlook ? { ...objection, instead: `${objection.instead} ${outlook}` } : objection,
    notice: liftable ? howToAllow(session) : objection.forUser && `refused: ${objection.forUser}`,
  };
}

export function toolBefore(session: SessionAt<"tool-before">, ports: ToolBeforePorts, flaw?: string): Promise<Reply> {
  return guardCall(session, ports, session.event, flaw);
}
