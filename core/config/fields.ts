// The pieces that the config schema is written in.
import * as z from "zod/mini";
import type { Direction } from "./directions.ts";

const descriptions = new WeakMap<object, string>();

export function descriptionOf(schema: object): string | undefined {
  return descriptions.get(schema);
}

export function described<Schema extends object>(schema: Schema, description: string): Schema {
  descriptions.set(schema, description);
  return schema;
}

const directions = new WeakMap<object, Direction>();

export function directionOf(schema: object): Direction | undefined {
  return directions.get(schema);
}

/** `loosens` is left out only where a project cannot set the key, or within an entry of a table. */
export function setting<Schema extends z.ZodMiniType>(
  schema: Schema,
  fallback: z.core.util.NoUndefined<z.output<Schema>>,
  description: string,
  loosens?: Direction,
): z.ZodMiniDefault<Schema> {
  const made = described(z._default(schema, fallback), description);
  if (loosens) directions.set(made, loosens);
  return made;
}

export function toggle(
  fallback: boolean,
  description: string,
  loosens?: Direction,
): z.ZodMiniDefault<z.ZodMiniBoolean<boolean>> {
  return setting(z.boolean(), fallback, description, loosens);
}

const costs = new WeakMap<object, string>();

export function costOf(schema: object): string | undefined {
  return costs.get(schema);
}

/** A switch that `tlc init` offers. */
export function capability(
  fallback: boolean,
  benefit: string,
  cost: string,
  loosens: Direction,
): ReturnType<typeof toggle> {
  const schema = toggle(fallback, benefit, loosens);
  costs.set(schema, cost);
  return schema;
}

export function section<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniPrefault<z.ZodMiniObject<Shape>> {
  return z.prefault(z.object(shape), {} as never);
}

export function atLeast(minimum: number): z.ZodMiniNumber<number> {
  return z.number().check(z.minimum(minimum));
}

export const text = z.string().check(z.minLength(1));
export const texts = z.array(text);
