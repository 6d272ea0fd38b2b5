// Why a rule that loads may still never be satisfied, or never do anything.
import { commandText, type Gate, gatesOf } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { listed } from "../../lib/text.ts";
import { words } from "../../shell/options.ts";
import { invocationOf } from "../../shell/subcommand.ts";
import { callTriggers, type OperatorRule, type Requirement, spelled, type Trigger } from "../operator-rule.ts";
import { isCommand, TRIGGERS } from "./commands.ts";

export interface RuleEnvironment {
  config: Config;
  untrusted: readonly Gate[];
  inRepository: boolean;
}

/** The hosts' names for the tools without which such a proof cannot be had. */
const ONLY_ROUTES: Partial<Record<Requirement["kind"], RegExp>> = {
  command: /^(Bash|Shell|PowerShell)$/,
  subagent: /^(Agent|Task)$/,
  review: /^(Agent|Task)$/,
};

function refusesItsProof(trigger: Trigger, { kind, value }: Requirement): boolean {
  if (trigger.kind === "tool") return ONLY_ROUTES[kind]?.test(trigger.value) ?? false;
  if (kind !== "command" || trigger.kind === "stop") return false;
  const argv = words(value);
  const patterns: readonly string[] = "value" in trigger ? [trigger.value] : TRIGGERS[trigger.kind].commands;
  return patterns.some((pattern) => isCommand(pattern, { argv, dryRun: invocationOf(argv).dryRun }));
}

function gateFlaw(kind: string, { config, untrusted }: RuleEnvironment): string | undefined {
  if (!gatesOf(config).some((gate) => gate.kind === kind)) {
    const fix = kind === "docs"
      ? "Set docs.command"
      : kind === "ui"
      ? "Set uiProof.command"
      : `Run \`tlc gate ${kind}-command <command>\``;
    return `can never hold: this project has no ${kind} command. ${fix}`;
  }
  const commands = untrusted.filter((gate) => gate.kind === kind).map(({ command }) => `\`${commandText(command)}\``);
  return commands.length === 0
    ? undefined
    : `holds only if the agent runs ${listed(commands)} itself: tlc will not, as it is not trusted. Run \`tlc trust\``;
}

function flawOf(wanted: Requirement, rule: OperatorRule, environment: RuleEnvironment): string | undefined {
  const blocker = callTriggers(rule).find((trigger) => refusesItsProof(trigger, wanted));
  if (blocker) return `can never hold: \`on: ${spelled(blocker)}\` refuses the call that would prove it. Narrow \`on\``;
  if (wanted.kind === "file" && /^\.tlc\/harness(\/|$)/.test(wanted.value.replace(/^\.\//, ""))) {
    return "can never hold: an agent may not write under .tlc/harness. Name another place";
  }
  if (wanted.kind === "review" && !environment.inRepository) return "can never hold: a review needs a git repository";
  return wanted.kind === "gate" ? gateFlaw(wanted.value, environment) : undefined;
}

export function flawsOf(rule: OperatorRule, environment: RuleEnvironment): string[] {
  const idle = rule.on.filter((trigger) => trigger.kind !== "stop" && !callTriggers(rule).includes(trigger));
  const blind = !environment.inRepository && rule.on.some(({ kind }) => kind === "stop");
  return [
    ...idle.map((trigger) =>
      `\`otherwise: ${rule.otherwise}\` does nothing on ${spelled(trigger)}. Use deny or ask, or \`on: stop\`.`
    ),
    ...blind ? ["`on: stop` is skipped: outside a git repository, tlc cannot tell what a turn changed."] : [],
    ...rule.require.flatMap((wanted) => {
      const flaw = flawOf(wanted, rule, environment);
      return flaw ? [`${spelled(wanted)} ${flaw}.`] : [];
    }),
  ];
}
