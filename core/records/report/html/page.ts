// The report as one page that loads nothing, and runs only its own filters. Every list in it is capped.
import { clip, counted, sha256 } from "../../../lib/text.ts";
import { localTime } from "../../../lib/time.ts";
import { type Decision, wordsFor } from "../../decision.ts";
import type { Digest } from "../digest.ts";
import { span } from "../period.ts";
import { tokensIn } from "../spend.ts";
import type { Report } from "../tally.ts";
import { laneOf, type Timeline } from "../timeline.ts";
import { bytes, compact, duration, price } from "../units.ts";
import { costColumns, lanes, modelColour, ruleBars, swatch } from "./charts.ts";
import { type Content, Markup, markup, note, table } from "./markup.ts";
import { SCRIPT } from "./script.ts";
import { filters, needsSection, sessionsSection } from "./sessions.ts";
import { STYLE } from "./style.ts";

const MAX_ROWS = 20;
const UNFOLDED_EVENTS = 6;

function card(title: string, content: Content, width = "half"): Markup {
  return markup`<section class="${width}"><h3>${title}</h3>${content}</section>`;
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
    ["Gates and rails run", compact(sum("runs")), `${duration(sum("ms"))}, ${sum("reused")} more reused`],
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
  return markup`<dl class="figures wide">${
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
  if (gates.length === 0) return note("No gate or rail has run.");
  const rows = gates.slice(0, MAX_ROWS).map(({ gate, runs, reused, failed, skipped, ms }) => [
    markup`<code>${gate}</code>`,
    ...[runs, reused, failed, skipped].map(compact),
    ms > 0 ? duration(ms) : "–",
  ]);
  return [table(["Gate or rail", "Runs", "Reused", "Failed", "Skipped", "Time"], rows), more(gates.length, MAX_ROWS)];
}

function outcomes(report: Report): Content {
  const rows = report.outcomes.map(({ outcome, turns, tests }) => [outcome, clip(tests ?? "", 60), compact(turns)]);
  return rows.length > 0 && table(["Outcome", "Latest tests", "Turns"], rows, 2);
}

function event(decision: Decision): Markup {
  const { time, host, session, verdict } = decision;
  const { label, subject, call, reason } = wordsFor(decision);
  return markup`<li class="event"><time>${localTime(time)}</time><span class="verdict ${
    laneOf(verdict)
  }">${label}</span>
    <div>${subject && markup`<b>${subject}</b>`}${call && markup`<code>${call}</code>`}
    <small>${reason && `${reason} · `}${host} ${clip(session, 9)}</small></div></li>`;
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

/** Lets the page's own script run, and no other. */
async function contentPolicy(): Promise<string> {
  const digest = Uint8Array.fromHex(await sha256(SCRIPT)).toBase64();
  return `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${digest}'; base-uri 'none'; form-action 'none'`;
}

export async function page(title: string, report: Report, digest: Digest, timeline: Timeline): Promise<string> {
  const { from, to, sessions, subagents } = report;
  const facts = [
    from && to && span(from, to),
    counted(sessions, "session"),
    subagents > 0 && counted(subagents, "subagent"),
  ];
  return markup`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${await contentPolicy()}">
    <meta name="viewport" content="width=device-width, initial-scale=1"><meta name="generator" content="tlc report v1">
    <title>${title} · tlc report</title><style>${new Markup(STYLE)}</style></head><body>
    <header><div><h1>${title} <span>tlc report</span></h1><p>${facts.filter(Boolean).join(" · ")}</p></div>
    <nav aria-label="Sections"><a href="#needs">Needs you</a> <a href="#sessions">Sessions</a>
    <a href="#totals">Totals</a></nav></header>${filters(digest)}<main>${[
    needsSection(digest),
    sessionsSection(digest, sessions),
    markup`<h2 id="totals" class="wide divider">Totals <small>for the whole period, whatever the filters</small></h2>`,
    figures(report),
    card("Timeline", lanes(timeline), "wide"),
    card("Refusals by rule", ruleBars(report.refusalsByRule)),
    card("Gates and rails", [checks(report), outcomes(report)]),
    card("Cost by day and model", [costColumns(report), models(report)], "wide"),
    card("Latest decisions", events(timeline), "wide"),
  ]}</main><script>${new Markup(SCRIPT)}</script></body></html>`.source;
}
