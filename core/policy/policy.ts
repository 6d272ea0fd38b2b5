// Everything that the operator's files come to, worked out once so that a hook has only to read it.
import type { ActiveTask } from "../checks/task/task.ts";
import { asWritten, keyMeantBy, translateAliases } from "../config/aliases.ts";
import { gatesOf } from "../config/gates.ts";
import { setValue, valueAt } from "../config/keys.ts";
import { type Layer, resolveConfig, type ResolvedConfig } from "../config/layers.ts";
import type { Source } from "../config/source.ts";
import { INVARIANTS } from "../context/contract/built-in.ts";
import { type ContractRule, loadContract } from "../context/contract/rule.ts";
import { applySwitches } from "../context/contract/switches.ts";
import type { LessonPolicy } from "../context/lessons/enforced.ts";
import { nearest } from "../lib/suggest.ts";
import { patternProblems } from "../rails/call/subagents/spawn.ts";
import type { OperatorRule } from "../rails/operator-rule.ts";
import { loadRules } from "../rails/operator/load.ts";
import type { Settings } from "../rails/rail.ts";
import { STOP_RAILS } from "../rails/stop-rails.ts";
import type { Tag } from "../rails/tags.ts";
import { watchedAfter } from "../rails/tool-rail.ts";
import { TOOL_RAILS } from "../rails/tool-rails.ts";
import { isObserved, namesRail } from "../rails/turn/observe.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { activeEnforcers, enforcerNamed } from "./enforcers.ts";
import { activeTask } from "./task.ts";
import { applyTrust, type Trust, type TrustRequest } from "./trust.ts";

export interface Policy extends ResolvedConfig, LessonPolicy {
  rules: OperatorRule[];
  task?: ActiveTask;
  /** The tags of the calls that some rail must see, before and after they run. */
  watches: { before: Tag[]; after: Tag[] };
  /** Whether anything checks a turn when it ends. */
  checksTurns: boolean;
  /** The operator's own rules for the contract. */
  contractFiles: Layer[];
  /** What the rails that are on need the agent to know. */
  protocols: string[];
  /** Set outside the machine's `roots`, where only the floor applies. */
  floorOnly?: boolean;
  /** What the repository asks for that the operator has not trusted, and that is therefore not obeyed. */
  waiting: TrustRequest[];
  /** What the repository loosens, with the operator's trust. */
  trusted: TrustRequest[];
}

/** The policy that the session obeys. */
export interface PolicyPort {
  policy(): Promise<Policy>;
}

function layersOf(sources: readonly Source[], kind: Source["kind"]): Layer[] {
  return sources.flatMap((source) => source.kind === kind && source.fault === undefined ? [source] : []);
}

function unknownRails({ config, origins }: ResolvedConfig): string[] {
  return config.observe.rails.filter((name) => !STOP_RAILS.some((rail) => namesRail(name, rail))).map((name) =>
    `${origins["observe.rails"]}: "observe.rails" ignores "${excerpt(name, 60)}". ` +
    `Did you mean "${nearest(name, STOP_RAILS.map(({ id }) => id))}"?`
  );
}

function strayNames({ config, origins }: ResolvedConfig, rules: readonly ContractRule[]): string[] {
  const names = rules.map(({ name }) => name);
  const switches = Object.entries(config.contract.rules).flatMap(([name, on]) => {
    const head = `${origins[`contract.rules.${name}`]}: "contract.rules" ignores "${excerpt(name, 60)}"`;
    if (INVARIANTS.includes(name)) return on ? [] : `${head}, which has no switch.`;
    return names.includes(name) || !config.contract.enabled ? [] : `${head}. Did you mean "${nearest(name, names)}"?`;
  });
  const enforcers = rules.flatMap(({ origin, enforcers }) =>
    enforcers.filter((id) => !enforcerNamed(id)).map((id) =>
      `${origin}: there is no enforcer "${excerpt(id, 60)}". Use a rule's or a rail's id.`
    )
  );
  return [...switches, ...enforcers];
}

