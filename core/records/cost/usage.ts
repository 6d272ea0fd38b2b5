// Counts and prices the usage that is new.
import { parseObject } from "../../lib/json.ts";
import type { Bookmark, Meter } from "./meter.ts";
import { namesFor, type Price, priceInFiles } from "./price.ts";
import { dollars, rounded } from "./rates.ts";
import { type ModelSpend, Tally } from "./tally.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Usage } from "../../session/event.ts";
import { linesAfter } from "../../../platform/os/growing-files.ts";
import type { Store } from "../../../platform/os/store.ts";
import { buildId, now } from "../../../platform/os/system.ts";
import { readPriceFiles } from "../../../platform/records/prices.ts";
import type { Transcript } from "../../../providers/shared/provider.ts";
import type { AnyHook } from "../../session/session.ts";

export interface NewUsage {
  reported: readonly Usage[];
  /** The transcripts that have changed. */
  paths: readonly string[];
  usageIn: Transcript["usageIn"];
}

/** The project's, because a forked session repeats the requests of another. */
interface Ledger {
  counted: string;
  /** Answers from the bundled price list of this build. */
  prices: Record<string, Price>;
  build: string;
}

type PriceList = typeof import("./bundled-prices.ts");

/** Undefined for a model that needs the bundled list, while that is not loaded. */
function pricer(hook: AnyHook, ledger: Ledger, list?: PriceList): (model: string) => Price | undefined {
  if (ledger.build !== buildId()) Object.assign(ledger, { build: buildId(), prices: {} });
  const files = readPriceFiles(hook.machine);
  for (const problem of files.problems) hook.warn(excerpt(problem, 400));
  const at = now();
  const bundled = (names: string[]): Price | undefined => {
    const key = `${hook.provider.name} ${names[0]}`;
    const cached = ledger.prices[key];
    if (cached && (cached.until ?? Infinity) > at.getTime()) return cached;
    return list && (ledger.prices[key] = list.bundledPrice(names, hook.provider.name, at));
  };
  const found = new Map<string, Price | undefined>();
  return (model) => {
    if (!found.has(model)) found.set(model, priceInFiles(model, files) ?? bundled(namesFor(model, files)));
    return found.get(model);
  };
}

/** Each report, with the scope in which its id is unique. */
function* reports(hook: AnyHook, news: NewUsage, bookmarks: Record<string, Bookmark>): Generator<[Usage, string]> {
  for (const usage of news.reported) yield [usage, hook.key];
  for (const path of news.paths) {
    for (const line of linesAfter(path, bookmarks[path] ??= { offset: 0, stamp: "", inode: null })) {
      const row = parseObject(line);
      const usage = row && news.usageIn?.(row);
      if (usage) yield [usage, hook.provider.name];
    }
  }
}

function record(hook: AnyHook, meter: Meter, spent: readonly ModelSpend[], limit: number | null): void {
  for (const { model, requests, spend } of spent) {
    hook.record("cost.turn", { requests }, { model: model && excerpt(model, 200), gen_ai: spend });
    meter.usd = rounded(meter.usd + (spend.cost_usd ?? 0));
    meter.unpriced ||= spend.cost_usd === null;
  }
  if (meter.alerted || limit === null || meter.usd === 0 || meter.usd < limit) return;
  meter.alerted = true;
  hook.record("cost.session_alert", { session_cost_usd: meter.usd, threshold_usd: limit });
  hook.warn(
    `this session has cost ${meter.unpriced ? "over" : "about"} ${dollars(meter.usd)} at list prices, ` +
      `which reaches your alert at $${limit} (obs.sessionCostAlertUsd).`,
  );
}

export async function countUsage(hook: AnyHook, meter: Store<Meter>, news: NewUsage): Promise<void> {
  const { config: { obs: { sessionCostAlertUsd: limit } }, origins } = await hook.policy();
  const store = hook.projectStore<Ledger>("usage", () => ({ counted: "", prices: {}, build: "" }));
  const count = (list?: PriceList): { spent: ModelSpend[]; bookmarks: Meter["bookmarks"] } | undefined =>
    store.update((ledger) => {
      const [tally, priceOf, { bookmarks }] = [new Tally(ledger.counted), pricer(hook, ledger, list), meter.read()];
      for (const [usage, scope] of reports(hook, news, bookmarks)) {
        if (!tally.add({ ...usage, model: usage.model ?? hook.event.caller?.model }, scope, priceOf)) return undefined;
      }
      ledger.counted = tally.counted();
      return { spent: tally.byModel(), bookmarks };
    });
  // Nothing can be awaited under the lock, so a model that is new starts the count again.
  const { spent, bookmarks } = count() ?? count(await import("./bundled-prices.ts"))!;
  meter.update((state) => record(hook, Object.assign(state, { bookmarks }), spent, limit));
  const unpriced = spent.find(({ spend }) => spend.cost_usd === null);
  // Only someone who chose an alert is relying on it.
  if (unpriced && limit !== null && origins["obs.sessionCostAlertUsd"]) {
    const model = excerpt(unpriced.model ?? "this model", 80);
    hook.warn(`${model} has no known price, so your cost alert leaves it out. See \`tlc help cost\`.`);
  }
  // They are counted now, and the host may end this hook while a gate runs.
  hook.flushRecords();
}
