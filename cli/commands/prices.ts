import { parseObject } from "../../core/lib/json.ts";
import { counted, decodeText, messageOf, printable } from "../../core/lib/text.ts";
import { DAY_MS } from "../../core/lib/time.ts";
import { fromLiteLlm } from "../../core/records/cost/litellm.ts";
import { namesFor, priceInFiles } from "../../core/records/cost/price.ts";
import { type BaseRates, RATE_NAMES, type RateName } from "../../core/records/cost/rates.ts";
import { download } from "../../platform/os/http.ts";
import { now } from "../../platform/os/system.ts";
import { hasTerminal, print, printError, printJson } from "../../platform/os/terminal.ts";
import { pricePaths, readPriceFiles, saveDownloadedPrices } from "../../platform/records/prices.ts";
import { NEWER_PRICES } from "../../providers/prices.ts";
import { type Command, CommandError, type Invocation, JSON_FLAG, UsageError } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { columns } from "../kit/table.ts";

const LITELLM_URL = "https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json";
const DOWNLOAD_LIMITS = { megabytes: 32, seconds: 60 };
const STALE_DAYS = 7;

const LABELS: Record<RateName, string> = {
  promptPer1M: "input",
  completionPer1M: "output",
  cacheReadPer1M: "cache read",
  cacheWritePer1M: "cache write",
  cacheWriteHourPer1M: "cache write, one hour",
};

function rateLines(rates: BaseRates): string[] {
  return columns(RATE_NAMES.filter((name) => name in rates).map((name) => [LABELS[name], `$${rates[name]}`]));
}

async function lookup({ args: [, model, seller], flags, machine }: Invocation): Promise<number> {
  if (!model) throw new UsageError("name a model, as in `tlc prices lookup claude-sonnet-4-5`.");
  const files = readPriceFiles(machine);
  const { source, listedAs, rates } = priceInFiles(model, files) ??
    (await import("../../core/records/cost/bundled-prices.ts")).bundledPrice(
      namesFor(model, files),
      seller,
      now(),
      NEWER_PRICES,
    );
  const { problems, refreshedAt = null } = files;
  if (flags.json) {
    printJson({ model, source, listedAs: listedAs ?? null, rates: rates ?? null, refreshedAt, problems });
    return rates ? 0 : 1;
  }
  for (const problem of problems) printError(`tlc prices: ${printable(problem)}`);
  if (!rates) {
    const overrides = shortPath(pricePaths(machine).overrides, machine);
    throw new CommandError(`no price is known for "${model}". Run \`tlc prices refresh\`, or add it to ${overrides}.`);
  }
  const from = source === "litellm" ? `litellm, downloaded ${refreshedAt?.slice(0, 10)}` : source;
  print(
    printable(`${listedAs} (${from}), ${rates.billing ? "included in a subscription" : "for a million tokens:"}`),
    ...rateLines(rates),
    ...(rates.tiers ?? []).flatMap((tier) => [`With a prompt of over ${tier.above} tokens:`, ...rateLines(tier)]),
  );
  return 0;
}

async function refresh({ args: [, list = "litellm"], flags, machine }: Invocation): Promise<number> {
  if (list !== "litellm" && list !== "all") {
    const overrides = shortPath(pricePaths(machine).overrides, machine);
    throw new UsageError(`only LiteLLM's list can be refreshed, not "${list}". Other prices go in ${overrides}.`);
  }
  const { downloaded, refreshedAt } = readPriceFiles(machine);
  const path = pricePaths(machine).downloaded;
  const report = (refreshed: boolean, models: number, line: string): number => {
    if (flags.json) printJson({ refreshed, models, path });
    else print(line);
    return 0;
  };
  const had = Object.keys(downloaded).length;
  if (flags["if-stale"] && now().getTime() - Date.parse(refreshedAt ?? "") < STALE_DAYS * DAY_MS) {
    return report(false, had, `The prices are under ${STALE_DAYS} days old.`);
  }
  const refuse = (why: string, fix = "Try again later, or set TLC_PRICES_URL to a copy of the file."): never => {
    throw new CommandError(`${why}. The prices in use are unchanged. ${fix}`);
  };
  const address = machine.env("TLC_PRICES_URL") || LITELLM_URL;
  if (!URL.canParse(address)) refuse("TLC_PRICES_URL is not a URL", "Correct it, or unset it.");
  if (hasTerminal()) printError("Downloading LiteLLM's prices…");
  const bytes = await download(new URL(address), DOWNLOAD_LIMITS).catch((error) => refuse(messageOf(error)));
  const prices = fromLiteLlm(parseObject(decodeText(bytes)) ?? refuse("the download is not a JSON object"));
  const count = Object.keys(prices).length;
  if (count === 0) refuse("the download holds no prices");
  if (count < had / 2) {
    const fix = `If that is right, delete ${shortPath(path, machine)} and refresh again.`;
    refuse(`the download prices ${counted(count, "model")}, and the present list ${had}`, fix);
  }
  saveDownloadedPrices(machine, prices);
  return report(true, count, `Saved the prices of ${counted(count, "model")} in ${shortPath(path, machine)}.`);
}

export const command: Command = {
  summary: "Look up a model's price, or download newer prices.",
  usage: "lookup <model> [provider] | refresh",
  details: "A price comes from your model-prices.local.json, else from the downloaded list, else from the list that\n" +
    "ships with tlc. `lookup` exits with 1 when none is known. Only `refresh` uses the network.",
  flags: { ...JSON_FLAG, "if-stale": { help: `Refresh only a list that is ${STALE_DAYS} days old or more.` } },
  actions: ["lookup", "refresh"],
  synonyms: { get: "lookup" },
  maxArgs: 3,
  run(invocation) {
    const [action] = invocation.args;
    if (action === "lookup") return lookup(invocation);
    if (action === "refresh") return refresh(invocation);
    throw new UsageError("say `tlc prices lookup <model>` or `tlc prices refresh`.");
  },
};