/** The floor and its settings, with everything else off. */
export function floorOnly(whole: Policy): Policy {
  const { origins, problems, waiting, trusted } = whole;
  const isKept = (key: string): boolean => /^(floor|roots)/.test(keyMeantBy(key));
  const floorOrigins = Object.entries(origins).filter(([key]) => isKept(key));
  const written = asWritten(whole);
  const kept = {
    floor: written.floor,
    roots: written.roots,
    undo: { enabled: false },
    intelligence: { progressiveHandoff: false },
  };
  for (const [key] of floorOrigins.filter(([key]) => keyMeantBy(key) !== key)) {
    setValue(kept, key, valueAt(written, key));
  }
  const policy = compilePolicy([{ kind: "config", name: "", text: JSON.stringify(kept) }]);
  return {
    ...policy,
    origins: Object.fromEntries(floorOrigins),
    problems,
    // Output is masked in every folder, so a mask can be written back in any.
    watches: { before: ["quotes-mask"], after: [] },
    floorOnly: true,
    waiting: waiting.filter(({ key }) => isKept(key)),
    trusted: trusted.filter(({ key }) => isKept(key)),
  };
}

function resolveSources(sources: readonly Source[]): ResolvedConfig & { contract: ReturnType<typeof loadContract> } {
  const resolved = resolveConfig(layersOf(sources, "config"));
  const { config, origins } = resolved;
  const files = layersOf(sources, "contract");
  const chosen = Object.keys(config.contract.rules);
  const contract = chosen.length + files.length > 0 ? loadContract(files) : { rules: [], problems: [] };
  for (const [key, rule] of Object.entries(applySwitches(contract.rules, config))) {
    origins[key] = origins[`contract.rules.${rule}`]!;
  }
  return { ...resolved, contract };
}

function checksTurns(settings: Settings): boolean {
  return settings.task !== undefined || settings.config.evidence.enabled || gatesOf(settings.config).length > 0 ||
    STOP_RAILS.some((rail) => rail.isOn(settings) || isObserved(rail, settings));
}

/** Without `trust`, every source is the operator's own. */
export function compilePolicy(sources: readonly Source[], trust?: Trust): Policy {
  const { contract, ...asked } = resolveSources(sources);
  const ownSources = sources.filter(({ name }) => !trust?.isProjectFile(name));
  const { resolved, ruleFiles, waiting, trusted } = trust && ownSources.length < sources.length
    ? applyTrust(asked, layersOf(sources, "rule"), compilePolicy(ownSources), trust)
    : {
      resolved: asked,
      ruleFiles: layersOf(sources, "rule"),
      waiting: [] as TrustRequest[],
      trusted: [] as TrustRequest[],
    };
  const { config, aliased } = translateAliases(resolved.config);
  const contractFiles = layersOf(sources, "contract");
  const { rules, problems: ruleProblems } = loadRules(config.rules.enabled ? ruleFiles : []);
  const { task, requests } = activeTask(sources, config, { waiting });
  for (const request of requests) (!trust || trust.digests.includes(request.digest) ? trusted : waiting).push(request);
  const settings = { config, rules, task };
  const active = TOOL_RAILS.filter((rail) => rail.isOn(settings));
  const unreadable = sources.flatMap(({ name, fault }) =>
    fault ? `${name}: it cannot be read (${fault}), so none of it applies.` : []
  );
  return {
    ...resolved,
    config,
    aliased,
    rules,
    task,
    problems: [
      ...unreadable,
      ...resolved.problems,
      ...ruleProblems,
      ...contract.problems,
      ...task?.problems ?? [],
      ...strayNames(resolved, contract.rules),
      ...unknownRails(resolved),
      ...patternProblems(resolved),
    ],
    contractFiles,
    protocols: [
      ...new Set([
        ...active,
        ...STOP_RAILS.filter((rail) => rail.isOn(settings) || isObserved(rail, settings)),
      ].flatMap((rail) => rail.protocol?.(settings) ?? [])),
    ],
    watches: {
      before: [...new Set(active.flatMap((rail) => rail.watches(settings)))],
      after: [...new Set(TOOL_RAILS.flatMap((rail) => watchedAfter(rail, settings)))],
    },
    enforcers: activeEnforcers(settings),
    checksTurns: checksTurns(settings),
    waiting,
    trusted,
  };
}
