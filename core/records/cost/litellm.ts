// LiteLLM's price file, as rates.
import { asObject, type JsonObject } from "../../lib/json.ts";
import {
  type BaseRates,
  isComplete,
  isRate,
  type RateName,
  type Rates,
  ratesFrom,
  rounded,
  withTiers,
} from "./rates.ts";

const KEYS: Record<RateName, string> = {
  promptPer1M: "input_cost_per_token",
  completionPer1M: "output_cost_per_token",
  cacheReadPer1M: "cache_read_input_token_cost",
  cacheWritePer1M: "cache_creation_input_token_cost",
  cacheWriteHourPer1M: "cache_creation_input_token_cost_above_1hr",
};

function ratesIn(entry: JsonObject, suffix = ""): BaseRates {
  return ratesFrom((name) => {
    const perToken = entry[KEYS[name] + suffix];
    return isRate(perToken) ? rounded(perToken * 1e6) : undefined;
  });
}

export function fromLiteLlm(file: JsonObject): Record<string, Rates> {
  return Object.fromEntries(
    Object.entries(file).filter(([name]) => name !== "sample_spec").flatMap(([name, value]) => {
      const entry = asObject(value);
      const base = ratesIn(entry);
      const tiers = Object.keys(entry).flatMap((key) => {
        const [, suffix, thousands] = /^input_cost_per_token(_above_(\d{1,6})k_tokens)$/.exec(key) ?? [];
        return suffix ? [{ above: Number(thousands) * 1000, ...ratesIn(entry, suffix) }] : [];
      });
      // The file gives zero for many models whose price it does not know.
      const isPriced = isComplete(base) && base.promptPer1M! + base.completionPer1M! > 0;
      return isPriced ? [[name, withTiers(base, tiers)]] : [];
    }),
  );
}
