// Which calls bring in text that a stranger may have written.
import type { Config } from "../../../config/schema.ts";
import { matchesCommand } from "../../../floor/patterns.ts";
import { basename } from "../../../lib/paths.ts";
import { wordsOf } from "../../../lib/text.ts";
import type { ToolCall } from "../../../session/event.ts";
import type { Analysis } from "../../../shell/effects.ts";
import type { Tag } from "../../tags.ts";

const COMMANDS = ["gh pr view", "gh pr diff", "gh pr list", "gh issue view", "gh issue list", "gh api"];

export function isRemoteAddress(address: string): boolean {
  return !/^(\w+:\/\/)?(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])?(:\d+)?([/?]|$)/.test(address);
}

export function sourceTags({ untrustedContent: { extraTools, extraCommandPatterns } }: Config): Tag[] {
  const programs = [...COMMANDS, ...extraCommandPatterns].map((pattern) => basename(wordsOf(pattern)[0] ?? ""));
  return [
    "action:fetch",
    "action:mcp",
    "effect:connect",
    ...extraTools.map((tool): Tag => `tool:${tool}`),
    ...programs.map((program): Tag => program.includes("*") ? "action:shell" : `run:${program}`),
  ];
}

export function isUntrusted({ tool, action }: ToolCall, { effects }: Analysis, { untrustedContent }: Config): boolean {
  if (action.kind === "fetch" || action.kind === "mcp" || untrustedContent.extraTools.includes(tool)) return true;
  const patterns = [...COMMANDS, ...untrustedContent.extraCommandPatterns];
  return effects.some((effect) =>
    effect.kind === "connect"
      ? isRemoteAddress(effect.address)
      : effect.kind === "run" && patterns.some((pattern) => matchesCommand(pattern, effect.argv))
  );
}
