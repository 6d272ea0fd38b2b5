import { INVARIANTS } from "../../../core/context/contract/built-in.ts";
import { fullContract } from "../../../core/context/contract/render.ts";
import { type ContractRule, loadContract } from "../../../core/context/contract/rule.ts";
import { isRuleOn } from "../../../core/context/contract/switches.ts";
import { nearest } from "../../../core/lib/suggest.ts";
import { printable } from "../../../core/lib/text.ts";
import { enforcementOf } from "../../../core/policy/enforcers.ts";
import type { Policy } from "../../../core/policy/policy.ts";
import { syncRulesFiles, wordingIn } from "../../../platform/events/preview.ts";
import { print, printError, printJson } from "../../../platform/os/terminal.ts";
import { foldersOf, machineConfigFile, markdownIn, switchesFile } from "../../../platform/policy/config.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import type { Project } from "../../../platform/session/project.ts";
import {
  type Command,
  CommandError,
  currentProject,
  type Invocation,
  JSON_FLAG,
  requireOperator,
  UsageError,
  YES_FLAG,
} from "../../kit/command.ts";
import { setConfigKey } from "../../kit/policy-files.ts";
import { warn } from "../../kit/progress.ts";
import { columns } from "../../kit/table.ts";
import { refreshSkills } from "../../setup/skills.ts";
import { preview } from "./preview.ts";

const OFF_NOTE = "The contract is off here, so sessions are not given it. `tlc contract on` switches it on.";

function stateOf(invocation: Invocation): { project: Project; policy: Policy; rules: ContractRule[] } {
  const project = currentProject(invocation);
  const policy = loadPolicy(project, invocation.machine);
  const files = markdownIn("contract", foldersOf("contract", project, invocation.machine));
  for (const { name, fault } of files) if (fault) warn(printable(`${name}: it cannot be read (${fault}).`));
  return { project, policy, rules: loadContract(files.filter(({ fault }) => !fault)).rules };
}

function show(invocation: Invocation): void {
  const { project, policy, rules } = stateOf(invocation);
  const { config } = policy;
  const text = fullContract(rules, wordingIn(project.root, policy));
  if (invocation.flags.json) {
    const listed = rules.map((rule) => ({
      name: rule.name,
      title: rule.title,
      origin: rule.origin,
      words: rule.words,
      on: isRuleOn(rule, config),
    }));
    return printJson({ enabled: config.contract.enabled, rules: listed, text });
  }
  print(...text.split("\n").map(printable));
  if (!config.contract.enabled) printError(OFF_NOTE);
}

function enforcers(invocation: Invocation): void {
  const { policy, rules } = stateOf(invocation);
  const found = rules.map((rule) => ({ name: rule.name, ...enforcementOf(rule, policy), gap: rule.gap ?? null }));
  if (invocation.flags.json) return printJson({ enabled: policy.config.contract.enabled, rules: found });
  const rows = found.map(({ name, status, enforcers, gap }) => {
    const by = enforcers.map(({ id, on }) => on ? id : `${id} (off)`).join(", ");
    return [name, status, printable(status === "partial" && gap ? `${by}. ${gap}` : by)];
  });
  print(
    ...columns([["contract rule", "standing", "enforced by"], ...rows], ""),
    "",
    "prose only: the agent is told, and nothing checks. partial: some breaches are caught. recorded: noted, not refused.",
  );
  if (!policy.config.contract.enabled) printError(OFF_NOTE);
}

function keyFor(name: string | undefined, on: boolean, invocation: Invocation): string {
  if (name === undefined) return "contract.enabled";
  if (name === "reminder" || name === "constraints") return `contract.${name}`;
  const { rules, policy } = stateOf(invocation);
  const names = rules.map((rule) => rule.name);
  if (!names.includes(name)) {
    throw new UsageError(`no contract rule "${name}". Did you mean "${nearest(name, names)}"?`);
  }
  if (INVARIANTS.includes(name)) throw new CommandError(`${name} has no switch: it holds whenever the contract does.`);
  if (name === "reply-language" && on && !invocation.flags.language && policy.config.contract.replyLanguage === null) {
    throw new UsageError("say which language, as in: tlc contract on reply-language --language Turkish");
  }
  return `contract.rules.${name}`;
}

async function turn(invocation: Invocation, on: boolean, name: string | undefined): Promise<void> {
  const { flags, machine } = invocation;
  const key = keyFor(name, on, invocation);
  requireOperator(invocation);
  const project = currentProject(invocation);
  const file = flags.global ? machineConfigFile(machine) : switchesFile(project, machine);
  await setConfigKey(invocation, file, key, on);
  if (flags.language) await setConfigKey(invocation, file, "contract.replyLanguage", flags.language);
  const { policy, rules } = stateOf(invocation);
  const rule = rules.find((each) => each.name === name);
  const enforcers = rule
    ? enforcementOf(rule, policy).enforcers.map(({ id, on }) => `${id} is ${on ? "on" : "off"}`)
    : [];
  print(
    `${name ?? "The contract"} is ${on ? "on" : "off"} ${flags.global ? "on this machine" : "in this project"}.${
      enforcers.length > 0 ? ` Of what enforces it, ${enforcers.join(" and ")}.` : ""
    }`,
  );
  if (policy.origins[key] !== file) {
    print(`This project overrides that, in ${printable(policy.origins[key] ?? "its config")}.`);
  }
  if (name !== undefined && !policy.config.contract.enabled) print(OFF_NOTE);
  if (flags.global) refreshSkills(machine);
  for (const warning of await syncRulesFiles(project, machine)) warn(warning);
}

const READERS: Record<string, Command["run"]> = { show, enforcers, preview };

export const command: Command = {
  summary: "Show or switch the contract rules, which the agent is told to follow.",
  usage: "[show | enforcers | preview | on [rule] | off [rule]]",
  details: "show       the full contract\n" +
    "enforcers  what holds the agent to each contract rule, if anything does\n" +
    "preview    exactly what a new session would be given, in bytes\n" +
    "on, off    one contract rule, with what enforces it; with no name, the whole contract",
  flags: {
    ...JSON_FLAG,
    prompt: { value: "text", help: "With preview: also what this prompt would bring." },
    host: { value: "name", help: "With preview: the host to show it for." },
    global: { help: "With on or off: for every project on this machine." },
    language: { value: "name", help: "With `on reply-language`: the language." },
    ...YES_FLAG,
  },
  actions: [...Object.keys(READERS), "on", "off"],
  maxArgs: 2,
  run(invocation) {
    const [action = "show", name] = invocation.args;
    if (action === "on" || action === "off") return turn(invocation, action === "on", name);
    if (name !== undefined) throw new UsageError(`unexpected "${name}". See \`tlc contract --help\`.`);
    return READERS[action]!(invocation);
  },
};
