// The narrowest config that would let a refused call through from now on.
import type { Config } from "../config/schema.ts";
import { escapeGlob } from "../lib/glob.ts";
import { ancestors, isBelow, isWithin, relative } from "../lib/paths.ts";
import { redact } from "../secrets/redact.ts";
import type { Objection } from "../session/verdict.ts";
import type { Effect } from "../shell/effects.ts";
import { isKnown } from "../shell/marks.ts";
import { matchesCommand } from "./patterns.ts";
import { actor } from "./rule.ts";

const MAX_PATHS = 5;
const MAX_EXCEPTIONS = 20;
const MAX_PATTERN_CHARS = 500;

/** An item for one of a rule's lists. */
export interface Exception {
  rule: string;
  list: "exceptPaths" | "exceptCommands";
  pattern: string;
}

/** A few paths as they are, and many as the folder that holds them all. */
function pathPatterns(paths: readonly string[], root: string): string[] {
  const places = paths.length <= MAX_PATHS
    ? paths
    : ancestors(paths[0]!).filter((folder) => paths.every((path) => isWithin(folder, path))).take(1).toArray();
  if (places.some((place) => isWithin(place, root) || (!paths.includes(place) && !isBelow(root, place)))) return [];
  return places.map((place) => escapeGlob(relative(root, place)).replace(/^~/, "./~"));
}

/** Undefined when a part is unknown or secret, since only a wildcard could stand for it. */
function commandPattern(argv: readonly string[]): string | undefined {
  const text = argv.join(" ");
  if (text.length > MAX_PATTERN_CHARS || !isKnown(text) || redact(text) !== text) return undefined;
  const pattern = argv.map((word) => escapeGlob(word).replace(/\s/g, "?")).join(" ");
  return matchesCommand(pattern, argv) ? pattern : undefined;
}

function exceptionsTo(objection: Objection, effects: readonly Effect[], root: string): Exception[] {
  const { rule, seen, atRisk = [] } = objection;
  const paths = pathPatterns(atRisk, root);
  if (paths.length > 0) return paths.map((pattern) => ({ rule, list: "exceptPaths", pattern }));
  const named = effects.filter((effect) => effect.kind !== "run" && effect.by[0] && seen.includes(actor(effect)));
  const patterns = named.map(({ by }) => commandPattern(by[0]!));
  return patterns.includes(undefined)
    ? []
    : patterns.map((pattern) => ({ rule, list: "exceptCommands", pattern: pattern! }));
}

/** Empty unless every objection can be met by one. */
export function exceptionsFor(
  objections: readonly Objection[],
  effects: readonly Effect[],
  root: string,
  { floor }: Config,
): Exception[] {
  if (objections.length > MAX_EXCEPTIONS || !objections.every(({ rule }) => Object.hasOwn(floor.rules, rule))) {
    return [];
  }
  const each = objections.map((objection) => exceptionsTo(objection, effects, root));
  const distinct = [...new Map(each.flat().map((exception) => [JSON.stringify(exception), exception])).values()];
  const isTaken = ({ rule, list }: Exception): boolean => list in floor.rules[rule as keyof typeof floor.rules];
  return each.some((found) => found.length === 0) || !distinct.every(isTaken) || distinct.length > MAX_EXCEPTIONS
    ? []
    : distinct;
}
