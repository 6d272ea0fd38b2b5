import { INDEX_NOTES } from "../../assist/code-graph.ts";
import type { Offer } from "../compose.ts";
import { type ContextRequest, type ContextSource, isSessionStart } from "../source.ts";

async function skillHint(
  { session, ports, policy: { config: { models } }, prompt = "" }: ContextRequest,
): Promise<Offer[]> {
  if (!models.enabled || !models.judge.skillHint || /^(\/|$)/.test(prompt.trim())) return [];
  // Nothing is paid for a hint that the host would drop.
  if (!session.host.capabilities.contextOn.includes("prompt-submit")) return [];
  return [{ name: "skill-hint", text: await ports.skillHint(models, prompt) }];
}

function codeGraph(request: ContextRequest): Offer[] {
  const { session, ports, policy: { config } } = request;
  const graph = config.codeGraph.enabled ? ports.codeGraph(config.codeGraph) : undefined;
  // At a prompt too, because some hosts show the user nothing at the start of a session.
  if (graph && "needs" in graph) session.warn(`the code graph is on, but it needs ${graph.needs}.`);
  if (!graph || "needs" in graph || !isSessionStart(request)) return [];
  return [{ name: "code-graph", text: `tlc: ${INDEX_NOTES[graph.status()]}` }];
}

export const outside: ContextSource = async (request) => [...await skillHint(request), ...codeGraph(request)];
