// Charts of plain elements, which need no script, follow the page's width and keep their text readable.
import { DAY_MS, localTime } from "../../../lib/time.ts";
import { dollars } from "../../cost/rates.ts";
import type { Report, RuleCount } from "../tally.ts";
import { type Lane, LANES, type Timeline } from "../timeline.ts";
import { compact, price } from "../units.ts";
import { type Markup, markup, note } from "./markup.ts";

const MAX_RULES = 12;
const MAX_DAYS = 60;
const COLOURED_MODELS = 5;
const TICKS = 5;
const LANE_TITLES: Record<Lane, string> = {
  denied: "Denied",
  asked: "Asked",
  failed: "Gate or rail failed",
  passed: "Gate or rail passed",
};

function percent(part: number, whole: number): string {
  return `${(whole > 0 ? 100 * part / whole : 0).toFixed(2)}%`;
}

export function swatch(kind: string, label: string): Markup {
  return markup`<span class="key"><i class="${kind}"></i>${label}</span>`;
}

export function modelColour(rank: number): string {
  return `model-${Math.min(rank, COLOURED_MODELS)}`;
}

export function lanes({ bins, binMs }: Timeline): Markup {
  if (bins.size === 0) return note("No decisions or checks yet.");
  const first = Math.min(...bins.keys());
  const width = Math.max(Math.max(...bins.keys()) - first + 1, 60);
  const rows = LANES.map((lane) => {
    const counts = [...bins].map(([key, bin]) => ({ key, count: bin[lane] })).filter(({ count }) => count > 0);
    const peak = Math.max(...counts.map(({ count }) => count));
    const bars = counts.map(({ key, count }) =>
      markup`<i class="${lane}" title="${count} from ${localTime(key * binMs)}"
        style="left:${percent(key - first, width)};width:${percent(0.8, width)};height:${percent(count, peak)}"></i>`
    );
    const total = counts.reduce((sum, { count }) => sum + count, 0);
    return markup`<span>${LANE_TITLES[lane]}</span><div class="lane">${bars}</div><b>${compact(total)}</b>`;
  });
  const [start, end] = width * binMs > DAY_MS / 2 ? [5, 16] : [11, 19];
  const ticks = Array.from(
    { length: TICKS },
    (_, tick) => markup`<span>${localTime((first + width * tick / (TICKS - 1)) * binMs).slice(start, end)}</span>`,
  );
  return markup`<div class="chart">${rows}<span></span><div class="axis">${ticks}</div></div>`;
}

export function ruleBars(all: readonly RuleCount[]): Markup {
  const rules = all.filter(({ denied, asked }) => denied + asked > 0);
  if (rules.length === 0) return note("Nothing was refused or asked about.");
  const peak = rules[0]!.denied + rules[0]!.asked;
  const rows = rules.slice(0, MAX_RULES).map((count) => {
    const parts = (["denied", "asked"] as const).filter((lane) => count[lane] > 0).map((lane) =>
      markup`<i class="${lane}" title="${count[lane]} ${lane}" style="width:${percent(count[lane], peak)}"></i>`
    );
    return markup`<code title="${count.rule}">${count.rule}</code><div class="bar">${parts}</div>
      <b>${compact(count.denied + count.asked)}</b>`;
  });
  return markup`<div class="chart rules">${rows}</div>
    <p class="legend">${swatch("denied", "Denied")}${swatch("asked", "Asked")}</p>
    ${rules.length > MAX_RULES && note(`And ${rules.length - MAX_RULES} more rules: see tlc obs report.`)}`;
}

/** Every day between the first and the last, so that a gap shows as one. */
function calendar(days: readonly string[]): string[] {
  const times = days.map((day) => Date.parse(day)).filter((time) => !Number.isNaN(time));
  const length = Math.min((times.at(-1)! - times[0]!) / DAY_MS + 1, MAX_DAYS);
  return Array.from(
    { length },
    (_, at) => new Date(times.at(-1)! - (length - 1 - at) * DAY_MS).toISOString().slice(0, 10),
  );
}

export function costColumns({ costByDay, costByModel }: Report): Markup {
  const byDay = Map.groupBy(costByDay, ({ day }) => day);
  const models = costByModel.map(({ model }) => model);
  const days = calendar([...byDay.keys()]).map((day) => {
    const spent = (byDay.get(day) ?? []).toSorted((a, b) => models.indexOf(b.model) - models.indexOf(a.model));
    const total = spent.reduce((sum, each) => sum + each.known_cost_usd, 0);
    return { day, spent, total, unpriced: spent.some((each) => each.unpriced_tokens > 0) };
  });
  if (days.length === 0) return note("No usage was recorded, so the cost is unknown.");
  const peak = Math.max(...days.map(({ total }) => total));
  const labelEvery = Math.ceil(days.length / 7);
  const columns = days.map(({ day, spent, total, unpriced }, index) => {
    const parts = [...Map.groupBy(spent, ({ model }) => modelColour(models.indexOf(model)))].map(([colour, group]) => {
      const known = group.reduce((sum, each) => sum + each.known_cost_usd, 0);
      const title = group.map((each) => `${each.model} ${price(each)}`).join(", ");
      return known > 0 &&
        markup`<i class="${colour}" title="${day}: ${title}" style="height:${percent(known, peak)}"></i>`;
    });
    return markup`<div title="${day}: ${unpriced && "at least "}${dollars(total)}">${
      unpriced && markup`<em>?</em>`
    }${parts}
      ${index % labelEvery === 0 && markup`<span>${day.slice(5)}</span>`}</div>`;
  });
  return markup`<div class="columns"><div class="scale">${
    peak > 0 && [peak, peak / 2, 0].map((usd) => markup`<span>${dollars(usd)}</span>`)
  }</div><div class="plot">${columns}</div></div>
    ${days.some(({ unpriced }) => unpriced) && note("? marks a day with tokens that have no known price.")}
    ${days[0]!.day > costByDay[0]!.day && note(`The chart shows the last ${MAX_DAYS} days.`)}`;
}
