// What holds an agent to each rule, as things are configured.
import type { ContractRule } from "../context/contract/rule.ts";
import { isRuleOn } from "../context/contract/switches.ts";
import { FLOOR_RULES } from "../floor/rules/index.ts";
import type { Settings } from "../rails/rail.ts";
import { STOP_RAILS } from "../rails/stop-rails.ts";
import { TOOL_RAILS } from "../rails/tool-rails.ts";

interface Enforcer {
  id: string;
  isOn(settings: Settings): boolean;
  onlyRecords?: boolean;
}

export interface Enforcement {
  status: "enforced" | "partial" | "recorded" | "prose only" | "off";
  enforcers: { id: string; on: boolean }[];
}

export function enforcerNamed(id: string): Enforcer | undefined {
  const known: Enforcer[] = [
    ...FLOOR_RULES.map(({ id }) => ({ id, isOn: () => true })),
    ...TOOL_RAILS,
    ...STOP_RAILS,
    { id: "evidence", isOn: ({ config }) => config.evidence.enabled },
    { id: "lessons", isOn: ({ config }) => config.intelligence.lessons.enabled, onlyRecords: true },
  ];
  const own = (settings: Settings): boolean => settings.rules.some(({ name }) => `rule:${name}` === id);
  return id.startsWith("rule:") ? { id, isOn: own } : known.find((enforcer) => enforcer.id === id);
}

export function enforcementOf(rule: ContractRule, settings: Settings): Enforcement {
  const named = rule.enforcers.flatMap((id) => enforcerNamed(id) ?? []);
  const active = named.filter((enforcer) => enforcer.isOn(settings));
  const enforcers = named.map((enforcer) => ({ id: enforcer.id, on: active.includes(enforcer) }));
  if (!isRuleOn(rule, settings.config)) return { status: "off", enforcers };
  if (active.length === 0) return { status: "prose only", enforcers };
  if (active.every(({ onlyRecords }) => onlyRecords)) return { status: "recorded", enforcers };
  return { status: rule.gap || active.length < named.length ? "partial" : "enforced", enforcers };
}
