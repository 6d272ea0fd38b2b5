// The capabilities that `tlc init` offers. Each is a switch in the config schema that states its cost.
import { costOf, descriptionOf } from "../fields.ts";
import { valueAt } from "../keys.ts";
import { leavesOf } from "../layers.ts";
import { type Config, configSchema } from "../schema.ts";

export interface Capability {
  key: string;
  benefit: string;
  cost: string;
  on: boolean;
}

export function menuFor(config: Config): Capability[] {
  return leavesOf(configSchema).flatMap(([key, schema]) => {
    const cost = costOf(schema);
    return cost ? [{ key, benefit: descriptionOf(schema)!, cost, on: valueAt(config, key) === true }] : [];
  });
}
