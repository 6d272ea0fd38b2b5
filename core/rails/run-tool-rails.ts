// The one loop over the tool rails. A rail that fails is reported, and the call goes on.
import type { Tag } from "./tags.ts";
import { type CallFacts, watchedAfter } from "./tool-rail.ts";
import { TOOL_RAILS } from "./tool-rails.ts";
import type { ToolCall } from "../session/event.ts";
import { remember } from "../session/state.ts";
import type { Objection } from "../session/verdict.ts";
import { commandReader } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import { deliver } from "../context/deliver.ts";
import type { AfterHook, AnyHook } from "../session/session.ts";
import { railContext } from "../../hooks/steps/surroundings.ts";

const MAX_FLAGS = 50;

export interface Examined {
  call: ToolCall;
  cwd: string;
  analysis: Analysis;
  tags: ReadonlySet<Tag>;
}

async function factsOf(hook: AnyHook, { call, cwd, analysis }: Examined): Promise<CallFacts> {
  const tree = async (): Promise<string | undefined> => (await import("../../hooks/cold/snapshot.ts")).presentTree(hook);
  return {
    ...await railContext(hook),
    call,
    cwd,
    analysis,
    caller: hook.event.caller ?? {},
    tree,
    commandReader: () => commandReader(hook.world),
  };
}

export async function checkCall(hook: AnyHook, examined: Examined): Promise<Objection[]> {
  const facts = await factsOf(hook, examined);
  const objections: Objection[] = [];
  for (const rail of TOOL_RAILS) {
    if (!rail.isOn(facts) || !rail.watches(facts).some((tag) => examined.tags.has(tag))) continue;
    const found = await hook.attemptAsync(`run the ${rail.id} rail`, () => rail.check(facts)) ?? [];
    objections.push(...found.map((objection) => ({ ...objection, rule: objection.rule ?? rail.id })));
  }
  return objections;
}

/** Returns what the rails have to tell the model. */
export async function noteResult(hook: AfterHook, examined: Examined): Promise<string | undefined> {
  const flag = (name: string, raised: boolean): void => {
    if (hook.session.read().flags.includes(name) === raised) return;
    hook.session.update((state) =>
      state.flags = raised ? remember(state.flags, [name], MAX_FLAGS) : state.flags.filter((other) => other !== name)
    );
  };
  const facts = {
    ...await factsOf(hook, examined),
    result: hook.event.result,
    failed: examined.tags.has("failed"),
    flag,
  };
  const texts: string[] = [];
  for (const rail of TOOL_RAILS) {
    const { id, after } = rail;
    if (!after || !watchedAfter(rail, facts).some((tag) => examined.tags.has(tag))) continue;
    const text = await hook.attemptAsync(`run the ${id} rail`, () => after.note(facts));
    if (text) texts.push(text);
  }
  return deliver(hook, "call", texts.map((text) => ({ name: "rail", text })));
}
