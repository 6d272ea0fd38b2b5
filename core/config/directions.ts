// Which change of a key loosens tlc, and how to say so. Each key in the schema names one of these.
import { asObject, asTexts } from "../lib/json.ts";
import { listed } from "../lib/text.ts";

export interface Direction {
  /** For the manual's table. */
  name: string;
  /** What the change does, as a clause, or nothing if it does not loosen. `entry` names an entry of a table. */
  loosening(was: unknown, now: unknown, entry?: string): string | false;
  /** The part of `now` that only tightens. Without this, `was` stays. */
  tightened?(was: unknown, now: unknown): unknown;
  /**
   * When a change matters. By default, while the `enabled` key beside it is on: a project that brings in a feature may
   * set it up as it likes.
   */
  matters?: "always" | "while turns are checked" | { while: string };
}

export const NEVER: Direction = { name: "never", loosening: () => false };

export function whenOff(feature: string): Direction {
  return { name: "when off", loosening: (was, now) => was === true && now === false && `switches off ${feature}` };
}

export function whenOn(effect: string): Direction {
  return { name: "when on", loosening: (was, now) => was === false && now === true && effect };
}

/** Null is no limit. */
export function whenHigher(what: string): Direction {
  return {
    name: "when higher",
    loosening: (was, now) =>
      Number(now ?? Infinity) > Number(was ?? Infinity) && `raises ${what} from ${was} to ${now ?? "no limit"}`,
  };
}

export function whenLower(what: string): Direction {
  return {
    name: "when lower",
    loosening: (was, now) => Number(now) < Number(was) && `lowers ${what} from ${was} to ${now}`,
  };
}

export function whenChanged(what: string): Direction {
  return { name: "when changed", loosening: (_, now) => `changes ${what} to ${JSON.stringify(now)}` };
}

/** `ranks` go from strictest to loosest. Values in one rank are as strict as each other. */
export function towards(what: string, ...ranks: unknown[][]): Direction {
  const rank = (value: unknown): number => ranks.findIndex((values) => values.includes(value));
  return {
    name: `towards ${ranks.at(-1)!.map((value) => JSON.stringify(value)).join(" or ")}`,
    loosening: (was, now) => rank(now) > rank(was) && `changes ${what} from ${was} to ${now ?? "none"}`,
  };
}

function missingFrom(list: unknown, items: unknown): string[] {
  const held = new Set(asTexts(list));
  return asTexts(items).filter((item) => !held.has(item));
}

function naming(effect: string, items: readonly string[]): string | false {
  return items.length > 0 && `${effect} ${listed(items, Infinity)}`;
}

export function whenAdded(effect: string): Direction {
  return {
    name: "when it gains an item",
    loosening: (was, now) => naming(effect, missingFrom(was, now)),
    tightened: (was, now) => missingFrom(missingFrom(was, now), now),
  };
}

export function whenRemoved(effect: string): Direction {
  return {
    name: "when it loses an item",
    loosening: (was, now) => naming(effect, missingFrom(now, was)),
    tightened: (was, now) => [...asTexts(was), ...missingFrom(was, now)],
  };
}

/** For a list that means `meaning` while it is empty. */
export function orEmpty(direction: Direction, meaning: "everything" | "no limit", effect: string): Direction {
  const isEmpty = (list: unknown): boolean => asTexts(list).length === 0;
  return {
    name: direction.name,
    loosening(was, now) {
      if (!isEmpty(was) && !isEmpty(now)) return direction.loosening(was, now);
      return meaning === "everything" ? isEmpty(was) && naming(effect, asTexts(now)) : !isEmpty(was) && effect;
    },
  };
}

/** For a list that may also be a table of lists by host. */
export function onAnyHost(direction: Direction): Direction {
  const listFor = (value: unknown, host: string): unknown => Array.isArray(value) ? value : asObject(value)[host];
  return {
    name: direction.name,
    loosening: (was, now) =>
      // The empty name stands for the hosts that neither table lists.
      ["", ...Object.keys({ ...asObject(was), ...asObject(now) })]
        .map((host) => direction.loosening(listFor(was, host), listFor(now, host))).find(Boolean) ?? false,
    tightened: (was, now) => Array.isArray(was) && Array.isArray(now) ? direction.tightened?.(was, now) ?? was : was,
  };
}

export const WHEN_RULE_REPLACED: Direction = {
  name: "when it weakens your floor rule of that name",
  loosening(was, now, name) {
    const [old, rule] = [asObject(was), asObject(now)];
    const narrows = ["commands", "paths", "on"].some((list) => missingFrom(rule[list], old[list]).length > 0);
    return (narrows || (old.verdict === "deny" && rule.verdict !== "deny")) && `weakens your floor rule "${name}"`;
  },
};

export const WHEN_RULE_OFF: Direction = {
  name: "when off",
  loosening: (was, now, name) => was !== false && now === false && `switches off the contract rule "${name}"`,
};

/** A new command needs trust as a gate. This is about taking one away. */
export const WHEN_GATE_REMOVED: Direction = {
  name: "when it names or removes a command",
  loosening(was, now, directory) {
    const commands = (value: unknown): unknown[] =>
      directory === undefined ? [value] : [asObject(value).lintCommand, asObject(value).testCommand];
    return commands(was).some((command, index) => command && !commands(now)[index]) && "removes one of your gates";
  },
};

export function mattering(matters: Direction["matters"], direction: Direction): Direction {
  return { ...direction, matters };
}
