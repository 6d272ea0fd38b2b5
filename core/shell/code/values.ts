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
  items?: Value[];
  /** For a dict, an object or a class. What was stored under an unknown key is under `UNKNOWN`. */
  fields?: Map<string, Value>;
  /** For a function that the program defines. */
  invoke?(args: readonly Value[], self?: Value): Value;
  /** Set when it is one of several values that their texts do not tell apart. */
  options?: Value[];
  /** Set on a connection to a lasting database, and on what came from it: the `CREATE` statements sent so far. */
  connection?: string[];
  /** The replacements that made this text. */
  replaced?: readonly Replacement[];
  /** For a keyword argument, the keyword. */
  keyword?: string;
}

export const NOTHING: Value = { name: "", texts: [UNKNOWN] };

export const MAX_TEXTS = 100;
const MAX_CHARS = 65536;

export const textOf = (texts: string[]): Value => ({ name: "", texts });

export const optionsOf = (value: Value): Value[] => value.options ?? [value];

export const positional = ({ keyword: _, ...value }: Value): Value => value;

const textsOf = (values: readonly Value[]): string[] =>
  values.values().flatMap(({ texts }) => texts).take(MAX_TEXTS).toArray();

export function listOf(items: readonly Value[]): Value {
  return { name: "", texts: textsOf(items), items: [...items] };
}

/** Takes those of the values that have a keyword. */
export function recordOf(entries: readonly Value[]): Value {
  const fields = new Map(entries.flatMap((entry) => entry.keyword ? [[entry.keyword, positional(entry)]] : []));
  return { name: "", texts: textsOf([...fields.values()]), fields };
}

export function anyOf(values: readonly Value[]): Value {
  if (values.every((value) => value === values[0])) return values[0] ?? NOTHING;
  const kinds = Map.groupBy(
    values.flatMap(optionsOf),
    (value) => value.items ?? value.fields ?? value.invoke ?? value.opened ?? value.connection ?? value.name,
  );
  const merge = (alike: readonly Value[]): Value => ({
    ...alike.findLast(({ replaced }) => replaced) ?? alike.at(-1)!,
    texts: [...new Set(alike.flatMap(({ texts }) => texts))].slice(0, MAX_TEXTS),
  });
  const options = kinds.values().take(MAX_TEXTS).map(merge).toArray();
  const { name, texts, replaced } = merge(options);
  return options.length > 1 ? { name, texts, replaced, options } : options[0]!;
}

/** What `*value`, `**value` or `...value` stands for. */
export function spread(value: Value): Value[] {
  if (value.fields) return [...value.fields].map(([keyword, field]) => ({ ...field, keyword }));
  if (!value.options) return value.items ?? value.texts.map((text) => textOf([text]));
  const lists = value.options.map(spread);
  const longest = lists.reduce((a, b) => a.length < b.length ? b : a);
  return longest.map((_, index) => anyOf(lists.flatMap((list) => list[index] ?? [])));
}

/** Anything but a list or a record stands for its own items, as the result of a glob does. */
export function eachOf(value: Value): Value {
  if (value.options) return anyOf(value.options.map(eachOf));
  if (value.fields) return textOf([...value.fields.keys()].slice(0, MAX_TEXTS));
  return value.items?.length ? anyOf(value.items) : value;
}

/** Each way to take one text from every value. */
export function choices(values: readonly Value[]): string[][] {
  const count = Math.min(values.reduce((product, { texts }) => product * (texts.length || 1), 1), MAX_TEXTS);
  return Array.from({ length: count }, (_, rest) =>
    values.map(({ texts }) => {
      const text = texts[rest % texts.length] ?? UNKNOWN;
      rest = Math.floor(rest / (texts.length || 1));
      return text;
    }));
}

export function combine(values: readonly Value[], separator: string): string[] {
  const join = (left: string, right: string): string => left.length < MAX_CHARS ? left + separator + right : left;
  return choices(values).map(([first = "", ...rest]) => rest.reduce(join, first).slice(0, MAX_CHARS));
}

export function joined(values: readonly Value[], separator: string): Value {
  return { ...textOf(combine(values, separator)), replaced: values.find(({ replaced }) => replaced)?.replaced };
}

export function operate(sign: string, left: Value, right: Value): Value {
  if (sign === "+" && optionsOf(left).some(({ items }) => items)) {
    const sums = optionsOf(left).values().flatMap((a) => optionsOf(right).map((b) => [a, b])).take(MAX_TEXTS);
    return anyOf(sums.map((both) => listOf(both.flatMap(spread))).toArray());
  }
  if (sign === "+" || sign === "." || sign === "/") return joined([left, right], sign === "/" ? "/" : "");
  if (sign === "%") {
    return textOf(
      formatted(left, /%(?:\((\w+)\))?\d{0,3}[sd]/, right.items ?? spread(right.fields ? right : listOf([right]))),
    );
  }
  if (sign === "and" || sign === "&&") return right;
  if (!["or", "||", "??"].includes(sign)) return textOf([derivedFrom(...left.texts, ...right.texts)]);
  return /(^|\.)env\.\w+$/.test(left.name) ? textOf(orDefault(left.texts, right)) : anyOf([left, right]);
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

export function moduleValue(module: string): Value {
  return { name: module.replace("node:", ""), texts: [UNKNOWN] };
}

/** Fills a template's fields. The one group of `field` is the name or the number of an argument, if it has one. */
export function formatted({ texts }: Value, field: RegExp, args: readonly Value[]): string[] {
  return texts.flatMap((template) => {
    let next = 0;
    const fill = (key?: string): Value =>
      (key ? args[Number(key)] ?? args.find(({ keyword }) => keyword === key) : args[next++]) ?? NOTHING;
    return combine(template.split(field, MAX_TEXTS).map((part, at) => at % 2 ? fill(part) : textOf([part])), "");
  }).slice(0, MAX_TEXTS);
}

export function setMember({ items, fields }: Value, key: string, value: Value): void {
  const earlier = key === UNKNOWN ? fields?.get(key) : undefined;
  fields?.set(key, earlier ? anyOf([earlier, value]) : value);
  if (items) items[items[Number(key)] ? Number(key) : items.length] = value;
}

export function memberOf(call: Call, owner: Value, property: string): Value {
  if (owner.options) return anyOf(owner.options.map((option) => memberOf(call, option, property)));
  const held = owner.items ?? [...property === UNKNOWN ? owner.fields?.values() ?? [] : []];
  if (property === UNKNOWN && held.length > 0) return anyOf(held);
  const found = owner.fields?.get(property) ?? held[Number(property)];
  if (found) return found;
  const name = `${owner.name.slice(-60)}.${property}`;
  if (/(^|\.)(environ|env|\$?ENV)$/.test(owner.name) && property !== "get") {
    return { name, texts: property === UNKNOWN ? [UNKNOWN] : variable(call, property) };
  }
  if (owner.name.endsWith("argv")) return { name, texts: [call.args[Number(property) - 1] ?? UNKNOWN] };
  if (name === "Dir.pwd") return { name, texts: [call.state.cwd] };
  if (name === "Dir.home") return { name, texts: [call.world.places.home] };
  if (property === "parent") return { name, texts: owner.texts.map((text) => parentOf(call, text)) };
  return { name, texts: [derivedFrom(...owner.texts)], connection: owner.connection };
}
