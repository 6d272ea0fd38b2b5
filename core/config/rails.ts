// The config sections of the rails.
import { EFFORTS } from "../session/event.ts";
import { DESIGN_CONTRACT } from "./design-contract.ts";
import {
  mattering,
  onAnyHost,
  orEmpty,
  towards,
  whenAdded,
  whenChanged,
  whenHigher,
  whenLower,
  whenOff,
  whenRemoved,
} from "./directions.ts";
import { atLeast, capability, section, setting, text, texts, toggle } from "./fields.ts";
import { RESEARCH_CLAIMS } from "./research-claims.ts";
import * as z from "zod/mini";

const perHost = z.union([texts, z.record(text, texts)]);

export const RAIL_SECTIONS = {
  planGate: section({
    enabled: capability(
      false,
      "Hold a turn's changes to the plan that the agent declared.",
      "A send-back for each unforeseen file.",
      whenOff("the plan rail"),
    ),
    windowMinutes: setting(atLeast(0), 120, "How long a plan holds.", whenLower("the minutes that a plan holds")),
  }),
  shipGate: section({
    enabled: capability(
      false,
      "A claim that work is ready to ship needs a recent PASS verdict on file.",
      "You need a script that writes verdicts into `shipGate.evidenceDir`.",
      whenOff("the ship rail"),
    ),
    runtimePathPrefixes: setting(
      texts,
      ["src", "apps", "libs", "packages", "deploy", "scripts"],
      "Changes here, or to a root Dockerfile, need one.",
      whenRemoved("lets a ship claim pass unchecked for"),
    ),
    runtimePathExcludes: setting(
      texts,
      [".tlc/", "**/node_modules/", "**/.git/"],
      "Path patterns that never need one.",
      whenAdded("lets a ship claim pass unchecked for"),
    ),
    evidenceDir: setting(
      z.nullable(text),
      null,
      "Holds a folder for each run, with its `90-verdict.txt`.",
      whenChanged("where ship verdicts are read"),
    ),
    evidenceMaxAgeHours: setting(
      atLeast(0),
      48,
      "How long a verdict lasts.",
      whenHigher("the hours that a ship verdict lasts"),
    ),
    emptyDiffAntiShip: toggle(
      false,
      "Refuse a ship claim from a turn that changed nothing.",
      mattering("always", whenOff("the empty-diff rail")),
    ),
    claimWindowMinutes: setting(
      atLeast(0),
      10,
      "How long a claim stands.",
      mattering("while turns are checked", whenLower("the minutes that a ship claim stands")),
    ),
  }),
  comments: section({
    enabled: capability(
      false,
      "Check the comments that a turn adds.",
      "By default a new comment needs a tag such as `why:`.",
      whenOff("the comments rail"),
    ),
    onViolation: setting(
      z.enum(["followup", "off"]),
      "followup",
      "`off` tells you, and does not send the agent back.",
      towards("what a refused comment does", ["followup"], ["off"]),
    ),
    mode: setting(
      z.enum(["declared", "resolvable", "strict"]),
      "declared",
      "Which comments may be added.",
      towards("which comments may be added", ["strict"], ["resolvable"], ["declared"]),
    ),
  }),
  designContract: DESIGN_CONTRACT,
  duplication: section({
    enabled: capability(
      false,
      "Refuse added lines that repeat a run found elsewhere.",
      "Some seconds at the end of a turn in a large repository.",
      whenOff("the duplication rail"),
    ),
    minRun: setting(
      atLeast(2),
      6,
      "The shortest run that counts, in lines.",
      whenHigher("the lines that count as a duplicate"),
    ),
  }),
  supplyChain: section({
    enabled: capability(
      false,
      "A new dependency needs a version, and a change to its lockfile.",
      "A send-back until the lockfile is updated.",
      whenOff("the supply-chain rail"),
    ),
  }),
  researchClaims: RESEARCH_CLAIMS,
  observe: section({
    enabled: toggle(
      false,
      "At the end of a turn, run the rails that are off, and only record what they would do.",
      whenOff("observe mode"),
    ),
    rails: setting(
      texts,
      [],
      "Which of them. All, if none is named.",
      orEmpty(whenRemoved("stops observing"), "everything", "observes only"),
    ),
  }),
  subagents: section({
    enforceAllowlist: toggle(
      false,
      "Only `allowedModels` may be spawned. An empty list enforces nothing.",
      whenOff("the list of models allowed for subagents"),
    ),
    allowedModels: setting(
      perHost,
      [],
      "Model names, for every host or by host.",
      mattering(
        { while: "subagents.enforceAllowlist" },
        onAnyHost(orEmpty(whenAdded("lets subagents use"), "no limit", "lets subagents use any model")),
      ),
    ),
    requireModel: capability(
      false,
      "An agent must name the model of each subagent that it starts.",
      "The agent has to repeat a spawn that named none.",
      whenOff("the need for a spawn to name its model"),
    ),
    blockedPatterns: setting(
      perHost,
      ["[-/]fast(?![a-z0-9])"],
      "Regular expressions for refused models, for every host or by host.",
      onAnyHost(whenRemoved("lets subagents use models that match")),
    ),
    minEffort: setting(
      z.nullable(z.enum(EFFORTS)),
      null,
      "The lowest effort at which a subagent may be spawned.",
      towards("the lowest effort for a subagent", ...EFFORTS.toReversed().map((effort) => [effort]), [null]),
    ),
    blockParentFast: toggle(
      false,
      "An agent whose own model is refused, or is a fast one, may not spawn.",
      whenOff("the ban on spawns by a fast model"),
    ),
    blockMode: setting(
      z.enum(["deny", "ask"]),
      "deny",
      "What happens to a spawn that breaks these rules.",
      towards("what a refused spawn draws", ["deny"], ["ask"]),
    ),
    readOnlyTypes: setting(
      texts,
      ["explore"],
      "Subagent types that may change nothing.",
      whenRemoved("allows changes by subagents of type"),
    ),
  }),
  untrustedContent: section({
    enabled: capability(
      false,
      "Mark web, MCP and fetched output as data.",
      "A line of context in a turn that fetches.",
      whenOff("the untrusted-content rail"),
    ),
    mode: setting(
      z.enum(["frame", "enforce"]),
      "frame",
      "`enforce` also asks before a command found in that output.",
      towards("the untrusted-content rail", ["enforce"], ["frame"]),
    ),
    extraTools: setting(
      texts,
      [],
      "More tools whose output is untrusted, by the host's name for them.",
      whenRemoved("trusts the output of"),
    ),
    extraCommandPatterns: setting(
      texts,
      [],
      "More commands whose output is untrusted.",
      whenRemoved("trusts the output of"),
    ),
  }),
  shortcuts: section({
    enabled: capability(
      false,
      "Refuse skipped tests, masked checks, and a commit over a failing check.",
      "You must skip a test yourself, or allow that call.",
      whenOff("the shortcut rail"),
    ),
  }),
  secretWrite: section({
    enabled: capability(
      true,
      "Refuse putting a credential where git would track it.",
      "A realistic fake key outside a test may be refused.",
      whenOff("the secret-write rail"),
    ),
  }),
  attribution: section({
    enabled: toggle(false, "Refuse AI credit lines in commits and pull requests.", whenOff("the attribution rail")),
  }),
  englishIdentifiers: section({
    enabled: toggle(
      false,
      "Refuse branch names and commit subjects that are not in English.",
      whenOff("the english-identifiers rail"),
    ),
  }),
  rules: section({
    enabled: capability(
      false,
      "Apply your rules, which are Markdown files.",
      "You write them: see `tlc help rules`.",
      whenOff("your rules"),
    ),
  }),
};
