// Turns config files into one config. A fault costs only the key it is in.
import { parse } from "@std/jsonc";
import { holdsNothing, isObject, type JsonObject } from "../lib/json.ts";
import { nearest } from "../lib/suggest.ts";
import { messageOf } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import type { Translated } from "./aliases.ts";
import { configSchema } from "./schema.ts";
import type * as z from "zod/mini";

export interface Layer {
  /** How messages name this layer: its file. */
  name: string;
  text: string;
}

export interface ResolvedConfig extends Translated {
  /** One sentence each, naming the file and the fix. */
  problems: string[];
  /** The layer that set each dotted key. A key that is absent has its default. */
  origins: Record<string, string>;
}

type Schema = z.core.$ZodType;

/** The definition under any default. */
export function definitionOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return "innerType" in def ? definitionOf(def.innerType) : def;
}

/** What a key takes, in words. */
export function expectation(schema: Schema): string {
  const def = definitionOf(schema);
  switch (def.type) {
    case "boolean":
      return "true or false";
    case "enum":
      return Object.values(def.entries).map((value) => JSON.stringify(value)).join(" or ");
    case "literal":
      return def.values.map((value) => JSON.stringify(value)).join(" or ");
    case "array":
      return `a list of ${definitionOf(def.element).type === "string" ? "strings" : expectation(def.element)}`;
    case "union":
      return def.options.map(expectation).join(", or ");
    case "object":
    case "record":
      return "an object";
    default:
      return `a ${def.type}`;
  }
}

function dottedKeys(schema: Schema, prefix: string): string[] {
  const def = definitionOf(schema);
  if (def.type !== "object") return [];
  return Object.entries(def.shape).flatMap(([key, child]) => [prefix + key, ...dottedKeys(child, `${prefix}${key}.`)]);
}

/** A key in the wrong section is as common as a misspelt one. */
function suggestKey(key: string, parent: Schema, prefix: string): string | undefined {
  const moved = dottedKeys(configSchema, "").filter((known) => `.${known}`.endsWith(`.${key}`));
  return nearest(prefix + key, moved.length > 0 ? moved : dottedKeys(parent, prefix));
}

class LayerReader {
  constructor(private readonly name: string, private readonly result: Omit<ResolvedConfig, "config">) {}

  complain(problem: string): void {
    this.result.problems.push(`${this.name}: ${excerpt(problem, 300)}`);
  }

  read(text: string, into: JsonObject): void {
    if (holdsNothing(text)) return;
    try {
      const value = parse(text);
      if (isObject(value)) this.merge(configSchema, value, into, "");
      else this.complain("it must hold one JSON object, so none of it applies.");
    } catch (error) {
      const position = /position (\d+)/.exec(messageOf(error));
      const line = text.slice(0, position ? Number(position[1]) : text.trimEnd().length).split("\n").length;
      this.complain(`not valid JSON at line ${line}, so none of it applies. Fix the syntax there.`);
    }
  }

  /** Sections and named entries merge by key; any other value replaces the one below it. */
  private merge(schema: Schema, given: JsonObject, into: JsonObject, prefix: string): void {
    const def = definitionOf(schema);
    for (const [key, value] of Object.entries(given)) {
      if (key === "$schema" || key === "__proto__") continue;
      const child = def.type === "record" ? def.valueType : this.member(schema, key, prefix);
      if (!child) continue;
      const { type } = definitionOf(child);
      if (def.type === "object" && (type === "object" || type === "record") && isObject(value)) {
        this.merge(child, value, (into[key] ??= {}) as JsonObject, `${prefix}${key}.`);
      } else if (this.accepts(child, value, prefix + key)) {
        into[key] = value;
        this.result.origins[prefix + key] = this.name;
      }
    }
  }

  private member(parent: Schema, key: string, prefix: string): Schema | undefined {
    const def = definitionOf(parent);
    if (def.type !== "object") return undefined;
    if (Object.hasOwn(def.shape, key)) return def.shape[key];
    this.complain(`unknown key "${prefix}${key}" is ignored. Did you mean "${suggestKey(key, parent, prefix)}"?`);
    return undefined;
  }

  private accepts(schema: Schema, value: unknown, key: string): boolean {
    const members = isObject(value) ? Object.keys(value).map((name) => this.member(schema, name, `${key}.`)) : [];
    const issue = (schema as z.ZodMiniType).safeParse(value).error?.issues[0];
    if (!issue) return true;
    const def = definitionOf(schema);
    const field = def.type === "object" && members.length > 0 ? issue.path[0] : undefined;
    const faulty = def.type === "object" && field !== undefined ? def.shape[String(field)]! : schema;
    const bound = issue.code === "too_small" && issue.origin === "number" ? ` of at least ${issue.minimum}` : "";
    const need = issue.code === "custom" ? issue.message : `must be ${expectation(faulty)}${bound}`;
    this.complain(`"${key}" is ignored: ${field === undefined ? "it" : `its "${String(field)}"`} ${need}.`);
    return false;
  }
}

/** Later layers win. */
export function resolveConfig(layers: readonly Layer[]): ResolvedConfig {
  const merged: JsonObject = {};
  const result = { problems: [], origins: {} };
  for (const { name, text } of layers) new LayerReader(name, result).read(text, merged);
  return { config: configSchema.parse(merged), ...result };
}

/** Every key that holds a value, with its schema. A table of named entries is one key. */
export function leavesOf(schema: z.core.$ZodType, prefix = ""): [key: string, schema: z.core.$ZodType][] {
  const def = definitionOf(schema);
  if (def.type !== "object") return [[prefix, schema]];
  return Object.entries(def.shape).flatMap(([name, child]) => leavesOf(child, prefix ? `${prefix}.${name}` : name));
}
