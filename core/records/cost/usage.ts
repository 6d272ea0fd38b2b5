// Counts and prices the usage that is new.
import type { ResolvedConfig } from "../../config/layers.ts";
import { asCount } from "../../lib/json.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Usage } from "../../session/event.ts";
import type { Session } from "../../session/session.ts";
import { type HostCost, settle } from "./host-cost.ts";
import { type Bookmark, type Meter, newBookmark, newMeter } from "./meter.ts";
import { namesFor, type Price, type PriceFiles, priceInFiles } from "./price.ts";
import { dollars, type Rates, rounded } from "./rates.ts";
import { type ModelSpend, UsageTally } from "./tally.ts";

export interface UsagePorts {
  /** Those of the session's transcripts that have changed. Each gives the usage past its bookmark, and moves that on. */
  changedTranscripts(
    bookmarks: Meter["bookmarks"],
  ): Promise<{ path: string; usage(bookmark: Bookmark): Iterable<Usage | HostCost> }[]>;
  priceFiles(): PriceFiles & { problems: string[] };
  /** For models that the bundled list lacks. */
  newerPrices: ReadonlyMap<string, Rates>;
  /** Differs between any two builds. */
  build: string;
}

/** The project's, because a forked session repeats the requests of another. */
interface Ledger {
  counted: string;
  /** Answers from the bundled price list of this build. */
  prices: Record<string, Price>;
  build: string;
}

type PriceList = typeof import("../cost/bundled-prices.ts");

/** Undefined for a model that needs the bundled list, while that is not loaded. */
function pricer(
  session: Session,
  ports: UsagePorts,
  ledger: Ledger,
  list?: PriceList,
): (model: string) => Price | undefined {
  if (ledger.build !== ports.build) Object.assign(ledger, { build: ports.build, prices: {} });
  const files = ports.priceFiles();
  for (const problem of files.problems) session.warn(excerpt(problem, 400));
  const at = new Date(session.now());
  const bundled = (names: string[]): Price | undefined => {
    const key = `${session.host.name} ${names[0]}`;
    const cached = ledger.prices[key];
    if (cached && (cached.until ?? Infinity) > at.getTime()) return cached;
    return list && (ledger.prices[key] = list.bundledPrice(names, session.host.name, at, ports.newerPrices));
  };
  const found = new Map<string, Price | undefined>();
  return (model) => {
    if (!found.has(model)) found.set(model, priceInFiles(model, files) ?? bundled(namesFor(model, files)));
    return found.get(model);
  };
}

interface Count {
  spent: ModelSpend[];
  hostCosts: Map<string, HostCost>;
  bookmarks: Meter["bookmarks"];
}

function record(session: Session, meter: Meter, { spent, hostCosts, bookmarks }: Count, limit: number | null): void {
  Object.assign(meter.bookmarks, bookmarks);
  const add = ({ model, requests, spend }: ModelSpend): void => {
    session.record("cost.turn", { requests }, { model: model && excerpt(model, 200), gen_ai: spend });
    meter.usd = rounded(meter.usd + (spend.cost_usd ?? 0));
    if (spend.cost_usd !== null) return;
    const name = spend.cost_source === "missing" ? model ?? "" : "";
    const tokens = spend.input_tokens + spend.output_tokens + spend.cache_read_tokens + spend.cache_write_tokens;
    meter.unpricedTokens[name] = asCount(meter.unpricedTokens[name]) + tokens;
    meter.unpriced = true;
  };
  spent.forEach(add);
  for (const figure of hostCosts.values()) {
    const spend = settle(meter, figure);
    if (spend) add({ model: figure.model, requests: 0, spend });
  }
  if (meter.alerted || limit === null || meter.usd === 0 || meter.usd < limit) return;
  meter.alerted = true;
  session.record("cost.session_alert", { session_cost_usd: meter.usd, threshold_usd: limit });
  session.warn(
    `this session has cost ${meter.unpriced ? "over" : "about"} ${dollars(meter.usd)} at list prices, ` +
      `which reaches your alert at $${limit} (obs.sessionCostAlertUsd).`,
  );
}

/** Records the tokens used since the last look, and what they cost. */
export async function countUsage(
  session: Session,
  ports: UsagePorts,
  { config, origins }: ResolvedConfig,
): Promise<void> {
  const { event, host } = session;
  const meter = session.own("usage", newMeter);
  const reported = event.kind === "stop" ? event.usage ?? [] : [];
  const transcripts = await ports.changedTranscripts(meter.read().bookmarks);
  if (reported.length === 0 && transcripts.length === 0) return;

  /** Each report, with the scope in which its id is unique. */
  function* reports(bookmarks: Meter["bookmarks"]): Generator<[Usage | HostCost, string]> {
    for (const usage of reported) yield [usage, session.key];
    for (const { path, usage } of transcripts) {
      for (const each of usage(bookmarks[path] ??= newBookmark())) yield [each, host.name];
    }
  }
  const count = (list?: PriceList): Count | undefined =>
    session.shared<Ledger>("usage", () => ({ counted: "", prices: {}, build: "" })).update((ledger) => {
      const [tally, priceOf, { bookmarks }] = [
        new UsageTally(ledger.counted),
        pricer(session, ports, ledger, list),
        meter.read(),
      ];
      const hostCosts = new Map<string, HostCost>();
      for (const [usage, scope] of reports(bookmarks)) {
        if ("usd" in usage) {
          hostCosts.set(usage.model, usage);
          continue;
        }
        if (!tally.add({ ...usage, model: usage.model ?? event.caller?.model }, scope, priceOf)) return undefined;
      }
      ledger.counted = tally.counted();
      return { spent: tally.byModel(), hostCosts, bookmarks };
    });
  // Nothing can be awaited under the lock, so a model that is new starts the count again.
  const counted = count() ?? count(await import("../cost/bundled-prices.ts"))!;
  const limit = config.obs.sessionCostAlertUsd;
  meter.update((state) => record(session, state, counted, limit));
  const unpriced = counted.spent.find(({ spend }) => spend.cost_usd === null);
  // Only someone who chose an alert is relying on it.
  if (unpriced && limit !== null && origins["obs.sessionCostAlertUsd"]) {
    const model = excerpt(unpriced.model ?? "this model", 80);
    session.warn(`${model} has no known price, so your cost alert leaves it out. See \`tlc help cost\`.`);
  }
  // They are counted now, and the host may end this hook while a gate runs.
  session.flushRecords();
}
