// Holds the experiments that a turn touched to their protocols.
import type { Finding } from "../../../checks/findings/index.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import type { Experiment } from "./experiments.ts";
import { type Disorder, disorderOf, LATE } from "./order.ts";

export interface ProtocolReport {
  judged: number;
  faults: Finding[];
  /** For the user: what the turn did about a fault, older faults, and what could not be told. */
  marked: Finding[];
  withdrawn: Finding[];
  older: Finding[];
  unknown: Finding[];
  /** The experiments seen with results and no protocol before them. */
  unplanned: string[];
}

function isTouched({ written, committed, isEdited, markChange }: Experiment): boolean {
  return written.length + committed.length > 0 || isEdited || markChange !== undefined;
}

function isTurnsDoing(experiment: Experiment, { kind }: Disorder): boolean {
  const { results, written, added, committed, isEdited, markChange } = experiment;
  if (isEdited || markChange === "deleted") return true;
  if (kind === "uncommitted") return written.length + committed.length > 0;
  const own = new Set([...added, ...committed]);
  return results.every((path) => own.has(path));
}

/** `unplanned` comes from the turn's earlier stops: a protocol that is committed after a send-back is still late. */
export function checkProtocols(
  facts: TurnFacts,
  experiments: readonly Experiment[],
  unplanned: readonly string[],
): ProtocolReport {
  const report: ProtocolReport = {
    judged: 0,
    faults: [],
    marked: [],
    withdrawn: [],
    older: [],
    unknown: [],
    unplanned: [],
  };
  const folders = new Set(experiments.filter(({ protocol, mark }) => protocol ?? mark).map(({ folder }) => folder));
  for (const experiment of experiments.filter(isTouched)) {
    const { folder, mark, markChange, results } = experiment;
    report.judged++;
    if (mark) {
      const content = facts.research.read(mark);
      const reason = content && "text" in content ? content.text.replace(/^#.*/, "").replace(/\s+/g, " ").trim() : "";
      if (markChange === "added") report.marked.push({ file: mark, message: reason || "it gives no reason" });
      continue;
    }
    const wasUnplanned = unplanned.includes(folder) && results.length > 0;
    const disorder = disorderOf(facts, experiment, folders) ?? (wasUnplanned ? LATE : undefined);
    if (!disorder) continue;
    const isOwn = wasUnplanned || isTurnsDoing(experiment, disorder);
    const list = disorder.kind === "unknown" ? report.unknown : isOwn ? report.faults : report.older;
    list.push({ file: folder, message: disorder.message });
    if (isOwn && ["uncommitted", "late"].includes(disorder.kind)) report.unplanned.push(folder);
  }
  report.withdrawn = unplanned.filter((old) => !experiments.some(({ folder, results }) => folder === old && results[0]))
    .map((file) => ({ file, message: "they had no protocol before them" }));
  return report;
}
