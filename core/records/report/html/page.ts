// The report as one page that loads nothing and runs nothing. Every list in it is capped.
import { clip, counted } from "../../../lib/text.ts";
import { localTime } from "../../../lib/time.ts";
import { type Decision, labelOf } from "../../decision.ts";
import { tokensIn } from "../spend.ts";
import type { Report } from "../tally.ts";
import { laneOf, type Timeline } from "../timeline.ts";
import { bytes, compact, duration, price } from "../units.ts";
import { costColumns, lanes, modelColour, ruleBars, swatch } from "./charts.ts";
import { type Content, Markup, markup, note, table } from "./markup.ts";
import { STYLE } from "./style.ts";

const MAX_ROWS = 20;
const SESSION_ROWS = 8;
const UNFOLDED_EVENTS = 12;

function card(title: string, content: Content, width = "half"): Markup {
  return markup`<section class="${width}"><h2>${title}</h2>${content}</section>`;
}

function more(total: number, shown: number): Content {
  return total > shown && note(`Showing ${shown} of ${total}.`);
}

function figures(report: Report): Markup {
  const { cost, gates, refusals, asks } = report;
  const sum = (field: "runs" | "reused" | "ms"): number => gates.reduce((total, gate) => total + gate[field], 0);
  const tiles = [
    [
      "Sessions",
      compact(report.sessions),
      counted(report.prompts, "prompt"),
    ],
    ["Refusals", compact(refusals), `${refusals - asks} denied, ${asks} asked`],
    ["Checks run", compact(sum("runs")), `${duration(sum("ms"))}, ${sum("reused")} more reused`],
    ["Injected", bytes(report.injectedBytes), counted(report.compactions, "compaction")],
    [
      "Tokens",
      tokensIn(cost) ? compact(tokensIn(cost)) : "unknown",
      tokensIn(cost) ? `${compact(cost.cache_read_tokens)} from cache` : "no usage recorded",
    ],
    [
      "Cost",
      price(cost, "≥ "),
      cost.unpriced_tokens ? `${compact(cost.unpriced_tokens)} tokens unpriced` : "US dollars",
    ],
  ];
  return markup`<dl>${
    tiles.map(([label, value, detail]) =>
      markup`<div><dt>${label}</dt><dd><b>${value}</b><small>${detail}</small></dd></div>`
    )
  }</dl>`;
}

function models({ costByModel }: Report): Content {
  const rows = costByModel.slice(0, MAX_ROWS)
    .map((
      cost,
      rank,
    ) => [
      swatch(modelColour(rank), cost.model),
      compact(tokensIn(cost)),
      price(cost),
      cost.sources.toSorted().join(", ") || "–",
    ]);
  return rows.length > 0 &&
    [table(["Model", "Tokens", "Cost", "Price from"], rows), more(costByModel.length, MAX_ROWS)];
}

function checks({ gates }: Report): Content {
  if (gates.length === 0) return note("No gate or check has run.");
  const rows = gates.slice(0, MAX_ROWS).map(({ gate, runs, reused, failed, skipped, ms }) => [
    markup`<code>${gate}</code>`,
    ...[runs, reused, failed, skipped].map(compact),
    ms > 0 ? duration(ms) : "–",
  ]);
  return [table(["Check", "Runs", "Reused", "Failed", "Skipped", "Time"], rows), more(gates.length, MAX_ROWS)];
}

function outcomes(report: Report): Content {
  const rows = report.outcomes.map(({ outcome, turns, tests }) => [outcome, clip(tests ?? "", 60), compact(turns)]);
  return rows.length > 0 && table(["Outcome", "Latest tests", "Turns"], rows, 2);
}

function sessions(report: Report): Content {
  if (report.sessions === 0) return note("No session has been recorded.");
  const rows = report.latestSessions.slice(0, SESSION_ROWS).map(({ session, host, from, refusals, cost }) => [
    markup`<code title="${session}">${clip(session, 9)}</code>`,
    host,
    markup`<time>${localTime(from).slice(5, 16)}</time>`,
    refusals,
    price(cost, "≥ "),
  ]);
  return [table(["Session", "Host", "Started", "Refusals", "Cost"], rows, 3), more(report.sessions, SESSION_ROWS)];
}

function event(decision: Decision): Markup {
  const { time, host, session, verdict, rule, call, reason, tests } = decision;
  return markup`<li><time>${localTime(time)}</time><span class="verdict ${laneOf(verdict)}">${labelOf(decision)}</span>
    <div>${rule && markup`<b>${rule}</b>`}${call !== rule && markup`<code>${call}</code>`}
    <small>${[reason, tests].map((part) => part && `${part} · `)}${host} ${clip(session, 9)}</small></div></li>`;
}

function events(timeline: Timeline): Content {
  const items = timeline.latest().map(event);
  if (items.length === 0) return note("None yet.");
  const folded = items.slice(UNFOLDED_EVENTS);
  return [
    markup`<ol>${items.slice(0, UNFOLDED_EVENTS)}</ol>`,
    folded.length > 0 && markup`<details><summary>${folded.length} earlier</summary><ol>${folded}</ol></details>`,
    more(timeline.decisions, items.length),
  ];
}

export function page(project: string, report: Report, timeline: Timeline): string {
  const { from, to, records, faults } = report;
  const period = from && to ? `${localTime(from).slice(0, 16)} to ${localTime(to).slice(0, 16)} · ` : "";
  return markup`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <meta name="viewport" content="width=device-width, initial-scale=1"><meta name="generator" content="tlc report v1">
    <title>${project} · tlc report</title><style>${new Markup(STYLE)}</style></head><body>
    <header><h1>${project} <span>tlc report</span></h1>
    <p>${period}${counted(records, "record")} · ${counted(report.subagents, "subagent")}${
    faults > 0 && ` · ${counted(faults, "hook fault")}`
  }</p></header>
    ${figures(report)}<main>${[
    card("Timeline", lanes(timeline), "wide"),
    card("Refusals by rule", ruleBars(report.refusalsByRule)),
    card("Cost by day and model", [costColumns(report), models(report)]),
    card("Gates and checks", [checks(report), outcomes(report)]),
    card("Latest sessions", sessions(report)),
    card("Latest decisions", events(timeline), "wide"),
  ]}</main></body></html>`.source;
}
