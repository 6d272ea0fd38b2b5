// The one loop over the tool rails. A rail that fails is reported, and the call goes on.
import { untrustedGates, type Waiting } from "../config/gates.ts";
import type { ToolCall } from "../session/event.ts";
import type { Session, SessionAt } from "../session/session.ts";
import { remember } from "../session/state.ts";
import type { Objection } from "../session/verdict.ts";
import { commandReader } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import { captureTree, type WorkTreePort } from "../undo/work-tree.ts";
import { railContext, type Settings } from "./rail.ts";
import type { Tag } from "./tags.ts";
import { type CallFacts, watchedAfter } from "./tool-rail.ts";
import { TOOL_RAILS } from "./tool-rails.ts";

const MAX_FLAGS = 50;

export interface WatchedCall {
  call: ToolCall;
  cwd: string;
  analysis: Analysis;
  tags: ReadonlySet<Tag>;
}

function factsOf(
  session: Session,
  ports: WorkTreePort,
  settings: Settings & Waiting,
  { call, cwd, analysis }: WatchedCall,
): CallFacts {
  return {
    ...railContext(session, settings),
    call,
    cwd,
    analysis,
    caller: session.event.caller ?? {},
    tree: async () => captureTree(session, await ports.workTree(session)),
    worktree: async (root) => ({ session: session.at(root), work: await ports.workTree({ root }) }),
    runnable: (gates) => gates.filter((gate) => !untrustedGates(gates, settings).includes(gate)),
    commandReader: () => commandReader(session.world),
  };
}

export async function* checkCall(
  session: Session,
  ports: WorkTreePort,
  settings: Settings & Waiting,
  watched: WatchedCall,
): AsyncGenerator<{ by: string; objections: Objection[] }> {
  const facts = factsOf(session, ports, settings, watched);
  for (const rail of TOOL_RAILS) {
    if (!rail.isOn(facts) || !rail.watches(facts).some((tag) => watched.tags.has(tag))) continue;
    const found = await session.attemptAsync(`run the ${rail.id} rail`, () => rail.check(facts)) ?? [];
    yield { by: rail.id, objections: found.map((objection) => ({ ...objection, rule: objection.rule ?? rail.id })) };
  }
}

/** Returns what the rails have to tell the model. */
export async function noteResult(
  session: SessionAt<"tool-after" | "tool-failure">,
  ports: WorkTreePort,
  settings: Settings & Waiting,
  watched: WatchedCall,
): Promise<string[]> {
  const flag = (name: string, raised: boolean): void => {
    if (session.state.read().flags.includes(name) === raised) return;
    session.state.update((state) =>
      state.flags = raised ? remember(state.flags, [name], MAX_FLAGS) : state.flags.filter((other) => other !== name)
    );
  };
  const { result } = session.event;
  const facts = { ...factsOf(session, ports, settings, watched), result, failed: watched.tags.has("failed"), flag };
  const texts: string[] = [];
  for (const rail of TOOL_RAILS) {
    const { id, after } = rail;
    if (!after || !watchedAfter(rail, facts).some((tag) => watched.tags.has(tag))) continue;
    const text = await session.attemptAsync(`run the ${id} rail`, () => after.note(facts));
    if (text) texts.push(text);
  }
  return texts;
}
