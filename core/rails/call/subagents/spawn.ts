// Which models may be spawned, and by whom.
import type { ResolvedConfig } from "../../../config/layers.ts";
import type { Config } from "../../../config/schema.ts";
import { listed } from "../../../lib/text.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import { EFFORTS } from "../../../session/event.ts";
import { asWord } from "../../../session/repository-text.ts";
import type { CallFacts, RailObjection, ToolRail } from "../../tool-rail.ts";

const FAST = /[-/]fast(?![a-z0-9])|\bfast=true/i;
/** What hosts send for "the parent's, or whatever you choose". */
const UNNAMED = ["inherit", "default"];
const MAX_MODEL_CHARS = 100;

function forHost(value: Config["subagents"]["allowedModels"], host: string): string[] {
  return Array.isArray(value) ? value : value[host] ?? [];
}

function compile(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern, "i");
  } catch {
    return undefined;
  }
}

export function patternProblems({ config, origins }: ResolvedConfig): string[] {
  return Object.values(config.subagents.blockedPatterns).flat().filter((pattern) => !compile(pattern)).map((pattern) =>
    `${origins["subagents.blockedPatterns"]}: "subagents.blockedPatterns" ignores "${
      excerpt(pattern, 80)
    }", which is not a regular expression.`
  );
}

function isBlocked(model: string, { config, host }: CallFacts): boolean {
  return forHost(config.subagents.blockedPatterns, host).some((pattern) =>
    compile(pattern)?.test(model.slice(0, MAX_MODEL_CHARS))
  );
}

/** `sonnet` allows `claude-sonnet-4-5` too: hosts take both a family's name and a full id. */
function isAllowed(model: string, allowed: readonly string[]): boolean {
  const name = model.toLowerCase();
  return allowed.map((entry) => entry.toLowerCase()).some((entry) =>
    entry === name || (/^[a-z]+$/.test(entry) && name.split(/[^a-z]+/).includes(entry))
  );
}

function objectionOf(facts: CallFacts): Omit<RailObjection, "verdict"> | undefined {
  const { call: { action }, caller, config: { subagents }, host } = facts;
  if (action.kind !== "spawn") return undefined;
  const named = action.model === undefined || UNNAMED.includes(action.model) ? undefined : action.model;
  const allowed = subagents.enforceAllowlist ? forHost(subagents.allowedModels, host) : [];
  const instead = allowed.length > 0
    ? `Name one of these models: ${listed(allowed.map(asWord), 8)}.`
    : "Name another model.";
  if (subagents.blockParentFast && caller.model && (FAST.test(caller.model) || isBlocked(caller.model, facts))) {
    return {
      rule: "subagent-parent-fast",
      seen: `An agent on ${caller.model} may not spawn subagents.`,
      instead: "Do the work yourself.",
    };
  }
  if (named && isBlocked(named, facts)) {
    return { rule: "subagent-blocked-pattern", seen: `Subagents may not use ${named}.`, instead };
  }
  if (action.settled && !named) return undefined;
  if (subagents.requireModel && !named) {
    return {
      rule: "subagent-model-required",
      seen: "This spawn names no model.",
      instead: allowed.length > 0 ? instead : "Name one.",
    };
  }
  // A subagent with no model of its own runs on its parent's.
  const model = named ?? caller.model;
  if (allowed.length === 0 || model === undefined || isAllowed(UNNAMED.includes(model) ? "auto" : model, allowed)) {
    return undefined;
  }
  return { rule: "subagent-allowlist", seen: `${model} is not among the models allowed for subagents.`, instead };
}

const ALLOWLIST = { subagents: { enforceAllowlist: true, allowedModels: ["sonnet"] } };
const NO_FAST_PARENT = { subagents: { blockParentFast: true } };

export const subagentModels: ToolRail = {
  id: "subagent-models",
  summary: "A spawn whose model is blocked, missing or off the allowlist, or whose parent is a fast model.",
  switch: "subagents.*",
  isOn: () => true,
  watches: () => ["action:spawn"],
  check(facts) {
    const found = objectionOf(facts);
    return found ? [{ ...found, verdict: facts.config.subagents.blockMode }] : [];
  },
  examples: {
    config: {},
    catches: [
      { call: { spawn: { model: "composer-2.5-fast" } }, rule: "subagent-blocked-pattern" },
      {
        config: { subagents: { blockedPatterns: ["^opus"] } },
        call: { spawn: { model: "opus" } },
        rule: "subagent-blocked-pattern",
      },
      {
        config: { subagents: { requireModel: true } },
        call: { spawn: { model: "inherit" } },
        rule: "subagent-model-required",
      },
      { config: ALLOWLIST, call: { spawn: { model: "opus" } }, rule: "subagent-allowlist" },
      { config: ALLOWLIST, caller: { model: "big-opus-5" }, call: { spawn: {} }, rule: "subagent-allowlist" },
      {
        config: NO_FAST_PARENT,
        caller: { model: "grok-4-fast" },
        call: { spawn: { model: "opus" } },
        rule: "subagent-parent-fast",
      },
    ],
    passes: [
      { call: { spawn: { model: "steadfast-fastest" } } },
      { config: { subagents: { requireModel: true } }, call: { spawn: { model: "opus" } } },
      { config: ALLOWLIST, call: { spawn: { model: "big-sonnet-5" } } },
      { config: { subagents: { allowedModels: ["sonnet"] } }, call: { spawn: { model: "opus" } } },
      {
        config: { subagents: { enforceAllowlist: true, allowedModels: { other: ["sonnet"] } } },
        call: { spawn: { model: "opus" } },
      },
      { config: NO_FAST_PARENT, caller: { model: "grok-4" }, call: { spawn: { model: "opus" } } },
    ],
  },
};

export const subagentEffort: ToolRail = {
  id: "subagent-min-effort",
  summary: "A spawn at too low an effort.",
  switch: "subagents.minEffort",
  isOn: ({ config }) => config.subagents.minEffort !== null,
  needs: "effort",
  watches: () => ["action:spawn"],
  check({ caller: { effort }, config: { subagents: { minEffort, blockMode } } }) {
    const level = EFFORTS.findIndex((known) => known === effort);
    return level < 0 || level >= EFFORTS.indexOf(minEffort!) ? [] : [{
      verdict: blockMode,
      seen: `Subagents need at least ${minEffort} effort, and this session runs at ${effort}.`,
      instead: "Do the work yourself, or tell the user.",
    }];
  },
  examples: {
    config: { subagents: { minEffort: "high" } },
    catches: [{ caller: { effort: "medium" }, call: { spawn: {} } }],
    passes: [{ caller: { effort: "high" }, call: { spawn: {} } }],
  },
};
