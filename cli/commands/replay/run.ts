// Streams transcripts through the evaluator. It starts no process, and writes nothing.
import type { Source } from "../../../core/config/source.ts";
import { type Group, Tally } from "../../../core/events/replay/tally.ts";
import { beyondReplay, pastVerdict } from "../../../core/events/replay/verdict.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { messageOf } from "../../../core/lib/text.ts";
import type { Policy } from "../../../core/policy/policy.ts";
import { describeCall } from "../../../core/session/event.ts";
import type { World } from "../../../core/session/world.ts";
import { files, kindOf, modifiedAt, readHead } from "../../../platform/os/files.ts";
import { git } from "../../../platform/os/git.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { machineConfigFile, readSource, readSources } from "../../../platform/policy/config.ts";
import { policyFrom, presentSources } from "../../../platform/policy/policy.ts";
import { type Project, projectAt, sessionRoots } from "../../../platform/session/project.ts";
import { worldFor } from "../../../platform/session/world.ts";
import { shortPath } from "../../kit/format.ts";
import { showProgress } from "../../kit/progress.ts";
import type { Selection } from "./select.ts";
import { rowsOf } from "./transcripts.ts";

const MAX_REMEMBERED = 5000;
const MAX_PROJECTS = 20;
const BEFORE_TOOL = { handler: "tool-before", borrowed: false, linesOf: (): string[] => [] } as const;

/** Published by `--json`: add fields, but never rename or retype one. */
export interface ReplayReport {
  transcripts: number;
  from: string | null;
  to: string | null;
  counts: Tally["counts"];
  rules: Group[];
  notReplayed: string[];
  partlyReplayed: string[];
  goneProjects: string[];
  unread: { files: string[]; lines: number; calls: number };
  problems: string[];
  configProblems: string[];
}

/** Sessions ask about the same few paths again and again. */
function remembering<Value>(ask: (key: string) => Value, limit = MAX_REMEMBERED): (key: string) => Value {
  const answers = new Map<string, Value>();
  return (key) => {
    if (answers.has(key)) return answers.get(key)!;
    if (answers.size >= limit) answers.clear();
    const answer = ask(key);
    answers.set(key, answer);
    return answer;
  };
}

/** `trial` stands in for the project's config and switches. */
export function policyFor(project: Project, machine: Machine, trial: Source | undefined): Policy {
  // Today's task says nothing about yesterday's calls.
  if (!trial) {
    return policyFrom(presentSources(project, machine).filter(({ kind }) => kind !== "task"), project, machine);
  }
  const layers = [readSource("config", machineConfigFile(machine)) ?? [], trial].flat();
  // It is the operator who names the trial, and a replay runs nothing.
  const asTrusted = (sources: Source[]): Policy =>
    policyFrom(
      sources,
      project,
      machine,
      policyFrom(sources, project, machine, []).waiting.map(({ digest }) => digest),
    );
  const { config } = asTrusted(layers);
  const markdown = readSources(project, machine, config).filter(({ kind }) => kind !== "config" && kind !== "task");
  return asTrusted([...layers, ...markdown]);
}

export async function replayAll(
  { transcripts, skipped, problems }: Selection,
  machine: Machine,
  { trial, maxExamples }: { trial?: Source; maxExamples: number },
): Promise<ReplayReport> {
  const tally = new Tally(maxExamples);
  const [notReplayed, partly, configProblems] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const unread = { files: skipped, lines: 0, calls: 0 };
  const disk = {
    files: { ...files, kind: remembering(files.kind), real: remembering(files.real) },
    git: { ...git, rootOf: remembering(git.rootOf), mainOf: remembering(git.mainOf) },
  };
  const writtenAt = remembering(modifiedAt);
  const policyAt = remembering((root) => {
    const policy = policyFor(projectAt(root, machine), machine, trial);
    for (const id of beyondReplay(policy)) notReplayed.add(id);
    for (const problem of policy.problems) configProblems.add(problem);
    return policy;
  }, MAX_PROJECTS);
  const total = transcripts.reduce((sum, { bytes }) => sum + bytes, 0);
  let [done, first, last] = [0, Infinity, -Infinity];

  for (const { provider, replay, path, root, bytes } of transcripts) {
    const host = provider.name;
    const { decode } = await provider.decoder();
    const worldAt = remembering((cwd): World => ({
      ...worldFor(sessionRoots([root], cwd, machine), machine),
      ...disk,
    }));
    const callsIn = replay.reader(path, readHead);
    try {
      for (const { row, line, end } of rowsOf(path)) {
        showProgress(() => `Replaying: ${Math.floor(100 * (done + end) / total)}%`);
        if (!row) unread.lines++;
        for (const { id, time, payload } of row ? callsIn(row) : []) {
          // Today's variables say nothing about that session.
          const decoded = decode(payload, { home: machine.home, env: () => undefined }, BEFORE_TOOL);
          if (!("event" in decoded) || decoded.event.kind !== "tool-before") {
            unread.calls++;
            continue;
          }
          const { event } = decoded;
          const call = describeCall(event.call);
          if (!tally.isNew(`${host} ${id} ${call}`)) continue;
          const at = Date.parse(time ?? "");
          if (at) [first, last] = [Math.min(first, at), Math.max(last, at)];
          const cwd = disk.files.real(resolve(root, event.cwd ?? "."));
          const world = worldAt(cwd);
          const project = world.places.projects[0]!;
          const verdict = await pastVerdict({
            ...{ event, world, cwd, host: provider, at, policy: policyAt(project) },
            isUnchanged: (file) => writtenAt(file)! < at,
            onForgotten: (rail) => partly.add(rail),
          });
          tally.add(verdict, { call, time: at ? time! : null, host, project, transcript: path, line });
        }
      }
    } catch (error) {
      problems.push(`${shortPath(path, machine)} was not read to its end: ${messageOf(error)}.`);
    }
    done += bytes;
  }
  const stamp = (time: number): string | null => Number.isFinite(time) ? new Date(time).toISOString() : null;
  return {
    transcripts: transcripts.length,
    from: stamp(first),
    to: stamp(last),
    counts: tally.counts,
    rules: tally.byRule(),
    notReplayed: [...notReplayed],
    partlyReplayed: [...partly],
    goneProjects: [...new Set(transcripts.map(({ root }) => root))].filter((root) => !kindOf(root)),
    unread,
    problems,
    configProblems: [...configProblems],
  };
}
