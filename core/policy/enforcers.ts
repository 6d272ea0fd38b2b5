// What holds an agent to each rule, as things are configured.
import { valueAt } from "../config/keys.ts";
import type { ContractRule } from "../context/contract/rule.ts";
import { isRuleOn } from "../context/contract/switches.ts";
import { FLOOR_RULES } from "../floor/rules/index.ts";
import type { Settings } from "../rails/rail.ts";
import { STOP_RAILS } from "../rails/stop-rails.ts";
import { TOOL_RAILS } from "../rails/tool-rails.ts";
import type { Signal } from "../session/capabilities.ts";

interface Enforcer {
  id: string;
  isOn(settings: Settings): boolean;
  onlyRecords?: boolean;
  needs?: Signal;
}

export interface Enforcement {
  status: "enforced" | "partial" | "recorded" | "prose only" | "off";
  enforcers: { id: string; on: boolean }[];
}

const AT_STOP: readonly Enforcer[] = [...STOP_RAILS, { id: "evidence", isOn: ({ config }) => config.evidence.enabled }];

const BUILT_IN: readonly Enforcer[] = [
  ...FLOOR_RULES.map(({ id }): Enforcer => ({
    id,
    isOn: ({ config }) => valueAt(config, `floor.rules.${id}.enabled`) !== false,
  })),
  ...TOOL_RAILS,
  ...AT_STOP,
  { id: "lessons", isOn: ({ config }) => config.intelligence.lessons.enabled, onlyRecords: true },
];

export function enforcerNamed(id: string): Enforcer | undefined {
  const own = (settings: Settings): boolean => settings.rules.some(({ name }) => `rule:${name}` === id);
  return id.startsWith("rule:") ? { id, isOn: own } : BUILT_IN.find((enforcer) => enforcer.id === id);
}

/** Those that can stop an agent, whether they are on or not. */
export function enforcersFor({ rules }: Settings): Enforcer[] {
  return [
    ...BUILT_IN.filter(({ onlyRecords }) => !onlyRecords),
    ...rules.map(({ name }) => enforcerNamed(`rule:${name}`)!),
  ];
}

export function activeEnforcers(settings: Settings): Pick<Enforcer, "id" | "needs">[] {
  const isPaused = (enforcer: Enforcer): boolean => settings.config.grind.paused && AT_STOP.includes(enforcer);
  return enforcersFor(settings).filter((enforcer) => enforcer.isOn(settings) && !isPaused(enforcer))
    .map(({ id, needs }) => needs ? { id, needs } : { id });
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
