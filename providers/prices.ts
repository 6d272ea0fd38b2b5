import type { Rates } from "../core/records/cost/rates.ts";

/** The hosts' default models, which are newer than the bundled price list. docs/reference/cost.md says where each is from. */
export const NEWER_PRICES: ReadonlyMap<string, Rates> = new Map([
  ["claude-opus-5-6", {
    promptPer1M: 4,
    completionPer1M: 20,
    cacheReadPer1M: 0.2,
    cacheWritePer1M: 5,
    cacheWriteHourPer1M: 8,
  }],
  ["gpt-6.2-sol", {
    promptPer1M: 2,
    completionPer1M: 10,
    cacheReadPer1M: 0.1,
    cacheWritePer1M: 2.5,
    tiers: [{ above: 272_000, promptPer1M: 4, completionPer1M: 15, cacheReadPer1M: 0.2, cacheWritePer1M: 5 }],
  }],
]);
