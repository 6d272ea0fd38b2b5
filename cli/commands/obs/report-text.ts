// The report for a terminal: what needs the user, then the sessions, then the totals.
import { clip, counted, listed, printable } from "../../../core/lib/text.ts";
import type { Digest, SessionStory } from "../../../core/records/report/digest.ts";
import { headline, nameParts, type Need } from "../../../core/records/report/needs.ts";
import { minute, span } from "../../../core/records/report/period.ts";
import { tokensIn } from "../../../core/records/report/spend.ts";
import type { Report } from "../../../core/records/report/tally.ts";
import { settlementText, type TurnStory, type Undo } from "../../../core/records/report/turn-story.ts";
import { bytes, compact, duration, price } from "../../../core/records/report/units.ts";
import { paint } from "../../../platform/os/terminal.ts";
import { columns } from "../../kit/table.ts";

const NEEDS = 10;
const SESSIONS = 10;
/** With more sessions than this, each is a heading that one command opens. */
const OPEN_SESSIONS = 3;
const OPEN_TURNS = 5;
const MAX_CALL_CHARS = 160;

function labelled(indent: string, rows: (false | null | "" | [string, string])[]): string[] {
  return rows.flatMap((row) => row ? `${indent}${paint("dim", row[0].padEnd(8))}${printable(row[1])}` : []);
}

function undoRows({ command, note }: Undo): [string, string][] {
  return [command, note].filter((text) => text !== null).map((text, index) => [index === 0 ? "undo" : "", text]);
}

function showNeed(need: Need, index: number): string[] {
  const { title, detail, call, time, turn, times, next, undo } = need;
  const where = [...nameParts(need, minute(time)), ...turn ? [`turn ${turn}`] : []].join(" · ");
  return [
    "",
    `${`${index + 1}.`.padEnd(4)}${paint("bold", title)}${times > 1 ? ` (${times} times)` : ""}`,
    `    ${printable(detail)}`,
    ...labelled("    ", [
      call && ["call", clip(call, MAX_CALL_CHARS)],
      ["where", where],
      ["next", next],
      // Where the next command is the undo itself, only its note is left to give.
      ...undo?.command ? undoRows(undo).slice(Number(next.startsWith(undo.command))) : [],
    ]),
  ];
}

function showTurn(turn: TurnStory): string[] {
  const { number, from, outcome, summary, changedChecks, fileCount, files, refusals, refusalCount, cost, undo } = turn;
  const names = files.map(({ path, status }) => status === "modified" ? path : `${path} (${status})`);
  const more = (fileCount ?? 0) - names.length;
  const colour = outcome === "passed" ? "green" : /^(failed|blocked|checks-changed)$/.test(outcome) ? "red" : "yellow";
  const heading = [
    `Turn ${number}`,
    minute(from),
    paint(colour, printable(outcome)),
    cost.known_cost_usd > 0 && price(cost),
  ];
  return [
    `  ${heading.filter(Boolean).join(" · ")}`,
    `    ${printable(summary)}`,
    ...labelled("    ", [
      fileCount !== 0 && ["files", fileCount ? names.join(", ") + (more > 0 ? ` and ${more} more` : "") : "not known"],
      outcome !== "checks-changed" && changedChecks && ["checks", `changed during the turn: ${changedChecks}`],
      ...refusals.map((refusal): [string, string] => [
        refusal.verdict === "ask" ? "asked" : "refused",
        `${clip(refusal.call, MAX_CALL_CHARS)} (${refusal.rule}; ${settlementText(refusal)})`,
      ]),
      refusalCount > refusals.length && ["", `and ${refusalCount - refusals.length} earlier: see \`tlc why\``],
      ...undo ? undoRows(undo) : [],
    ]),
  ];
}

