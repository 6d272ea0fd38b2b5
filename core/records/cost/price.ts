// Which price a model's name leads to.
import type { JsonObject } from "../../lib/json.ts";
import { type Rates, readRates } from "./rates.ts";

const MAX_NAME_CHARS = 200;

export interface Price {
  source: "override" | "litellm" | "genai-prices" | "tlc" | "missing";
  /** The name under which it is listed. */
  listedAs?: string;
  rates?: Rates;
  /** When the listed price may next change, in milliseconds. */
  until?: number;
}

export interface PriceFiles {
  overrides: Record<string, Rates>;
  aliases: Record<string, string>;
  downloaded: JsonObject;
}

export const NO_PRICE: Price = { source: "missing" };

function own<Value>(table: Record<string, Value>, name: string): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Each keeps the price. `-fast` and `-max` do not, so they are never dropped. */
const RESPELLINGS: ((name: string) => string)[] = [
  (name) => name.toLowerCase().replace(/\[\w{1,8}\]$/, ""),
  (name) => name.slice(name.lastIndexOf("/") + 1),
  (name) => name.replace(/(-(thinking|minimal|low|medium|high|xhigh)){1,2}$/, ""),
  (name) => name.replace(/^(\w{1,20})-(\d)\.(\d)-(opus|sonnet|haiku)/, "$1-$4-$2-$3"),
];

/** The names to try, most exact first. An alias stands in for the name. */
export function namesFor(model: string, { aliases }: PriceFiles): string[] {
  const names = [(own(aliases, model) ?? model).slice(0, MAX_NAME_CHARS)];
  for (const respell of RESPELLINGS) names.push(respell(names.at(-1)!));
  return [...new Set(names)];
}

/** The operator's word, then the downloaded list. Undefined leaves it to the list that ships with tlc. */
export function priceInFiles(model: string, files: PriceFiles): Price | undefined {
  const names = namesFor(model, files);
  for (const name of [model, ...names]) {
    const rates = own(files.overrides, name);
    if (rates) return { source: "override", listedAs: name, rates };
  }
  for (const name of names) {
    const rates = readRates(own(files.downloaded, name));
    if (typeof rates !== "string") return { source: "litellm", listedAs: name, rates };
  }
  return undefined;
}
