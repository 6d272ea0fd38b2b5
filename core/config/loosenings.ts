// Where one config is looser than another.
import { asObject } from "../lib/json.ts";
import { asWritten, type Translated } from "./aliases.ts";
import { directionOf } from "./fields.ts";
import { valueAt } from "./keys.ts";
import { definitionOf, leavesOf } from "./layers.ts";
import { type Config, configSchema } from "./schema.ts";

export interface Loosening {
  key: string;
  /** The key's steps. An entry's name may hold a dot. */
  path: string[];
  value: unknown;
  /** The value without what loosens. */
  tightened: unknown;
  /** What it does, as a clause. */
  effect: string;
}

export function loosenings(base: Translated & { checksTurns: boolean }, config: Config): Loosening[] {
  const before = asWritten(base);
  return leavesOf(configSchema).flatMap(([key, schema]) => {
    const direction = directionOf(schema);
    if (!direction) return [];
    const { matters = { while: key.replace(/\w+$/, "enabled") } } = direction;
    if (matters === "while turns are checked" && !base.checksTurns) return [];
    if (typeof matters === "object" && valueAt(before, matters.while) === false) return [];

    const compare = (was: unknown, now: unknown, entry?: string): Loosening[] => {
      const effect = JSON.stringify(was) !== JSON.stringify(now) && direction.loosening(was, now, entry);
      if (!effect) return [];
      const path = [...key.split("."), ...entry === undefined ? [] : [entry]];
      return [{ key: path.join("."), path, value: now, tightened: direction.tightened?.(was, now) ?? was, effect }];
    };
    const [was, now] = [valueAt(before, key), valueAt(config, key)];
    return definitionOf(schema).type === "record"
      ? Object.entries(asObject(now)).flatMap(([name, entry]) => compare(asObject(was)[name], entry, name))
      : compare(was, now);
  });
}