function showSession(story: SessionStory, turnLimit: number): string[] {
  const { from, to, outcomes, turnCount, refusals, cost, open } = story;
  const turns = turnLimit > 0 ? story.turns.slice(-turnLimit) : [];
  const ended = listed(Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`), 12);
  const facts = [
    counted(turnCount, "turn") + (ended && `: ${ended}`),
    refusals > 0 && counted(refusals, "refusal"),
    cost.cost_usd !== null || cost.known_cost_usd > 0 ? price(cost) : "cost unknown",
  ];
  return [
    "",
    paint("bold", printable(nameParts(story, span(from, to)).join(" · "))),
    `  ${printable(facts.filter(Boolean).join(" · "))}`,
    ...turns.length < turnCount && turnLimit !== Infinity ? labelled("  ", [["turns", open]]) : [],
    ...turns.flatMap(showTurn),
  ];
}

function table(heading: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const [first, ...rest] = columns([heading, ...rows.map((row) => row.map((cell) => printable(String(cell))))], "");
  return ["", paint("bold", first!), ...rest];
}

function totals(report: Report): string[] {
  const { cost, refusals, asks } = report;
  const tokens = `${compact(cost.input_tokens)} in, ${compact(cost.output_tokens)} out, ` +
    `${compact(cost.cache_read_tokens)} cache read, ${compact(cost.cache_write_tokens)} cache write`;
  return [
    ...columns([
      [
        "sessions",
        `${report.sessions}, with ${counted(report.prompts, "prompt")} and ${counted(report.turns, "stop")}`,
      ],
      ["refusals", `${refusals} (${refusals - asks} denied, ${asks} asked)`],
      ["injected", bytes(report.injectedBytes)],
      ["compactions", String(report.compactions)],
      ["subagents", String(report.subagents)],
      ["faults", `${report.faults} in tlc, ${counted(report.toolFailures, "failed tool call")}`],
      ["tokens", tokensIn(cost) > 0 ? tokens : "unknown: no usage was recorded"],
      ["cost", price(cost) + (cost.unpriced_tokens ? ` (no price for ${compact(cost.unpriced_tokens)} tokens)` : "")],
    ], ""),
    ...table(
      ["rule", "denied", "asked", "lifted"],
      report.refusalsByRule.map(({ rule, denied, asked, lifted }) => [rule, denied, asked, lifted]),
    ),
    ...table(
      ["gate or rail", "runs", "reused", "passed", "failed", "skipped", "time"],
      report.gates.map((
        { gate, runs, reused, passed, failed, skipped, ms },
      ) => [gate, runs, reused, passed, failed, skipped, ms > 0 ? duration(ms) : "-"]),
    ),
    ...table(
      ["outcome", "turns", "latest tests"],
      report.outcomes.map(({ outcome, turns, tests }) => [outcome, turns, clip(tests ?? "-", 60)]),
    ),
    ...table(
      ["model", "tokens", "cost", "price from"],
      report.costByModel.map((
        each,
      ) => [each.model, compact(tokensIn(each)), price(each), each.sources.toSorted().join(", ") || "-"]),
    ),
  ];
}

/** With `isOneSession`, nothing is left out for brevity. */
export function reportText(scope: string, report: Report, digest: Digest, isOneSession: boolean): string[] {
  const { needsYou, needsYouCount, sessionLog } = digest;
  const needs = isOneSession ? needsYou : needsYou.slice(0, NEEDS);
  const sessions = sessionLog.slice(0, SESSIONS);
  const turnLimit = isOneSession ? Infinity : sessions.length <= OPEN_SESSIONS ? OPEN_TURNS : 0;
  const more = (count: number): string[] =>
    count > 0 ? ["", `And ${count} more. Add --html to see more, or --since 8h to see only the latest.`] : [];
  const canUndo = turnLimit > 0 && sessions.some(({ turns }) => turns.some(({ undo }) => undo?.command)) ||
    needs.some(({ undo }) => undo?.command);
  return [
    paint("dim", `${scope} · ${printable(span(report.from!, report.to!))}`),
    "",
    paint("bold", paint(needsYouCount > 0 ? "red" : "green", `${headline(needsYouCount)}.`)),
    ...needs.flatMap(showNeed),
    ...more(needsYouCount - needs.length),
    "",
    paint("dim", "── Sessions, newest first ──"),
    ...sessions.flatMap((story) => showSession(story, turnLimit)),
    ...more(report.sessions - sessions.length),
    ...canUndo ? ["", "`tlc undo` only shows what it would change, your own edits too, until you add --yes."] : [],
    "",
    paint("dim", "── Totals ──"),
    "",
    ...totals(report),
  ];
}
