import { INDEX_NOTES } from "../../assist/code-graph.ts";
import { indexProgram, indexStatus } from "../../../platform/assist/code-graph.ts";
import { git } from "../../../platform/os/git.ts";
import { DraftStore } from "../../../platform/os/store.ts";
import { type ContextSource, isSessionStart, type Moment, type Offer } from "../source.ts";

async function skillHint({ hook, policy: { config: { models } }, prompt = "" }: Moment): Promise<Offer[]> {
  if (!models.enabled || !models.judge.skillHint || /^(\/|$)/.test(prompt.trim())) return [];
  // Nothing is paid for a hint that the host would drop, or for a preview, whose state is a draft.
  const isHeard = hook.provider.capabilities.contextOn.includes("prompt-submit");
  if (!isHeard || hook.store("turn", Object) instanceof DraftStore) return [];
  return [{ name: "skill-hint", text: await (await import("../../../platform/assist/skill-hint.ts")).hintFor(hook, models, prompt) }];
}

function codeGraph(moment: Moment): Offer[] {
  const { hook, policy: { config } } = moment;
  const { project, machine } = hook;
  if (!config.codeGraph.enabled || git.rootOf(project.root) === undefined) return [];
  const found = indexProgram(config.codeGraph, project, machine);
  // At a prompt too, because some hosts show the user nothing at the start of a session.
  if ("needs" in found) return hook.warn(`the code graph is on, but it needs ${found.needs}.`), [];
  return isSessionStart(moment) ? [{ name: "code-graph", text: `tlc: ${INDEX_NOTES[indexStatus(project)]}` }] : [];
}

export const outside: ContextSource = async (moment) => [...await skillHint(moment), ...codeGraph(moment)];
