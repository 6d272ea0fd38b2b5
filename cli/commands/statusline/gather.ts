// Reads one session's state for the status line. It writes nothing, and loads the schema and git only if it must.
import { isCode } from "../../../core/checks/changes.ts";
import { emptyCheckLog } from "../../../core/checks/evidence/result.ts";
import { relative } from "../../../core/lib/paths.ts";
import { newMeter } from "../../../core/records/cost/meter.ts";
import { lastCheck, lastOutcome, missedPrompt, sessionCost, type Status } from "../../../core/records/status-line.ts";
import type { Origin } from "../../../core/session/event.ts";
import { parseRow, type Row } from "../../../core/session/record.ts";
import { type OpenSession, openSession } from "../../../platform/events/open-session.ts";
import { kindOf, modifiedAt, readText } from "../../../platform/os/files.ts";
import { linesBackwards } from "../../../platform/os/lines.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { heldPolicyOf } from "../../../platform/policy/session-policy.ts";
import { signalFiles } from "../../../platform/records/record-reader.ts";
import { type Host, switchedOff } from "../../setup/host.ts";

const MAX_LINES = 10_000;

/** Back to the session's start, or as far as is quick. */
function sessionRows({ project, session: { event } }: OpenSession): { rows: Row[]; partial: boolean } {
  const rows: Row[] = [];
  let lines = 0;
  for (const path of signalFiles(project).reverse().filter((file) => kindOf(file) === "file")) {
    for (const line of linesBackwards(path)) {
      if (++lines > MAX_LINES) return { rows, partial: true };
      const row = line.includes(event.session) ? parseRow(line) : undefined;
      if (row?.session_id !== event.session) continue;
      rows.push(row);
      if (row.kind === "session.start" && row.attrs.source === "new") return { rows, partial: false };
    }
  }
  return { rows, partial: false };
}

/** The writes that hooks saw cover deletions and commits, and git covers an editor or a script. */
async function codeChangedAfter(
  { session, project }: OpenSession,
  time: number,
  codePaths: string[],
): Promise<boolean> {
  const isProjectCode = (path: string): boolean => isCode(path, codePaths);
  if (session.writes.read().writes.some(({ path, at }) => at > time && isProjectCode(relative(project.root, path)))) {
    return true;
  }
  const { workTreeOf } = await import("../../../platform/undo/git-work-tree.ts");
  const changed = workTreeOf(project)?.uncommitted() ?? [];
  return changed.some(({ path }) => isProjectCode(path) && (modifiedAt(`${project.root}/${path}`) ?? 0) > time);
}

function alarmOf(
  host: Host,
  { session: { event }, machine, project }: OpenSession,
  rows: readonly Row[],
): string | null {
  const off = switchedOff(host, machine, project.root);
  if (off) return off;
  if (host.wiring.entries(readText(host.file) ?? "", host.commands).length === 0) return "not wired. Run tlc install.";
  const path = event.transcript;
  const answeredAt = path && kindOf(path) === "file"
    ? host.wiring.statusLine!.answeredAt(linesBackwards(path))
    : undefined;
  return missedPrompt(rows, answeredAt) ? "no record of the last prompt. Run tlc doctor." : null;
}

export async function gatherStatus(
  host: Host,
  origin: Origin & { costUsd?: number },
  machine: Machine,
): Promise<Status> {
  // It finds the session's project and files exactly as the hooks do.
  const open = openSession({ ...origin, kind: "session-end" }, host.provider, machine);
  const { session, project } = open;
  const { config } = heldPolicyOf(session, project).read().policy ??
    (await import("../../../platform/policy/policy.ts")).loadPolicy(project, machine);
  const { rows, partial } = sessionRows(open);
  const last = lastCheck(rows, session.own("checks", emptyCheckLog).read().checks);
  const isStale = last?.passed && await codeChangedAfter(open, last.at, config.codePaths);
  return {
    posture: config.mode,
    paused: config.grind.paused,
    check: !last ? "none" : isStale ? "stale" : last.passed ? "green" : "failed",
    ...lastOutcome(rows),
    refusals: rows.filter(({ kind, attrs }) => kind === "policy.deny" && attrs.permission === "deny").length,
    faults: rows.filter(({ kind }) => kind === "adapter.error").length,
    partial,
    ...sessionCost(session.own("usage", newMeter).read(), origin.costUsd),
    alarm: partial && rows.length === 0 ? null : alarmOf(host, open, rows),
  };
}
