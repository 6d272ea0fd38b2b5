// The one description of the config. Defaults, types, validation and the docs table all come from it.
import * as z from "zod/mini";
import { CONTEXT_KEYS, LESSONS } from "./context.ts";
import {
  mattering,
  NEVER,
  orEmpty,
  towards,
  WHEN_GATE_REMOVED,
  WHEN_RULE_REPLACED,
  whenAdded,
  whenHigher,
  whenLower,
  whenOff,
  whenOn,
  whenRemoved,
} from "./directions.ts";
import { atLeast, capability, described, section, setting, text, texts, toggle } from "./fields.ts";
import { OBS_SECTIONS } from "./obs.ts";
import { OUTSIDE_SECTIONS } from "./outside.ts";
import { RAIL_SECTIONS } from "./rails.ts";

const ruleSwitch = (id: string) =>
  section({
    enabled: toggle(true, "Whether this floor rule applies.", whenOff(`the ${id} rule`)),
    exceptPaths: setting(texts, [], "Path patterns that this floor rule ignores.", whenAdded(`makes ${id} ignore`)),
    exceptCommands: setting(
      texts,
      [],
      "Command patterns that this floor rule ignores.",
      whenAdded(`makes ${id} ignore`),
    ),
  });

const customRule = z.object({
  verdict: described(z.enum(["deny", "ask"]), "What happens to a matching call."),
  commands: setting(texts, [], "Command patterns that match."),
  paths: setting(texts, [], "Path patterns that match."),
  on: setting(z.array(z.enum(["read", "write", "delete"])), ["write", "delete"], "Which uses of those paths match."),
  reason: setting(text, "Ask the user how to go on.", "What the agent is told to do instead."),
}).check(z.refine((rule) => rule.commands.length + rule.paths.length > 0, 'needs "commands" or "paths"'));

const command = z.nullable(z.union([text, z.array(z.string()).check(z.minLength(1))]));

const gateCommands = {
  lintCommand: setting(
    command,
    null,
    "The lint gate. A list is run as it is, and a string by the shell.",
    WHEN_GATE_REMOVED,
  ),
  testCommand: setting(command, null, "The test gate, in the same forms.", WHEN_GATE_REMOVED),
};

