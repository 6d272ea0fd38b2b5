// What is remembered of a call that has run.
import { kindOfCheck } from "../checks/evidence/checks.ts";
import { namedCheck } from "../checks/evidence/named.ts";
import { workingRuns } from "../checks/evidence/runs.ts";
import { gatesOf } from "../config/gates.ts";
import type { Config } from "../config/schema.ts";
import { shortHash } from "../lib/text.ts";
import type { Reply } from "../session/verdict.ts";
import { withWrites } from "../session/writes.ts";
import { analyze, commandReader } from "../shell/analyze.ts";
import type { Analysis } from "../shell/effects.ts";
import { writtenBy } from "../shell/written.ts";
import { now } from "../../platform/os/system.ts";
import type { AfterHook } from "../session/session.ts";
import { takeCompaction } from "../../hooks/steps/compaction.ts";
import { noteCommand } from "../../hooks/steps/last-command.ts";
import { watchedTags } from "../rails/watched.ts";
import { writeLog } from "../../hooks/steps/writes.ts";

function startedIn({ event: { call: { action } }, session, cwd }: AfterHook): string {
  if (action.kind !== "shell" || !/cd|pushd/.test(action.command)) return cwd;
  return session.read().starts.findLast(({ call }) => call === shortHash(action.command))?.cwd ?? cwd;
}

function recordsChecks(config: Config): boolean {
  return config.evidence.enabled || config.shortcuts.enabled || config.contract.enabled || gatesOf(config).length > 0;
}

async function noteChecks(hook: AfterHook, analysis: Analysis, at: number): Promise<void> {
  const gates = gatesOf(await hook.config());
  const runs = workingRuns(analysis);
  if (runs.length === 0) return;
  const read = await commandReader(hook.world);
  const named = gates.map((gate) => ({ gate, ...namedCheck(gate, hook.project.root, read) }));
  const programs = named.flatMap((gate) => gate.runs.map(({ argv }) => argv[0]));
  if (!runs.some(({ argv }) => programs.includes(argv[0]) || kindOfCheck(argv))) return;
  await (await import("../checks/evidence/note.ts")).noteCheck(hook, analysis, named, at);
}

export async function noteCall(hook: AfterHook): Promise<Reply> {
  const { event: { kind, call }, project, key } = hook;
  const { config, watches, checksTurns } = await hook.policy();
  const at = now().getTime();
  const cwd = startedIn(hook);
  const analysis = await analyze(call.action, cwd, hook.world);
  const isShell = call.action.kind === "shell";
  const written = isShell || kind === "tool-after" ? writtenBy(analysis, project.root) : [];
  if (written.length > 0) writeLog(hook).update((log) => log.writes = withWrites(log.writes, written, key, at));
  if (checksTurns && !hook.turn.read().acted) hook.turn.update((turn) => turn.acted = true);
  if (checksTurns && isShell) noteCommand(hook, at);
  if (isShell && recordsChecks(config)) {
    await hook.attemptAsync("record the check", () => noteChecks(hook, analysis, at));
  }

  const tags = watchedTags(hook, call, analysis, watches.after);
  const noted = tags && await (await import("../rails/run-tool-rails.ts")).noteResult(hook, { call, cwd, analysis, tags });
  // What a rail says is about this very call, and the rest can wait for the next.
  if (noted || !takeCompaction(hook)) return { context: noted };
  return { context: await (await import("../../hooks/cold/restore-context.ts")).restoreContext(hook) };
}
