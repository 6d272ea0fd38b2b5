// The price files in the machine home.
import { parse } from "@std/jsonc";
import { asObject, asText, isObject, type JsonObject } from "../../core/lib/json.ts";
import { messageOf } from "../../core/lib/text.ts";
import type { PriceFiles } from "../../core/records/cost/price.ts";
import { readRates } from "../../core/records/cost/rates.ts";
import { makeDirectory, readText, writeAtomic } from "../os/files.ts";
import { type Machine, now } from "../os/system.ts";

const VERSION = 1;

export function pricePaths({ tlcHome }: Machine): Record<keyof PriceFiles, string> {
  return {
    overrides: `${tlcHome}/model-prices.local.json`,
    aliases: `${tlcHome}/model-aliases.json`,
    downloaded: `${tlcHome}/model-prices.json`,
  };
}

/** What is wrong in a file is a problem to report, and the rest still applies. */
export function readPriceFiles(machine: Machine): PriceFiles & { refreshedAt?: string; problems: string[] } {
  const paths = pricePaths(machine);
  const problems: string[] = [];
  const read = (path: string, parser: (text: string) => unknown, fix: string): JsonObject => {
    try {
      const value = parser(readText(path) ?? "{}");
      if (!isObject(value)) throw new Error("it is not a JSON object");
      return value;
    } catch (error) {
      problems.push(`${path} is ignored (${messageOf(error)}). ${fix}`);
      return {};
    }
  };
  const table = <Value>(path: string, check: (entry: unknown) => [Value] | string): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(read(path, parse, "Mend it.")).filter(([name]) => name !== "_meta").flatMap(([name, entry]) => {
        const checked = check(entry);
        if (typeof checked !== "string") return [[name, checked[0]]];
        problems.push(`${path}: "${name}" is ignored: ${checked}.`);
        return [];
      }),
    );
  const stored = read(paths.downloaded, JSON.parse, "Run `tlc prices refresh`.");
  // harness-toolkit leaves a file of this name, with no version and no tiers.
  const list = stored.version === VERSION ? stored : {};
  return {
    overrides: table(paths.overrides, (entry) => {
      const rates = readRates(entry);
      return typeof rates === "string" ? rates : [rates];
    }),
    aliases: table(paths.aliases, (entry) => typeof entry === "string" ? [entry] : "it must be a model's name"),
    downloaded: asObject(asObject(list.planes).litellm),
    refreshedAt: asText(asObject(list._meta).refreshedAt),
    problems,
  };
}

export function saveDownloadedPrices(machine: Machine, litellm: JsonObject): void {
  makeDirectory(machine.tlcHome);
  const list = { version: VERSION, _meta: { refreshedAt: now().toISOString() }, planes: { litellm } };
  writeAtomic(pricePaths(machine).downloaded, JSON.stringify(list));
}
