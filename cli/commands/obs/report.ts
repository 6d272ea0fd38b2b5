import { basename, resolve } from "../../../core/lib/paths.ts";
import { clip, counted, listed, messageOf, printable } from "../../../core/lib/text.ts";
import { DAY_MS, localTime } from "../../../core/lib/time.ts";
import { page } from "../../../core/records/report/html/page.ts";
import { tokensIn } from "../../../core/records/report/spend.ts";
import { type Report, ReportTally } from "../../../core/records/report/tally.ts";
import { Timeline } from "../../../core/records/report/timeline.ts";
import { bytes, compact, duration, price } from "../../../core/records/report/units.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { writeAtomic } from "../../../platform/os/files.ts";
import { currentDirectory, now } from "../../../platform/os/system.ts";
import { paint, print, printJson } from "../../../platform/os/terminal.ts";
import { allRows } from "../../../platform/records/record-reader.ts";
import { stateFile } from "../../../platform/session/project-files.ts";
import type { Project } from "../../../platform/session/project.ts";
import { CommandError, countArgument, currentProject, type Invocation, UsageError } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { warn } from "../../kit/progress.ts";
import { columns } from "../../kit/table.ts";

const SESSION_ROWS = 5;

/** The start of an id will do, as the tables show no more. */
function sessionNamed(project: Project, typed: string): string {
  const found = new Set<string>();
  for (const { session_id } of allRows(project)) {
    if (session_id === typed) return typed;
    if (String(session_id).startsWith(typed)) found.add(session_id);
  }
  if (found.size === 1) return [...found][0]!;
  throw new CommandError(
    found.size === 0
      ? `no session here starts with "${excerpt(typed, 60)}". \`tlc obs report\` lists the latest.`
      : `"${excerpt(typed, 60)}" could be ${listed([...found], 3)}. Give more of the id.`,
  );
}

function section(heading: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const [first, ...rest] = columns([heading, ...rows.map((row) => row.map((cell) => printable(String(cell))))], "");
  return ["", paint("bold", first!), ...rest];
}

function show(report: Report): string[] {
  const { cost, refusals, asks } = report;
  const tokens = `${compact(cost.input_tokens)} in, ${compact(cost.output_tokens)} out, ` +
    `${compact(cost.cache_read_tokens)} cache read, ${compact(cost.cache_write_tokens)} cache write`;
  return [
    ...columns([
      ["period", `${localTime(report.from!)} to ${localTime(report.to!)}`],
      [
        "sessions",
        `${report.sessions}, with ${counted(report.prompts, "prompt")} and ${counted(report.turns, "turn")}`,
      ],
      ["refusals", `${refusals} (${refusals - asks} denied, ${asks} asked)`],
      ["injected", bytes(report.injectedBytes)],
      ["compactions", String(report.compactions)],
      ["subagents", String(report.subagents)],
      ["faults", `${report.faults} in tlc, ${counted(report.toolFailures, "failed tool call")}`],
      ["tokens", tokensIn(cost) > 0 ? tokens : "unknown: no usage was recorded"],
      ["cost", price(cost) + (cost.unpriced_tokens ? ` (no price for ${compact(cost.unpriced_tokens)} tokens)` : "")],
    ], ""),
    ...section(
      ["rule", "denied", "asked", "lifted"],
      report.refusalsByRule.map(({ rule, denied, asked, lifted }) => [rule, denied, asked, lifted]),
    ),
    ...section(
      ["check", "runs", "reused", "passed", "failed", "skipped", "time"],
      report.gates.map((
        { gate, runs, reused, passed, failed, skipped, ms },
      ) => [gate, runs, reused, passed, failed, skipped, ms > 0 ? duration(ms) : "-"]),
    ),
    ...section(
      ["outcome", "turns", "latest tests"],
      report.outcomes.map(({ outcome, turns, tests }) => [outcome, turns, clip(tests ?? "-", 60)]),
    ),
    ...section(
      ["model", "tokens", "cost", "price from"],
      report.costByModel.map((
        each,
      ) => [each.model, compact(tokensIn(each)), price(each), each.sources.toSorted().join(", ") || "-"]),
    ),
    ...section(
      ["latest sessions", "host", "started", "refusals", "cost"],
      report.latestSessions.slice(0, SESSION_ROWS)
        .map(({ session, host, from, refusals, cost }) => [session, host, localTime(from), refusals, price(cost)]),
    ),
  ];
}

function savePage({ flags, machine }: Invocation, project: Project, html: string): void {
  const file = flags.out ? resolve(currentDirectory(), String(flags.out)) : stateFile(project, "report.html", warn);
  try {
    writeAtomic(file, html);
  } catch (error) {
    throw new CommandError(`could not write ${file}: ${messageOf(error)}. Choose another place with --out.`);
  }
  if (flags.json) printJson({ project: project.root, file });
  else print(`Wrote ${shortPath(file, machine)}`);
}

export function report(invocation: Invocation): void {
  const { args: [typed], flags, machine } = invocation;
  if (flags.out !== undefined && !flags.html) throw new UsageError("--out is for --html. Redirect other output.");
  // An agent may run this command, so it must not be a way to overwrite a config.
  if (flags.out !== undefined && !/\.html?$/i.test(String(flags.out))) throw new UsageError("--out must end in .html.");
  const project = currentProject(invocation);
  const days = countArgument(flags.days as string | undefined, Infinity);
  const since = new Date(Math.max(0, now().getTime() - days * DAY_MS)).toISOString();
  const session = typed === undefined ? null : sessionNamed(project, typed);
  const tally = new ReportTally();
  const timeline = flags.html ? new Timeline() : undefined;
  for (const row of allRows(project)) {
    if (row.ts < since || session !== null && row.session_id !== session) continue;
    tally.add(row);
    timeline?.add(row);
  }
  const result = tally.report();
  if (timeline) return savePage(invocation, project, page(basename(project.root), result, timeline));
  if (flags.json) return printJson({ project: project.root, session, ...result });
  const where = shortPath(project.root, machine);
  if (result.records > 0) return print([paint("bold", where), ...show(result)].join("\n"));
  print(`Nothing is recorded for ${where}${flags.days ? " in that time" : ". `tlc doctor` checks that hooks fire"}.`);
}
