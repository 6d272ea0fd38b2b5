// Sums of tokens and money in which an unknown price stays unknown.
import { asCount } from "../../lib/json.ts";
import type { Spend } from "../../session/record.ts";

export interface Cost {
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  /** Null if no usage was recorded, or any of it has no price. */
  cost_usd: number | null;
  /** The part that has a price. */
  known_cost_usd: number;
  unpriced_tokens: number;
}

const TOKENS = ["input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"] as const;

export function noCost(): Cost {
  return {
    input_tokens: 0,
    output_tokens: 0,
    cache_read_tokens: 0,
    cache_write_tokens: 0,
    cost_usd: null,
    known_cost_usd: 0,
    unpriced_tokens: 0,
  };
}

export function tokensIn(spend: Cost | Spend): number {
  return TOKENS.reduce((sum, field) => sum + asCount(spend[field]), 0);
}

export function addSpend(cost: Cost, spend: Spend): void {
  for (const field of TOKENS) cost[field] += asCount(spend[field]);
  if (typeof spend.cost_usd === "number") cost.known_cost_usd += asCount(spend.cost_usd);
  else cost.unpriced_tokens += tokensIn(spend);
  cost.unpriced_tokens = Math.max(0, cost.unpriced_tokens - asCount(spend.priced_tokens));
  cost.cost_usd = cost.unpriced_tokens > 0 || tokensIn(cost) === 0 ? null : cost.known_cost_usd;
}
