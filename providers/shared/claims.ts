// What tlc claims to do on a host. The conformance suite must prove each claim, and the manual's matrix shows them.
import type { Provider } from "./provider.ts";

type Test = (provider: Provider) => boolean;

const always: Test = () => true;
const hears = (handler: string): Test => ({ subscriptions }) =>
  subscriptions.some((entry) => entry.handler === handler);

export const CLAIMS = {
  "refuses a command": always,
  "refuses a secret read": always,
  "masks secrets in output": ({ capabilities: { replaces } }) => replaces !== undefined && !replaces.only,
  "refuses a write or patch": always,
  "leaves ordinary calls alone": always,
  "keeps your permission prompt": always,
  "sends the agent back, with a cap": hears("stop"),
  "reads exit codes": hears("tool-after"),
  "context at session start": ({ capabilities }) => capabilities.contextOn.includes("session-start"),
  "context with a prompt": ({ capabilities }) => capabilities.contextOn.includes("prompt-submit"),
  "context after a call": ({ capabilities }) => capabilities.contextOn.includes("tool-after"),
  "context for a subagent": ({ capabilities }) => capabilities.contextOn.includes("subagent-start"),
  "context after compaction": hears("compact-before"),
  "notices for you": ({ capabilities }) => capabilities.noticeOn.length > 0,
  "rules file": ({ rulesFile }) => rulesFile !== undefined,
  "skills": ({ skillsDir }) => skillsDir !== undefined,
  "the reviewer": ({ agents }) => agents !== undefined,
  "token usage": ({ capabilities }) => capabilities.signals.includes("usage"),
  "subagent type": ({ capabilities }) => capabilities.signals.includes("agent-type"),
  "effort": ({ capabilities }) => capabilities.signals.includes("effort"),
  "uninstalls cleanly": always,
} satisfies Record<string, Test>;

export type Claim = keyof typeof CLAIMS;

export function standingOn(provider: Provider, claim: Claim): "proven" | "from documentation" | "unsupported" {
  if (!CLAIMS[claim](provider)) return "unsupported";
  return provider.proven && !provider.proven.except?.includes(claim) ? "proven" : "from documentation";
}
