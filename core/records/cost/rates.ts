// What a model charges, and what a request comes to.
import { asObjects, isObject } from "../../lib/json.ts";
import type { Usage } from "../../session/event.ts";

export const RATE_NAMES = [
  "promptPer1M",
  "completionPer1M",
  "cacheReadPer1M",
  "cacheWritePer1M",
  "cacheWriteHourPer1M",
] as const;

export type RateName = typeof RATE_NAMES[number];

/** US dollars for a million tokens. */
export type BaseRates = { [Name in RateName]?: number };

export interface Rates extends BaseRates {
  /** A request whose whole prompt is `above` so many tokens pays these for all its tokens. In rising order. */
  tiers?: (BaseRates & { above: number })[];
  /** Part of a subscription, so a request has no price of its own. */
  billing?: "included";
}

export type Counts = Required<Omit<Usage, "id" | "model">>;

export const COUNT_NAMES = ["input", "output", "cacheRead", "cacheWrite", "cacheWriteHour"] as const;

export function countsFrom(count: (name: keyof Counts, index: number) => number): Counts {
  return Object.fromEntries(COUNT_NAMES.map((name, index) => [name, count(name, index)])) as Counts;
}

export function isRate(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(value) && value >= 0;
}

export function ratesFrom(rate: (name: RateName) => unknown): BaseRates {
  return Object.fromEntries(RATE_NAMES.map((name) => [name, rate(name)]).filter(([, value]) => isRate(value)));
}

export function isComplete(rates: BaseRates): boolean {
  return rates.promptPer1M !== undefined && rates.completionPer1M !== undefined;
}

/** An entry of a price file, or what is wrong with it. */
export function readRates(entry: unknown): Rates | string {
  if (!isObject(entry)) return "it is not an object";
  if (entry.billing === "included") return { billing: "included" };
  const tiers = asObjects(entry.tiers);
  const bad = RATE_NAMES.find((name) => [entry, ...tiers].some((each) => name in each && !isRate(each[name])));
  if (bad) return `${bad} must be a number, zero or more`;
  if (!tiers.every(({ above }) => isRate(above))) return 'each of its tiers needs a number of tokens in "above"';
  const base = ratesFrom((name) => entry[name]);
  if (!isComplete(base)) return "it needs both promptPer1M and completionPer1M";
  return withTiers(base, tiers.map((tier) => ({ above: tier.above as number, ...ratesFrom((name) => tier[name]) })));
}

export function withTiers(base: BaseRates, tiers: NonNullable<Rates["tiers"]>): Rates {
  return tiers.length === 0 ? base : { ...base, tiers: tiers.toSorted((a, b) => a.above - b.above) };
}

/** Cache tokens with no rate of their own are charged as the prompt is. */
export function costOf(counts: Counts, rates: Rates | undefined): number | null {
  if (!rates || !isComplete(rates)) return null;
  const prompt = counts.input + counts.cacheRead + counts.cacheWrite;
  const due: BaseRates = Object.assign({}, rates, ...(rates.tiers ?? []).filter(({ above }) => prompt > above));
  const writeRate = due.cacheWritePer1M ?? due.promptPer1M!;
  const forAnHour = Math.min(counts.cacheWriteHour, counts.cacheWrite);
  return (counts.input * due.promptPer1M! + counts.output * due.completionPer1M! +
    counts.cacheRead * (due.cacheReadPer1M ?? due.promptPer1M!) + (counts.cacheWrite - forAnHour) * writeRate +
    forAnHour * (due.cacheWriteHourPer1M ?? writeRate)) / 1e6;
}

/** Drops the noise of binary fractions. */
export function rounded(usd: number): number {
  return Math.round(usd * 1e9) / 1e9;
}

/** A sum above zero never reads as zero. */
export function dollars(usd: number): string {
  if (usd > 0 && usd < 0.0001) return "<$0.0001";
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}
