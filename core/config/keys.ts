// The config, key by key.
import { isObject } from "../lib/json.ts";

export function valueAt(config: unknown, key: string): unknown {
  return key.split(".").reduce(
    (value, step) => isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined,
    config,
  );
}

/** Each value under its dotted key. */
export function flatten(value: unknown, key = ""): [key: string, value: unknown][] {
  if (!isObject(value) || (key !== "" && Object.keys(value).length === 0)) return [[key, value]];
  return Object.entries(value).flatMap(([name, member]) => flatten(member, key ? `${key}.${name}` : name));
}

/** The file that set a key, or the entry that holds it. */
export function originAt(origins: Record<string, string>, key: string): string | undefined {
  return Object.entries(origins).find(([set]) => key === set || key.startsWith(`${set}.`))?.[1];
}

export function setValue(config: Record<string, unknown>, key: string, value: unknown): void {
  const steps = key.split(".");
  steps.slice(0, -1).reduce(
    (section, step) => (section[step] ??= {}) as Record<string, unknown>,
    config,
  )[steps.at(-1)!] = value;
}
