import { canBeLifted, checkFloor, createdBy } from "../floor/floor.ts";
import { workLoss } from "../floor/rules/work-loss.ts";
import { unjudged } from "../floor/unjudged.ts";
import { shortHash } from "../lib/text.ts";
import { fitObjection } from "../session/capabilities.ts";
import { describeCall, type HookEvent, type ToolCall } from "../session/event.ts";
import { remember } from "../session/state.ts";
import { type Objection, type Reply, strictest } from "../session/verdict.ts";
import { analyze } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import { isLate, WAIT_SECONDS } from "../../platform/os/deadline.ts";
import { expectAgentInit } from "../../platform/session/agent-init.ts";
import { callDigest, hasPass, spendPass } from "../../platform/session/passes.ts";
import type { AnyHook } from "../session/session.ts";
import { watchedTags } from "../rails/watched.ts";

const MAX_CREATED_FILES = 500;
const MAX_STARTS = 20;

export type Attempt = Pick<HookEvent<"tool-before">, "call" | "canAsk" | "preview">;

/** What can only be known before the call runs. */
function noteStart(
  { cwd, world, session, project }: AnyHook,
  call: ToolCall,
  analysis: Analysis,
  unopposed: boolean,
): void {
  const runsInit = (argv: string[]): boolean =>
    argv[0] === "tlc" && argv.includes("init") && !argv.some((word) => /^--(dry-run|help|force|shared)$/.test(word));
  if (analysis.effects.some((effect) => effect.kind === "run" && runsInit(effect.argv))) expectAgentInit(project);
  const created = unopposed ? createdBy(analysis, world) : [];
  const moves = analysis.effects.some((effect) => effect.cwd !== cwd);
  if (created.length === 0 && !moves) return;
  session.update((state) => {
    state.created = remember(state.created, created, MAX_CREATED_FILES);
    if (moves) state.starts = remember(state.starts, [{ call: shortHash(describeCall(call)), cwd }], MAX_STARTS);
  });
}

/** The floor, then the rails that watch such a call. */
export async function objectionsTo(hook: AnyHook, call: ToolCall, analysis: Analysis): Promise<Objection[]> {
  const { cwd, world } = hook;
  const policy = await hook.attemptAsync("load the config", () => hook.policy());
  const ownFiles = (): string[] => hook.attempt("read the session's state", () => hook.session.read().created) ?? [];
  const objections = checkFloor(analysis, world, { config: policy?.config, ownFiles });
  const tags = watchedTags(hook, call, analysis, policy?.watches.before ?? []);
  if (!tags) return objections;
  const fromRails = await hook.attemptAsync(
    "run the rails",
    async () => (await import("../rails/run-tool-rails.ts")).checkCall(hook, { call, cwd, analysis, tags }),
  );
  return [...objections, ...fromRails ?? []];
}

export async function guardCall(hook: AnyHook, { call, canAsk, preview }: Attempt, flaw?: string): Promise<Reply> {
  const { cwd, machine } = hook;
  const analysis = await analyze(call.action, cwd, hook.world);
  const objections = await objectionsTo(hook, call, analysis);
  // A read is fully described by its path, however much of the file's content was cut.
  if (flaw && call.action.kind !== "read") objections.push(unjudged(flaw));
  hook.attempt("save the session's state", () => noteStart(hook, call, analysis, objections.length === 0));
  // A step that was cut short may have had an objection.
  if (isLate()) objections.push(unjudged(`checking it took over ${WAIT_SECONDS} seconds`));
  if (objections.some(({ rule }) => rule === workLoss.id)) {
    await hook.attemptAsync("save the work", async () => (await import("../../hooks/cold/snapshot.ts")).saveWork(hook, call));
  }
  const found = strictest(objections);
  if (!found) return {};
  const config = await hook.config().catch(() => undefined);
  const objection = fitObjection(found, canAsk && config?.floor.onAsk !== "deny");
  const digest = canBeLifted(objections) ? await callDigest(call, cwd) : undefined;
  const facts = { rule: objection.rule, tool_name: call.tool, command: describeCall(call), cwd, seen: objection.seen };
  if (digest && hook.attempt("read the pass", () => (preview ? hasPass : spendPass)(machine, digest))) {
    if (!preview) hook.record("policy.pass", facts);
    return {};
  }
  hook.record("policy.deny", { permission: objection.verdict, ...facts, call: digest });
  const liftable = digest && objection.verdict === "deny";
  return {
    objection,
    notice: liftable ? "refused. To let this one call through, run `tlc allow` in your own terminal." : undefined,
  };
}