export const configSchema = z.object({
  version: setting(z.literal(1), 1, "The format of this file.", NEVER),
  mode: setting(
    z.enum(["paired", "solo", "focus"]),
    "solo",
    "How often the agent turns to you.",
    towards("the mode", ["paired"], ["solo", "focus"]),
  ),
  roots: setting(texts, [], "Machine config only. If any are named, only the floor applies outside these directories."),
  projectName: setting(
    z.nullable(text),
    null,
    "What the handoff calls the project. Its folder's name if unset.",
    NEVER,
  ),
  codePaths: setting(
    texts,
    [],
    "Path patterns that count as code. With none, everything but prose does.",
    mattering(
      "while turns are checked",
      orEmpty(whenRemoved("stops counting as code"), "everything", "checks only changes to"),
    ),
  ),
  floor: section({
    projectDirs: setting(
      texts,
      [],
      "More directories that count as the project. Not the home or anything above it.",
      whenAdded("lets the agent delete and overwrite files in"),
    ),
    onAsk: setting(
      z.enum(["prompt", "deny"]),
      "prompt",
      "`deny` turns every ask into a refusal, for unattended runs.",
      towards("what an ask does", ["deny"], ["prompt"]),
    ),
    rules: section({
      "work-loss": ruleSwitch("work-loss"),
      "check-bypass": ruleSwitch("check-bypass"),
      "infra-destruction": ruleSwitch("infra-destruction"),
      "remote-destruction": ruleSwitch("remote-destruction"),
      "publishing": ruleSwitch("publishing"),
      "protection-removal": ruleSwitch("protection-removal"),
      "default-branch-rewrite": ruleSwitch("default-branch-rewrite"),
      "secret-access": section({
        exceptPaths: setting(
          texts,
          [],
          "Path patterns of files that may be shown.",
          whenAdded("makes secret-access ignore"),
        ),
      }),
    }),
    custom: setting(
      z.record(text, customRule),
      {},
      "Floor rules that you add, by name. Each denies or asks.",
      WHEN_RULE_REPLACED,
    ),
  }),
  shell: section({
    catastrophicAsk: toggle(true, "`false` switches `infra-destruction` off.", whenOff("the infra-destruction rule")),
    stallDetection: capability(
      false,
      "Refuse a command that keeps failing with nothing changed.",
      "A command that fails until a service is up may be refused.",
      whenOff("the shell-stall rail"),
    ),
    stallRepeatThreshold: setting(
      atLeast(2),
      3,
      "The attempt that is refused.",
      mattering({ while: "shell.stallDetection" }, whenHigher("the attempts at a failing command")),
    ),
  }),
  undo: section({
    enabled: capability(
      true,
      "Keep a point to go back to at each prompt, and before work is discarded.",
      "Disk space, and about two `git status` at each prompt.",
      whenOff("undo"),
    ),
  }),
  grind: section({
    enabled: capability(
      false,
      "Run the lint and test gates when a turn that changed code ends.",
      "Each such turn takes as long as they do, and a flaky test wastes send-backs.",
      whenOff("the gates"),
    ),
    paused: toggle(
      false,
      "Skip the gates and rails at the end of a turn. `tlc pause` and `tlc resume` set it.",
      mattering("always", whenOn("pauses the gates and rails at the end of a turn")),
    ),
    checkBeforePush: toggle(
      true,
      "Hold a push or a new pull request until the gates have run on the agent's changes.",
      whenOff("the check before a push"),
    ),
    ...gateCommands,
    directories: setting(
      z.record(text, z.object(gateCommands)),
      {},
      "Gates for parts of a monorepo, by directory.",
      WHEN_GATE_REMOVED,
    ),
    appendFiles: setting(
      z.enum(["auto", "always", "never"]),
      "auto",
      "Whether a gate is handed the changed files.",
      towards("when a gate is handed only the changed files", ["never"], ["auto"], ["always"]),
    ),
    maxLoops: setting(
      atLeast(0),
      5,
      "How often the agent is sent back in one user turn.",
      mattering("while turns are checked", whenLower("the number of send-backs")),
    ),
    timeoutSeconds: setting(
      atLeast(0.1),
      300,
      "How long one gate may run.",
      mattering("while turns are checked", whenLower("the seconds that a gate may run")),
    ),
  }),
  docs: section({
    command: setting(
      command,
      null,
      "The docs gate, run when a turn that changed any file ends.",
      WHEN_GATE_REMOVED,
    ),
    severity: setting(
      z.enum(["warn", "deny"]),
      "warn",
      "`warn` tells you of a failure; `deny` sends the agent back.",
      towards("what a failed docs gate does", ["deny"], ["warn"]),
    ),
  }),
  evidence: section({
    enabled: capability(
      false,
      "A turn that changed code needs a check that passed on that code.",
      "Up to two send-backs where the agent piped or skipped its check.",
      whenOff("the evidence check"),
    ),
  }),
  uiProof: section({
    enabled: capability(
      false,
      "A turn that changed UI files needs a browser check on them.",
      "The agent needs a browser, and is sent back up to twice if it used none.",
      whenOff("the ui-proof rail"),
    ),
    command: setting(command, null, "The ui gate, run when a turn that changed UI files ends.", WHEN_GATE_REMOVED),
    extraPaths: setting(texts, [], "More path patterns that count as UI.", whenRemoved("stops counting as UI")),
    exceptPaths: setting(texts, [], "Path patterns that never count as UI.", whenAdded("makes ui-proof ignore")),
    extraTools: setting(
      texts,
      [],
      "More tools that look at a page, by the host's name for them.",
      whenAdded("takes as a browser check any call of"),
    ),
    extraHosts: setting(
      texts,
      [],
      "Patterns of public host names that serve the app, such as a tunnel's.",
      whenAdded("takes as the app any page on"),
    ),
  }),
  ...RAIL_SECTIONS,
  ...CONTEXT_KEYS,
  ...OBS_SECTIONS,
  ...OUTSIDE_SECTIONS,
  intelligence: section({
    gapFeedback: toggle(true, "List findings in send-backs and the handoff, not just the end of the output.", NEVER),
    failureClassification: toggle(
      true,
      "Give each failure a category in the records and in `tlc handoff --json`.",
      NEVER,
    ),
    progressiveContext: toggle(true, "Show more detail with each send-back.", NEVER),
    autopilot: toggle(false, "Add general advice to a send-back: numbered steps, and the built-in lessons.", NEVER),
    progressiveHandoff: toggle(true, "Tell a new session what earlier ones left open.", whenOff("the handoff")),
    idleTurnGate: toggle(false, "Send back a turn that did nothing while work is open.", whenOff("the idle-turn rail")),
    budgetContinue: capability(
      false,
      "Tell an agent under pressure to go on while work is open.",
      "It can prolong a turn that was rightly over.",
      whenOff("the budget-continue rail"),
    ),
    budgetContinueAfterLoops: setting(
      atLeast(0),
      3,
      "How many send-backs count as pressure.",
      mattering({ while: "intelligence.budgetContinue" }, whenHigher("the send-backs that count as pressure")),
    ),
    lessons: LESSONS,
  }),
});

export type Config = z.output<typeof configSchema>;

/** A cloned repository may not widen where tlc applies, or name an endpoint. */
export const MACHINE_ONLY = ["roots", "export", "models", "codeGraph"] as const;
