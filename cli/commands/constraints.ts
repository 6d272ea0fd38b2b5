import {
  type Constraint,
  CONSTRAINTS,
  flagsFor,
  isEnforced,
  nonePinned,
  type Pinned,
} from "../../core/context/constraints/constraint.ts";
import { quoted } from "../../core/context/constraints/restate.ts";
import { printable } from "../../core/lib/text.ts";
import { localDay } from "../../core/lib/time.ts";
import { sessionKey } from "../../core/session/session-key.ts";
import { emptySession } from "../../core/session/state.ts";
import { listNames } from "../../platform/os/files.ts";
import { Store } from "../../platform/os/store.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { latestRows } from "../../platform/records/records.ts";
import type { Project } from "../../platform/session/project.ts";
import {
  type Command,
  CommandError,
  countArgument,
  currentProject,
  type Invocation,
  JSON_FLAG,
  requireOperator,
  UsageError,
  YES_FLAG,
} from "../kit/command.ts";
import { warn } from "../kit/progress.ts";
import { columns } from "../kit/table.ts";

const SUFFIX = `.${CONSTRAINTS}.json`;

interface Entry {
  number: number;
  session: string;
  at: number;
  ended: boolean;
  constraint: Constraint;
}

function storeOf(folder: string, session: string): Store<Pinned> {
  return new Store(`${folder}/${session}${SUFFIX}`, nonePinned, warn);
}

/** Those that have ended, and have not been resumed since. */
function endedSessions(project: Project): Set<string> {
  const rows = latestRows(project, Infinity, ({ kind }) => /^(session\.(start|end)|prompt\.submit)$/.test(kind));
  const bySession = Map.groupBy(rows, ({ provider, session_id }) => sessionKey(provider, session_id));
  return new Set([...bySession].flatMap(([key, [last]]) => last!.kind === "session.end" ? [key] : []));
}

function entriesIn(folder: string, ended: ReadonlySet<string>): Entry[] {
  return listNames(folder).filter((name) => name.endsWith(SUFFIX)).sort()
    .map((name) => name.slice(0, -SUFFIX.length))
    .map((session) => ({ session, ...storeOf(folder, session).read() }))
    .sort((a, b) => b.at - a.at)
    .flatMap(({ session, at, constraints }) => constraints.map((constraint) => ({ session, at, constraint })))
    .map((entry, index) => ({ ...entry, number: index + 1, ended: ended.has(entry.session) }));
}

function asJson({ number, session, ended, constraint }: Entry): object {
  const { clause, bans, allowed } = constraint;
  return { number, session, ended, clause, enforced: !ended && isEnforced(constraint), bans, allowed };
}

function list(entries: readonly Entry[]): void {
  if (entries.length === 0) return print("No constraints are pinned in this project.");
  for (const [session, group] of Map.groupBy(entries, ({ session }) => session)) {
    const rows = group.map(({ number, ended, constraint }) => [
      String(number),
      ended ? "session ended" : isEnforced(constraint) ? "enforced" : "restated only",
      printable(quoted(constraint)),
    ]);
    print(`Session ${printable(session)}, ${localDay(group[0]!.at)}:`, ...columns(rows), "");
  }
  print("Lift one with `tlc constraints lift <number>`, or all with `tlc constraints lift --all`.");
}

function lift(invocation: Invocation, folder: string, entries: readonly Entry[]): void {
  const { args: [, given], flags } = invocation;
  if ((given === undefined) === !flags.all) {
    throw new UsageError("give either a number from `tlc constraints` or --all.");
  }
  const number = countArgument(given, 0);
  const chosen = entries.filter((entry) => flags.all || entry.number === number);
  if (!flags.all && chosen.length === 0) {
    throw new CommandError(`there is no constraint ${number}. See \`tlc constraints\`.`);
  }
  requireOperator(invocation);
  for (const { session, constraint } of chosen) {
    const left = storeOf(folder, session).update((pinned) =>
      pinned.constraints = pinned.constraints.filter(({ clause }) => clause !== constraint.clause)
    );
    new Store(`${folder}/${session}.json`, emptySession, warn)
      .update((state) => state.flags = flagsFor(state.flags, left));
  }
  if (flags.json) return printJson({ lifted: chosen.map(asJson) });
  if (chosen.length === 0) return list(chosen);
  print(...chosen.map(({ constraint }) => `Lifted "${printable(constraint.clause)}".`));
}

export const command: Command = {
  summary: "List the constraints pinned from your prompts, or lift them.",
  usage: "[lift <number>]",
  details: "A call that breaks an enforced constraint needs your approval. The others are only restated to the agent.",
  flags: { ...JSON_FLAG, all: { help: "With lift: every constraint of every session here." }, ...YES_FLAG },
  actions: ["lift"],
  maxArgs: 2,
  run(invocation) {
    const { args: [verb], flags } = invocation;
    const project = currentProject(invocation);
    const folder = `${project.privateDir}/sessions`;
    const entries = entriesIn(folder, endedSessions(project));
    if (verb === "lift") return lift(invocation, folder, entries);
    return flags.json ? printJson({ constraints: entries.map(asJson) }) : list(entries);
  },
};
