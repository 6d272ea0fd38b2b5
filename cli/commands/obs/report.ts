import { attempt } from "../../../core/lib/attempt.ts";
import { basename, isWithin, resolve } from "../../../core/lib/paths.ts";
import { counted, listed, messageOf, printable, quoteWord } from "../../../core/lib/text.ts";
import { DAY_MS } from "../../../core/lib/time.ts";
import { Digest, type Selection } from "../../../core/records/report/digest.ts";
import { page } from "../../../core/records/report/html/page.ts";
import { parseSince } from "../../../core/records/report/period.ts";
import { type ProjectFacts, ProjectView } from "../../../core/records/report/project-view.ts";
import { SessionLog } from "../../../core/records/report/session-log.ts";
import { ReportTally } from "../../../core/records/report/tally.ts";
import { Timeline } from "../../../core/records/report/timeline.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { kindOf, makeDirectory, writeAtomic } from "../../../platform/os/files.ts";
import { currentDirectory, type Machine, now } from "../../../platform/os/system.ts";
import { print, printJson } from "../../../platform/os/terminal.ts";
import { activePlanFile } from "../../../platform/policy/active-task.ts";
import { knownProjects, undoPointsOf } from "../../../platform/records/projects.ts";
import { allRows } from "../../../platform/records/record-reader.ts";
import { stateFile } from "../../../platform/session/project-files.ts";
import type { Project } from "../../../platform/session/project.ts";
import { providerNamed } from "../../../providers/registry.ts";
import { CommandError, countArgument, currentProject, type Invocation, UsageError } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { warn } from "../../kit/progress.ts";
import { reportText } from "./report-text.ts";

/** The start of an id will do, as the report shows no more. */
function sessionNamed(projects: readonly Project[], typed: string): string {
  const found = new Set<string>();
  for (const project of projects) {
    for (const { session_id } of allRows(project)) {
      if (session_id === typed) return typed;
      if (String(session_id).startsWith(typed)) found.add(session_id);
    }
  }
  if (found.size === 1) return [...found][0]!;
  throw new CommandError(
    found.size === 0
      ? `no session here starts with "${excerpt(typed, 60)}". \`tlc obs report --all\` lists every project's.`
      : `"${excerpt(typed, 60)}" could be ${printable(listed([...found], 3))}. Give more of the id.`,
  );
}

function startOf({ flags: { days, since } }: Invocation, present: number): number {
  if (since === undefined) return Math.max(0, present - countArgument(days as string | undefined, Infinity) * DAY_MS);
  if (days !== undefined) throw new UsageError("give --since or --days, not both.");
  const [start, shown] = [parseSince(String(since), present), excerpt(String(since), 60)];
  if (start === undefined) {
    throw new UsageError(`--since "${shown}" is no age or date. Write 8h, 2d, yesterday or "2026-01-31 18:00".`);
  }
  if (start > present) throw new UsageError(`--since "${shown}" is in the future.`);
  return start;
}

function folderWord(root: string, { home }: Machine): string {
  return root !== home && isWithin(home, root) ? `~/${quoteWord(root.slice(home.length + 1))}` : quoteWord(root);
}

function factsOf(project: Project, all: readonly Project[], { flags, machine }: Invocation): ProjectFacts {
  const { root } = project;
  const hasNamesake = all.some((other) => other !== project && basename(other.root) === basename(root));
  return {
    root,
    name: hasNamesake ? shortPath(root, machine) : basename(root),
    // A page is read far from the terminal that made it.
    folder: flags.all || flags.html ? folderWord(root, machine) : undefined,
    isGone: !kindOf(root),
    points: undoPointsOf(project),
    // If the mark is damaged, `tlc task status` says so.
    isActiveTask: (id) => attempt(() => basename(activePlanFile(project) ?? "") === `${id}.md`) ?? true,
    hostTitle: (name) => providerNamed(name)?.title ?? name,
  };
}

function savePage({ flags, machine }: Invocation, project: Project, html: string): string {
  const own = (): string => {
    if (!flags.all) return stateFile(project, "report.html", warn);
    makeDirectory(`${machine.tlcHome}/state`);
    return `${machine.tlcHome}/state/report.html`;
  };
  const file = flags.out ? resolve(currentDirectory(), String(flags.out)) : own();
  try {
    writeAtomic(file, html);
  } catch (error) {
    throw new CommandError(`could not write ${file}: ${messageOf(error)}. Choose another place with --out.`);
  }
  return file;
}

/** One pass over each project's records. A project that cannot be read does not hide the others. */
function gather(invocation: Invocation, projects: readonly Project[], selection: Selection) {
  const { since, session } = selection;
  const [tally, digest] = [new ReportTally(), new Digest()];
  const timeline = invocation.flags.html ? new Timeline() : undefined;
  const [recorded, unread]: string[][] = [[], []];
  for (const project of projects) {
    const log = new SessionLog();
    let isRecorded = false;
    try {
      for (const row of allRows(project)) {
        // What an undo would take back, and where a turn began, lie outside the selection too.
        log.add(row);
        if (row.ts < since || session !== undefined && row.session_id !== session) continue;
        tally.add(row);
        timeline?.add(row);
        isRecorded = true;
      }
    } catch (error) {
      if (!invocation.flags.all) throw error;
      unread!.push(`the records of ${project.root} cannot be read, and are left out: ${messageOf(error)}.`);
    }
    if (!isRecorded) continue;
    recorded!.push(project.root);
    digest.add(new ProjectView(log, factsOf(project, projects, invocation)), selection);
  }
  return { totals: tally.report(), digest, timeline, recorded: recorded!, unread: unread! };
}

export async function report(invocation: Invocation): Promise<number> {
  const { args: [typed], flags, machine } = invocation;
  if (flags.out !== undefined && !flags.html) throw new UsageError("--out is for --html. Redirect other output.");
  // An agent may run this command, so it must not be a way to overwrite a config.
  if (flags.out !== undefined && !/\.html?$/i.test(String(flags.out))) throw new UsageError("--out must end in .html.");
  const here = currentProject(invocation);
  const projects = [here, ...flags.all ? knownProjects(machine).filter(({ root }) => root !== here.root) : []];
  const present = now().getTime();
  const since = new Date(startOf(invocation, present)).toISOString();
  const session = typed === undefined ? undefined : sessionNamed(projects, typed);
  const { totals, digest, timeline, recorded, unread } = gather(invocation, projects, { since, session, now: present });

  const project = flags.all ? null : here.root;
  const scope = flags.all ? counted(recorded.length, "project") : shortPath(here.root, machine);
  if (timeline) {
    const title = flags.all ? "All projects" : basename(here.root);
    const file = savePage(invocation, here, await page(title, totals, digest, timeline));
    if (flags.json) printJson({ project, file });
    else print(`Wrote ${shortPath(file, machine)}`);
  } else if (flags.json) printJson({ project, session: session ?? null, projects: recorded, ...digest, ...totals });
  else if (totals.records > 0) print(reportText(scope, totals, digest, session !== undefined).join("\n"));
  else {
    const advice = flags.all ? "" : "`tlc obs report --all` covers every project, and ";
    const end = flags.days ?? flags.since ? " in that time" : `. ${advice}\`tlc doctor\` checks that hooks fire`;
    print(`Nothing is recorded for ${flags.all ? "any project" : scope}${end}.`);
  }
  for (const problem of unread) warn(problem);
  return unread.length > 0 ? 1 : 0;
}
