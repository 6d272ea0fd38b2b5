// One switch for a rule's text and its enforcement.
import { setValue, valueAt } from "../../config/keys.ts";
import type { Config } from "../../config/schema.ts";
import { INVARIANTS } from "./built-in.ts";
import type { ContractRule } from "./rule.ts";

/** The config key that switches each enforcer, and the value that leaves it off. The floor's have none. */
const SWITCHES: Record<string, [key: string, off: unknown]> = {
  evidence: ["evidence.enabled", false],
  shortcut: ["shortcuts.enabled", false],
  "shell-stall": ["shell.stallDetection", false],
  "shell-posture-paired": ["mode", "solo"],
  lessons: ["intelligence.lessons.enabled", false],
  attribution: ["attribution.enabled", false],
  "english-identifiers": ["englishIdentifiers.enabled", false],
};

function switchesOf({ enforcers }: ContractRule): [key: string, off: unknown][] {
  return enforcers.flatMap((id) => Object.hasOwn(SWITCHES, id) ? [SWITCHES[id]!] : []);
}

/** An opt-in rule is also on while its rail is, so that an agent is told what it will be held to. */
export function isRuleOn(rule: ContractRule, config: Config): boolean {
  if (INVARIANTS.includes(rule.name)) return true;
  const chosen = Object.hasOwn(config.contract.rules, rule.name) ? config.contract.rules[rule.name] : undefined;
  if (rule.paragraphs[0]!.includes("{language}")) return config.contract.replyLanguage !== null && chosen !== false;
  return chosen ?? (!rule.optIn || switchesOf(rule).some(([key]) => valueAt(config, key) === true));
}

/** Switching a rule off takes its enforcers along, and opting in to one brings them. Returns the keys that it set, by rule. */
export function applySwitches(rules: readonly ContractRule[], config: Config): Record<string, string> {
  const set: Record<string, string> = {};
  for (const rule of rules.filter(({ name }) => !INVARIANTS.includes(name))) {
    const chosen = config.contract.rules[rule.name];
    for (const [key, off] of switchesOf(rule)) {
      if (chosen !== false && !(chosen === true && rule.optIn && off === false)) continue;
      setValue(config, key, chosen || off);
      set[key] = rule.name;
    }
  }
  return set;
}
