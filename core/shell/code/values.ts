// What an expression of inline code may stand for.
import { dirname } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import type { Replacement } from "../effects.ts";
import { derivedFrom, firstOpenMark, UNKNOWN } from "../marks.ts";
import { valuesOf } from "../parameters.ts";
import { childState } from "../state.ts";

export interface Value {
  /** The dotted name that led here, such as `os.path.join`. */
  name: string;
  /** Each text that it may be. */
  texts: string[];
  /** For a file that is open for writing, its possible paths. */
  opened?: string[];
  isList?: boolean;
  /** Set on a connection to a lasting database, and on what came from it: the `CREATE` statements sent so far. */
  connection?: string[];
  /** The replacements that made this text. */
  replaced?: readonly Replacement[];
  /** For a keyword argument, the keyword. */
  keyword?: string;
}

export const NOTHING: Value = { name: "", texts: [UNKNOWN] };

export const MAX_TEXTS = 100;

export function combine(values: readonly Value[], separator: string): string[] {
  return values.reduce(
    (before: string[], { texts }, index) =>
      before.values().flatMap((left) =>
        texts.values().map((right) => index === 0 ? right : (left + separator + right).slice(0, 65536))
      ).take(MAX_TEXTS).toArray(),
    [""],
  );
}

export function anyOf(values: readonly Value[]): Value {
  if (values.length < 2) return values[0] ?? NOTHING;
  return { ...values.at(-1)!, texts: [...new Set(values.flatMap(({ texts }) => texts))].slice(0, MAX_TEXTS) };
}

export function variable(call: Call, name: string): string[] {
  return [...valuesOf(name, childState(call.state), call.trace)];
}

export function parentOf(call: Call, text: string): string {
  return firstOpenMark(text) < 0 ? dirname(call.directoryAt(text)) : UNKNOWN;
}

/** As with `${NAME:-default}` in the shell, a variable that we cannot see is taken to be unset. */
export function orDefault(texts: string[], fallback: Value | undefined): string[] {
  return fallback && (texts[0] === UNKNOWN || texts[0] === "") ? fallback.texts : texts;
}

export function isVariable({ name }: Value): boolean {
  return /(^|\.)env\.\w+$/.test(name);
}

export function moduleValue(module: string): Value {
  return { name: module.replace("node:", ""), texts: [UNKNOWN] };
}

/** Fills the `{}` or `%s` fields of a template in order. */
export function formatted(template: string, fields: RegExp, values: readonly Value[]): string[] {
  const parts = template.split(fields, MAX_TEXTS).flatMap((part, index) => [
    ...index > 0 ? [values[index - 1] ?? NOTHING] : [],
    { name: "", texts: [part] },
  ]);
  return combine(parts, "");
}

export function propertyValue(call: Call, owner: Value, property: string): Value {
  const name = owner.name || owner.texts[0] !== UNKNOWN ? `${owner.name.slice(-60)}.${property}` : property;
  if (/(^|\.)(environ|env|\$?ENV)$/.test(owner.name) && property !== "get") {
    return { name, texts: variable(call, property) };
  }
  if (owner.name.endsWith("argv")) return { name, texts: [call.args[Number(property) - 1] ?? UNKNOWN] };
  if (property === "__dirname" || name === "Dir.pwd") return { name, texts: [call.state.cwd] };
  if (name === "Dir.home") return { name, texts: [call.world.places.home] };
  if (property === "parent") return { name, texts: owner.texts.map((text) => parentOf(call, text)) };
  return { name, texts: [derivedFrom(...owner.texts)], connection: owner.connection };
}
