// Runs the rules over a call's effects. Config can only narrow the switchable rules, so none is needed.
import type { Config } from "../config/schema.ts";
import { messageOf } from "../lib/text.ts";
import type { Objection } from "../session/verdict.ts";
import type { World } from "../session/world.ts";
import type { Analysis, Effect } from "../shell/effects.ts";
import { isKnown } from "../shell/marks.ts";
import { checkCustomRules } from "./custom.ts";
import { matchesCommand, matchesPathPattern } from "./patterns.ts";
import type { FloorRule } from "./rule.ts";
import { FLOOR_RULES } from "./rules/index.ts";
import { policySurfaceWrite } from "./rules/policy-surface-write.ts";
import { checkScripts } from "./scripts.ts";
import { type FloorSettings, siteOf } from "./settings.ts";
import { Site } from "./site.ts";
import { unchecked } from "./unchecked.ts";

type RuleSwitch = Config["floor"]["rules"]["work-loss"];

function apply(rule: FloorRule, effects: readonly Effect[], base: Site, config: Config | undefined): Objection[] {
  const switches: Record<string, Partial<RuleSwitch>> = config?.floor.rules ?? {};
  const { enabled = true, exceptPaths = [], exceptCommands = [] } = switches[rule.id] ?? {};
  if (!enabled) return [];
  const isExcepted = (path: string): boolean =>
    exceptPaths.some((pattern) => matchesPathPattern(pattern, path, base.root, base.home));
  const isCovered = (effect: Effect): boolean => {
    base.world.checkTime?.();
    const place = "target" in effect ? effect.target.path : effect.kind === "hazard" ? effect.cwd : undefined;
    return !(place && isExcepted(place)) &&
      !exceptCommands.some((pattern) => effect.by.some((argv) => matchesCommand(pattern, argv)));
  };
  return orUnchecked(rule.id, () => {
    const covered = effects.filter(isCovered);
    const { id, verdict, instead } = rule;
    return rule.check(covered, new Site(base.world, { ...base.options, isExcepted })).map((found) => ({
      rule: id,
      verdict,
      instead,
      ...found,
    }));
  });
}

/** A rule that fails or runs out of time must not take the others' objections with it. */
function orUnchecked(name: string, decide: () => Objection[]): Objection[] {
  try {
    return decide();
  } catch (error) {
    return [{
      ...unchecked(`${name} could not be decided (${messageOf(error)})`),
      instead: "Tell the user about this fault.",
    }];
  }
}

export function checkFloor(
  { effects, gaps, scripts = [] }: Analysis,
  world: World,
  settings: FloorSettings = {},
): Objection[] {
  const { config } = settings;
  const site = siteOf(world, settings);
  const objectionsOf = (rule: FloorRule): Objection[] => apply(rule, effects, site, config);
  const judge = (found: Analysis): Objection[] => [
    ...FLOOR_RULES.flatMap((rule) => apply(rule, found.effects, site, config)),
    ...found.gaps.map(unchecked),
  ];
  return [
    ...FLOOR_RULES.filter((rule) => !rule.yieldsToCustom).flatMap(objectionsOf),
    ...Object.entries(config?.floor.custom ?? {}).flatMap(([name, rule]) =>
      orUnchecked("a custom rule", () => {
        world.checkTime?.();
        return checkCustomRules({ [name]: rule }, effects, site);
      })
    ),
    ...FLOOR_RULES.filter((rule) => rule.yieldsToCustom).flatMap(objectionsOf),
    ...scripts.flatMap((each) => orUnchecked("a script", () => checkScripts(each, site, judge))),
    ...gaps.map(unchecked),
  ];
}

/** Whether `tlc allow` may let a call with these objections through. */
export function canBeLifted(objections: readonly Objection[]): boolean {
  return objections.every(({ rule, forUser }) => rule !== policySurfaceWrite.id && !forUser);
}

/** The files that a call would make. */
export function createdBy({ effects }: Analysis, { files }: World): string[] {
  const destinations = new Set(effects.map((effect) => effect.kind === "delete" ? effect.movedTo?.path : undefined));
  return effects.flatMap((effect) => {
    if (effect.kind !== "write" || (effect.mode !== "replace" && effect.mode !== "append")) return [];
    // A file that is only moved to a new name is still whoever's it was.
    const { path, select } = effect.target;
    const moved = destinations.has(path);
    return path === undefined || select || moved || !isKnown(path) || path.startsWith("/dev/") || files.kind(path)
      ? []
      : [path];
  });
}
