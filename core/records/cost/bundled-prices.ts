// The price list that ships with tlc. It is large, so it is a bundle of its own and its answers are cached.
import { calcPrice, type PriceCalculation } from "@pydantic/genai-prices";
import { NO_PRICE, type Price } from "./price.ts";
import { isComplete, type RateName, type Rates, ratesFrom, withTiers } from "./rates.ts";

const HALF_HOUR = 30 * 60 * 1000;
const DAY = 48 * HALF_HOUR;

const KEYS: Record<RateName, string> = {
  promptPer1M: "input_mtok",
  completionPer1M: "output_mtok",
  cacheReadPer1M: "cache_read_mtok",
  cacheWritePer1M: "cache_write_mtok",
  cacheWriteHourPer1M: "cache_write_1h_mtok",
};

function toPrice({ model, model_price: listed, provider }: PriceCalculation, at: Date): Price {
  const tiersOf = (name: RateName): { start: number; price: number }[] => {
    const rate = listed[KEYS[name]];
    return typeof rate === "object" ? rate.tiers : [];
  };
  const base = ratesFrom((name) => {
    const rate = listed[KEYS[name]];
    return typeof rate === "object" ? rate.base : rate;
  });
  if (!isComplete(base)) return NO_PRICE;
  const starts = new Set((Object.keys(KEYS) as RateName[]).flatMap(tiersOf).map(({ start }) => start));
  const tiers = [...starts].map((above) => ({
    above,
    ...ratesFrom((name) => tiersOf(name).find(({ start }) => start === above)?.price),
  }));
  const hourly = Array.isArray(model.prices) && model.prices.some((each) => each.constraint?.type === "time_of_date");
  const period = hourly ? HALF_HOUR : DAY;
  return {
    source: "genai-prices",
    listedAs: `${provider.id}/${model.id}`,
    rates: withTiers(base, tiers),
    until: Array.isArray(model.prices) ? (Math.floor(at.getTime() / period) + 1) * period : undefined,
  };
}

/** `seller` is tried for a model that its maker's name does not place, such as a host's own. `newer` fills the list's gaps. */
export function bundledPrice(
  names: readonly string[],
  seller: string | undefined,
  at: Date,
  newer: ReadonlyMap<string, Rates>,
): Price {
  const sellers = [undefined, seller, ...names.some((name) => /^(\w+\.)?anthropic\./.test(name)) ? ["aws"] : []];
  for (const providerId of new Set(sellers)) {
    for (const name of names) {
      const found = calcPrice({}, name, { providerId, timestamp: at });
      if (found) return toPrice(found, at);
    }
  }
  const listedAs = names.find((name) => newer.has(name));
  return listedAs === undefined ? NO_PRICE : { source: "tlc", listedAs, rates: newer.get(listedAs) };
}
