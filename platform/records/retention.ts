// Applies retention to every file of ours that grows. Snapshots look after themselves.
import { asText, parseObject } from "../../core/lib/json.ts";
import { DAY_MS } from "../../core/lib/time.ts";
import { compilePolicy, type Policy } from "../../core/policy/policy.ts";
import { type Dated, staleBackups, staleLeftovers, staleSessionFiles } from "../../core/records/retention.ts";
import { removeLeftCopies } from "../checks/copy-folder.ts";
import { kindOf, listNames, modifiedAt, readText, remove } from "../os/files.ts";
import { type Machine, now } from "../os/system.ts";
import { machineConfigFile, readSource } from "../policy/config.ts";
import { loadPolicy } from "../policy/policy.ts";
import { ownStateFile, statePlaces } from "../session/project-files.ts";
import { type Project, projectAt } from "../session/project.ts";
import { stampStore } from "../session/prune-stamp.ts";
import { attestFinished, progressStore, trimChain } from "./attestations.ts";
import { latestDecisions } from "./decisions.ts";
import { exportStore } from "./export-state.ts";
import { marksIn, signalFiles } from "./record-reader.ts";
import { spoolFile } from "./records.ts";
import { trimRecords } from "./trim.ts";

export const MAX_SIGNAL_MEGABYTES = 128;
const MAX_OTHER_MEGABYTES = 32;
const MEGABYTE = 1024 * 1024;
const MIN_ATTESTATION_DAYS = 365;
/** A project in which no hook runs any more is pruned by the hooks of the others, one at a time. */
const ABANDONED_DAYS = 7;

export interface Pruned {
  /** Undefined while the setting cannot be read: the default might then erase what the operator meant to keep. */
  retentionDays?: number;
  records: number;
  /** Records that the size cap took before they were exported. */
  unexported: number;
  attestations: number;
  files: number;
}

function daysIn({ config, problems, floorOnly, waiting }: Policy): number | undefined {
  // Outside the machine's `roots` the policy holds defaults, and not what the operator chose.
  const inDoubt = floorOnly || waiting.some(({ key }) => key === "obs.retentionDays") ||
    problems.some((problem) => /none of it applies|"obs[".]/.test(problem));
  return inDoubt ? undefined : config.obs.retentionDays;
}

/** Unasked, it is the start of a day, so that a file is rewritten once a day at most. */
function cutoff(days: number | undefined, thorough: boolean): number {
  const time = days === undefined ? 0 : Math.max(0, now().getTime() - days * DAY_MS);
  return thorough ? time : time - time % DAY_MS;
}

function iso(time: number): string {
  return new Date(time).toISOString();
}

function sweep(directory: string, stale: (files: Dated[], before: number) => Dated[], before: number): number {
  const files = listNames(directory).map((name) => ({
    name,
    modified: modifiedAt(`${directory}/${name}`) ?? Infinity,
  }));
  return stale(files, before).filter(({ name }) => remove(`${directory}/${name}`, { recursive: true })).length;
}

/** The cursors of those who read the signal plane. An export whose cursor cannot be read has sent nothing. */
function readers(project: Project): string[] {
  const exported = readText(exportStore(project).path);
  const { cursor } = progressStore(project).read();
  return exported === undefined ? [cursor] : [cursor, asText(parseObject(exported)?.cursor) ?? ""];
}

async function pruneProject(project: Project, days: number | undefined, thorough: boolean): Promise<Pruned> {
  const { privateDir, root } = project;
  stampStore(privateDir).update((stamp) =>
    Object.assign(stamp, { at: now().getTime(), root, days: days ?? stamp.days })
  );
  // An attestation is made from records and session files, so it comes before either goes.
  await attestFinished(project);
  const before = cutoff(days, thorough);
  const limits = { before: iso(before), thorough, maxBytes: MAX_OTHER_MEGABYTES * MEGABYTE };
  const pruned: Pruned = { retentionDays: days, records: 0, unexported: 0, attestations: 0, files: 0 };
  const cursors = readers(project);
  for (const [place, path] of signalFiles(project).entries()) {
    const marks = cursors.map((cursor) => marksIn(cursor)[place]!);
    const { dropped, unread } = trimRecords(path, { ...limits, marks, maxBytes: MAX_SIGNAL_MEGABYTES * MEGABYTE });
    pruned.records += dropped;
    pruned.unexported += unread;
  }
  for (const path of ["debug.jsonl", "audit.jsonl"].flatMap((name) => statePlaces(project, name))) {
    pruned.records += trimRecords(path, limits).dropped;
  }
  const ownLeftovers = (files: Dated[]): Dated[] =>
    staleLeftovers(files, before).filter(({ name }) => ownStateFile(project, name));
  pruned.files += sweep(privateDir, staleLeftovers, before) +
    sweep(`${project.harnessDir}/state`, ownLeftovers, before);
  pruned.attestations = await trimChain(project, iso(cutoff(days && Math.max(days, MIN_ATTESTATION_DAYS), thorough)));
  pruned.files += sweep(`${privateDir}/sessions`, staleSessionFiles, before) +
    sweep(`${privateDir}/sessions`, staleLeftovers, before) +
    sweep(`${privateDir}/snapshots`, staleLeftovers, before) +
    sweep(`${privateDir}/backups`, staleBackups, before);
  // Brings the index up to date, so that `tlc why` does not have to.
  latestDecisions(project, 1);
  return pruned;
}

/** What all projects share follows the machine config alone. */
function pruneMachine(machine: Machine, thorough: boolean): Pick<Pruned, "records" | "files"> {
  const own = readSource("config", machineConfigFile(machine));
  const before = cutoff(daysIn(compilePolicy(own ? [own] : [])), thorough);
  const limits = { before: iso(before), thorough, maxBytes: MAX_SIGNAL_MEGABYTES * MEGABYTE };
  const state = `${machine.tlcHome}/state`;
  const folders = [state, ...listNames(state).map((name) => `${state}/${name}`)];
  return {
    records: trimRecords(spoolFile(machine), limits).dropped,
    files: folders.reduce(
      (count, folder) => count + sweep(folder, staleLeftovers, before),
      sweep(`${machine.tlcHome}/backups`, staleBackups, before),
    ),
  };
}

/** `thorough` is for the operator's own request. */
export async function prune(project: Project, machine: Machine, policy: Policy, thorough: boolean): Promise<Pruned> {
  const pruned = await pruneProject(project, daysIn(policy), thorough);
  const { records, files } = pruneMachine(machine, thorough);
  return {
    ...pruned,
    records: pruned.records + records,
    files: pruned.files + files + await removeLeftCopies(machine),
  };
}

export async function pruneAbandoned(machine: Machine): Promise<void> {
  const folder = `${machine.tlcHome}/state/projects`;
  for (const directory of listNames(folder).map((name) => `${folder}/${name}`)) {
    if (kindOf(directory) !== "directory") continue;
    const { at, root, days } = stampStore(directory).read();
    const project = projectAt(root, machine);
    if (!root || project.privateDir !== directory || now().getTime() - at < ABANDONED_DAYS * DAY_MS) continue;
    // Its config may be on a drive that is not mounted.
    const present = daysIn(loadPolicy(project, machine));
    return void await pruneProject(project, present && Math.max(present, days), false);
  }
}
