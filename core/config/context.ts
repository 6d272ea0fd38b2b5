// The config of what the agent is told.
import * as z from "zod/mini";
import { mattering, NEVER, towards, WHEN_RULE_OFF, whenHigher, whenLower, whenOff } from "./directions.ts";
import { atLeast, capability, section, setting, text, texts, toggle } from "./fields.ts";

export const CONTEXT_KEYS = {
  contract: section({
    enabled: capability(
      false,
      "Tell the agent the contract rules, your constraints, and where its work stands.",
      "About 2 KB of context a session, and a line a prompt.",
      whenOff("the contract and your constraints"),
    ),
    rules: setting(
      z.record(text, z.boolean()),
      {},
      "Contract rules switched on or off, by name. `tlc contract on|off` sets these.",
      WHEN_RULE_OFF,
    ),
    reminder: toggle(true, "Restate the contract rules' titles with each prompt.", whenOff("the contract's reminder")),
    constraints: toggle(
      true,
      "Pin the constraints in your prompts, and ask before a call that breaks one.",
      whenOff("your constraints"),
    ),
    replyLanguage: setting(z.nullable(text), null, "The language that the agent is to answer in.", NEVER),
  }),
  bootstrapExtra: setting(texts, [], "More lines for the start of each session.", NEVER),
  mcpPrime: setting(texts, [], "MCP steps that the agent is to take at the start of each session.", NEVER),
};

export const LESSONS = section({
  enabled: capability(
    false,
    "Learn from repeated failures, and give lessons to the agent.",
    "Up to 1 KB of context a session.",
    whenOff("lessons"),
  ),
  maxInjectSession: setting(
    atLeast(0),
    5,
    "How many lessons a session starts with.",
    whenLower("the lessons that a session starts with"),
  ),
  maxInjectRetry: setting(
    atLeast(0),
    8,
    "How many go with a send-back.",
    whenLower("the lessons that go with a send-back"),
  ),
  maxCharsSession: setting(
    atLeast(0),
    900,
    "Their length at the start of a session.",
    whenLower("the room for a session's lessons"),
  ),
  maxCharsRetry: setting(
    atLeast(0),
    1400,
    "Their length with a send-back.",
    whenLower("the room for a send-back's lessons"),
  ),
  promoteHitCount: setting(
    atLeast(1),
    2,
    "In how many sessions a failure must repeat to become an active lesson.",
    NEVER,
  ),
  decayLambda: setting(
    atLeast(0),
    0.02,
    "How fast an automatic lesson fades, per hour.",
    mattering("always", whenHigher("how fast your lessons fade")),
  ),
  projectBoost: setting(atLeast(0), 1.5, "How much a project's own lessons outrank the others.", NEVER),
  syncRulesFile: setting(
    // A boolean is translated at load, so no reader meets one.
    z.union([z.enum(["auto", "always", "never"]), z.boolean()]) as z.ZodMiniType<"auto" | "always" | "never">,
    "auto",
    "Whether lessons go into the host's rules file. `auto`: where it needs that.",
    mattering(
      "always",
      towards("when your lessons are written into the project", ["never", false], ["auto"], ["always", true]),
    ),
  ),
  gardenOnSessionEnd: toggle(true, "Promote, withhold and prune lessons when a session ends.", NEVER),
});
