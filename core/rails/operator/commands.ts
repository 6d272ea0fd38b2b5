// Which commands the words in a rule stand for.
import { matchesCommand } from "../../floor/patterns.ts";
import { hasWildcard } from "../../lib/glob.ts";
import type { Effect, Run } from "../../shell/effects.ts";
import { words } from "../../shell/options.ts";
import { invocationOf, programName } from "../../shell/subcommand.ts";
import type { Trigger } from "../operator-rule.ts";
import type { Tag } from "../tags.ts";

type Argv = readonly string[];

const INTERPRETERS = "sh bash zsh node python ruby";

/** The effect that each of these triggers waits for, and the plain commands that have it. */
export const TRIGGERS = {
  commit: { effect: "commit", commands: ["git commit"] },
  push: { effect: "push", commands: ["git push"] },
  "pr-open": { effect: "pull-request", commands: ["gh pr create", "gh pr new", "gh pr ready", "glab mr create"] },
} as const;

/** `npm run test` is `npm test`, and `/usr/bin/python3` is `python`. */
function plainly([path = "", ...args]: Argv): string[] {
  const program = programName(path);
  return [program, ...args.slice(/^(npm|pnpm|yarn)$/.test(program) && args[0] === "run" && args[1] ? 1 : 0)];
}

/** `./review.sh` may as well be started as `bash review.sh`. */
function namesScript(pattern: string): boolean {
  return /[./]/.test(words(pattern)[0] ?? "");
}

/** A dry run does not count, unless the rule itself names one. */
export function isCommand(pattern: string, { argv, dryRun }: Pick<Run, "argv" | "dryRun">): boolean {
  const wanted = plainly(words(pattern));
  if (dryRun && !invocationOf(wanted).dryRun) return false;
  const interpreted = namesScript(pattern) && words(INTERPRETERS).includes(argv[0] ?? "");
  const spellings = interpreted ? [argv, argv.slice(1)] : [argv];
  return spellings.some((spelling) => matchesCommand(wanted.join(" "), plainly(spelling)));
}

/** Every call that `isCommand` would accept has one of these. */
export function commandTags(pattern: string): Tag[] {
  const [program = "", first = "-"] = plainly(words(pattern));
  if (hasWildcard(program)) return ["effect:run"];
  const own: Tag = first.startsWith("-") || hasWildcard(first) ? `run:${program}` : `run:${program} ${first}`;
  return [own, ...namesScript(pattern) ? words(INTERPRETERS).map((name): Tag => `run:${name}`) : []];
}

export function fires(trigger: Trigger, effect: Effect): boolean {
  if ("value" in trigger) {
    return trigger.kind === "command" && effect.kind === "run" && isCommand(trigger.value, effect);
  }
  return trigger.kind !== "stop" && effect.kind === TRIGGERS[trigger.kind].effect;
}

export function triggerTags(trigger: Trigger): Tag[] {
  if ("value" in trigger) {
    if (trigger.kind === "tool") return [`tool:${trigger.value}`];
    const tags = commandTags(trigger.value);
    return [...tags, ...tags.map((tag): Tag => `script:${tag.replace(/^effect:| .*/g, "")}`)];
  }
  if (trigger.kind === "stop") return [];
  const { effect } = TRIGGERS[trigger.kind];
  return [`effect:${effect}`, `script:${effect}`];
}
