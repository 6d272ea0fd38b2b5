// The deny and ask rules that the operator writes in config.
import type { ResolvedConfig } from "../config/layers.ts";
import type { Config } from "../config/schema.ts";
import { expandHome, resolve } from "../lib/paths.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { asRuleName, quoteRepository } from "../session/repository-text.ts";
import type { Objection } from "../session/verdict.ts";
import { type Effect, reaches } from "../shell/effects.ts";
import { matchesCommand, matchesPathPattern } from "./patterns.ts";
import { actor } from "./rule.ts";
import type { Site } from "./site.ts";

type CustomRule = Config["floor"]["custom"][string] & { repository?: boolean };

/** Notes on each rule whether a repository wrote it, since the floor is given the config and not its origins. */
export function markRepositoryRules<Resolved extends ResolvedConfig>(
  resolved: Resolved,
  isProjectFile: (file?: string) => boolean,
): Resolved {
  for (const [name, rule] of Object.entries<CustomRule>(resolved.config.floor.custom)) {
    if (isProjectFile(resolved.origins[`floor.custom.${name}`])) rule.repository = true;
  }
  return resolved;
}

function sighting(rule: CustomRule, effect: Effect, site: Site): string | false {
  const author = rule.repository ? "the repository" : "the user";
  if (effect.kind === "run") {
    return rule.commands.some((pattern) => matchesCommand(pattern, effect.argv)) &&
      `${actor(effect)} is restricted by ${author}.`;
  }
  if (!("target" in effect) || !rule.on.includes(effect.kind) || effect.target.path === undefined) return false;
  const { target } = effect;
  // Deleting a directory deletes the protected paths in it.
  const takes = (pattern: string): boolean => {
    const whole = expandHome(pattern, site.home);
    const wildcard = whole.search(/[*?[]/);
    const fixed = resolve(site.root, wildcard < 0 ? whole : whole.slice(0, whole.lastIndexOf("/", wildcard) + 1));
    return effect.kind === "delete" && fixed !== site.root && reaches(target, effect.recursive, fixed);
  };
  const matched = rule.paths.some((pattern) =>
    matchesPathPattern(pattern, target.path!, site.root, site.home) || takes(pattern)
  );
  return matched &&
    `${actor(effect)} would ${effect.kind} ${site.name(target.path!)}, which ${author} has restricted.`;
}

export function checkCustomRules(
  rules: Config["floor"]["custom"],
  effects: readonly Effect[],
  site: Site,
): Objection[] {
  return Object.entries<CustomRule>(rules).flatMap(([name, rule]) => {
    const seen = effects.values().map((effect) => sighting(rule, effect, site)).find(Boolean);
    if (!seen) return [];
    const id = rule.repository ? asRuleName(name) : excerpt(name, 60);
    const instead = (rule.repository ? quoteRepository : excerpt)(rule.reason, 400);
    return [{ rule: `custom:${id}`, verdict: rule.verdict, seen, instead }];
  });
}
