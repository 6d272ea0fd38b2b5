// The one place where a call gets its verdict. The hook, `tlc check`, `tlc replay` and the library all come here.
import { checkFloor } from "../floor/floor.ts";
import type { PolicyPort } from "../policy/policy.ts";
import { watchedTags } from "../rails/watched.ts";
import { fitObjection } from "../session/capabilities.ts";
import type { ToolCall } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import { type Objection, strictest } from "../session/verdict.ts";
import { analyze } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import type { WorkTreePort } from "../undo/work-tree.ts";
import { withEdits } from "./as-edit.ts";
import { ownWorkOf } from "./own-work.ts";

export type EvaluatePorts = PolicyPort & WorkTreePort;

/** The floor's objections, then those of each rail that watches such a call. */
export async function* objectionsTo(
  session: Session,
  ports: EvaluatePorts,
  call: ToolCall,
  analysis: Analysis,
): AsyncGenerator<{ by: string; objections: Objection[] }> {
  const { cwd, world } = session;
  // The floor needs no config or state.
  const policy = await session.attemptAsync("load the config", ports.policy);
  const own = ownWorkOf(session);
  for (const scripts of analysis.scripts ?? []) await scripts.load((path) => own.ownFiles?.().includes(path) ?? false);
  yield { by: "floor", objections: checkFloor(analysis, world, { config: policy?.config, ...own }) };

  const tags = policy && watchedTags(session, call, analysis, policy.watches.before);
  if (!tags) return;
  const rails = await session.attemptAsync("run the rails", () => import("../rails/run-tool-rails.ts"));
  if (rails) yield* rails.checkCall(session, ports, policy, { call, cwd, analysis, tags });
}

/** The strictest objection, as the host and the operator would have it. */
export async function verdictOn(
  objections: readonly Objection[],
  canAsk: boolean,
  ports: PolicyPort,
): Promise<Objection | undefined> {
  const found = strictest(objections);
  if (!found) return undefined;
  const policy = await ports.policy().catch(() => undefined);
  return fitObjection(found, canAsk && policy?.config.floor.onAsk !== "deny");
}

export async function evaluate(
  session: Session,
  ports: EvaluatePorts,
  { call: sent, canAsk }: { call: ToolCall; canAsk: boolean },
): Promise<{ analysis: Analysis; objections: Objection[]; verdict?: Objection }> {
  const call = session.host.capabilities.editsAsWrites ? withEdits(sent, session.cwd, session.world) : sent;
  const analysis = await analyze(call.action, session.cwd, session.world);
  const objections: Objection[] = [];
  for await (const found of objectionsTo(session, ports, call, analysis)) objections.push(...found.objections);
  return { analysis, objections, verdict: await verdictOn(objections, canAsk, ports) };
}
