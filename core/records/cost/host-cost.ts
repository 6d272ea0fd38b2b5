// The host's own figure, for tokens that no list has a price for.
import type { Spend } from "../../session/record.ts";
import type { Meter } from "./meter.ts";
import { rounded } from "./rates.ts";

/** What a host says that a session's tokens of one model have cost so far. */
export interface HostCost {
  model: string;
  tokens: number;
  usd: number;
}

/**
 * Gives the meter's unpriced tokens of that model their share of the figure. A share, because the figure of a resumed
 * or forked session also covers tokens that have their price already.
 */
export function settle(meter: Meter, { model, tokens, usd }: HostCost): Spend | undefined {
  const waiting = meter.unpricedTokens[model];
  if (typeof waiting !== "number" || model === "" || tokens === 0) return undefined;
  const priced = Math.min(waiting, tokens);
  if (priced < waiting) meter.unpricedTokens[model] = waiting - priced;
  else delete meter.unpricedTokens[model];
  meter.unpriced = Object.keys(meter.unpricedTokens).length > 0;
  return {
    input_tokens: 0,
    output_tokens: 0,
    cache_read_tokens: 0,
    cache_write_tokens: 0,
    cost_usd: rounded(usd * priced / tokens),
    cost_source: "host",
    priced_tokens: priced,
  };
}
