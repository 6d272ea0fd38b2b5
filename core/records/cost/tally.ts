// Turns a stream of usage reports, with all its repeats, into what is new for each model.
import { asCount } from "../../lib/json.ts";
import { shortHash } from "../../lib/text.ts";
import type { Usage } from "../../session/event.ts";
import type { Spend } from "../../session/record.ts";
import { NO_PRICE, type Price } from "./price.ts";
import { costOf, COUNT_NAMES, type Counts, countsFrom, rounded } from "./rates.ts";

/** How many requests a project remembers having counted. */
const REMEMBERED_REQUESTS = 20_000;

const KEY_CHARS = 16;

interface Share {
  counts: Counts;
  requests: number;
  usd: number | null;
  source: Price["source"];
}

export interface ModelSpend {
  model?: string;
  requests: number;
  spend: Spend;
}

export class UsageTally {
  /** Kept apart from `fresh`, so that a long transcript cannot push out the ids that it is about to repeat. */
  private readonly earlier = new Map<string, string>();
  private readonly fresh = new Map<string, string>();
  private readonly shares = new Map<string | undefined, Share>();

  /** `counted` is what an earlier tally gave: a line for each request, with its key and then its counts. */
  constructor(counted: string) {
    for (const line of counted ? counted.split("\n") : []) this.earlier.set(line.slice(0, KEY_CHARS), line);
  }

  /** An id is unique within `scope`. False, with nothing counted, if `priceOf` cannot answer yet. */
  add(usage: Usage, scope: string, priceOf: (model: string) => Price | undefined): boolean {
    const key = shortHash(`${scope} ${usage.id}`);
    const known = (this.fresh.get(key) ?? this.earlier.get(key))?.slice(KEY_CHARS).split(",");
    const before = countsFrom((_, index) => asCount(Number(known?.[index])));
    const after = countsFrom((name) => Math.max(before[name], asCount(usage[name])));
    if (COUNT_NAMES.every((name) => after[name] === before[name])) return true;
    const price = usage.model === undefined ? NO_PRICE : priceOf(usage.model);
    if (!price) return false;

    this.fresh.set(key, key + COUNT_NAMES.map((name) => after[name]).join(","));
    if (this.fresh.size > 2 * REMEMBERED_REQUESTS) {
      for (const old of [...this.fresh.keys()].slice(0, REMEMBERED_REQUESTS)) this.fresh.delete(old);
    }
    const share = this.shares.get(usage.model) ??
      { counts: countsFrom(() => 0), requests: 0, usd: null, source: price.source };
    this.shares.set(usage.model, share);
    for (const name of COUNT_NAMES) share.counts[name] += after[name] - before[name];
    if (!known) share.requests++;
    // The whole request decides its tier, so the difference is taken between prices and not between counts.
    const cost = costOf(after, price.rates);
    if (cost !== null) share.usd = (share.usd ?? 0) + cost - costOf(before, price.rates)!;
    return true;
  }

  counted(): string {
    const kept = [...this.earlier].filter(([key]) => !this.fresh.has(key)).map(([, line]) => line);
    return [...kept, ...this.fresh.values()].slice(-REMEMBERED_REQUESTS).join("\n");
  }

  byModel(): ModelSpend[] {
    return [...this.shares].map(([model, { counts, requests, usd, source }]) => ({
      model,
      requests,
      spend: {
        input_tokens: counts.input,
        output_tokens: counts.output,
        cache_read_tokens: counts.cacheRead,
        cache_write_tokens: counts.cacheWrite,
        cost_usd: usd === null ? null : rounded(usd),
        cost_source: source,
      },
    }));
  }
}
