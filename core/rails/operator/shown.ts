// What the steps of one call prove, if the call succeeds.
import { coveredBy, namedCheck } from "../../checks/evidence/named.ts";
import { isDetached, workingRuns } from "../../checks/evidence/runs.ts";
import { gateKey, keyOf } from "../../checks/proofs.ts";
import { type Gate, gatesOf } from "../../config/gates.ts";
import { matchesPathPattern } from "../../floor/patterns.ts";
import { isWithin } from "../../lib/paths.ts";
import { type Effect, type ReadCommand, type Run, runBehind } from "../../shell/effects.ts";
import { isKnown } from "../../shell/marks.ts";
import type { Requirement } from "../operator-rule.ts";
import type { RailContext } from "../rail.ts";
import { isCommand } from "./commands.ts";

type Place = Pick<RailContext, "config" | "root" | "world">;

/** The steps from the last one that moves HEAD on. Undefined when none does. */
export function sinceLastMove(steps: readonly Effect[]): Effect[] | undefined {
  const last = steps.findLast(({ kind }) => kind === "commit" || kind === "move-head");
  return last && steps.slice(runBehind(last, steps).earlier.length);
}

/** Whether it runs in this project, and the call fails if it does. */
export function isVisible(run: Run, root: string): boolean {
  const { masking, unreachable, cwd } = run;
  return !masking && !unreachable && !isDetached(run) && (cwd === undefined || isWithin(root, cwd));
}

export function isFile(pattern: string, path: string, { root, world }: Place): boolean {
  // A route folder such as `[id]` is a name, not a pattern.
  return matchesPathPattern(pattern.replace(/[[(]/g, "\\$&"), path, root, world.places.home);
}

function proves(step: Effect, { kind, value }: Requirement, place: Place): boolean {
  if (step.kind === "run") return kind === "command" && isVisible(step, place.root) && isCommand(value, step);
  if (step.kind !== "write" || kind !== "file" || step.unreachable || step.mode === "permissions") return false;
  const { path, select, loose } = step.target;
  return path !== undefined && !select && !loose && isKnown(path) && isFile(value, path, place);
}

/** The keys of the commands and files among `requirements`. */
export function shownBy(steps: readonly Effect[], requirements: readonly Requirement[], place: Place): string[] {
  return requirements.filter((wanted) => steps.some((step) => proves(step, wanted, place))).map(keyOf);
}

function runsGate({ argv, cwd, dryRun }: Run, { kind }: Gate, { config, root }: Place): boolean {
  const operands = argv[0] === "tlc" && cwd !== undefined && isWithin(root, cwd) ? argv.slice(1) : [];
  const [gate, run, ...kinds] = operands.filter((word) => word !== "harness" && !word.startsWith("-"));
  // It exits with zero when a docs gate that only warns has failed.
  const tells = !dryRun && (kind !== "docs" || config.docs.severity !== "warn");
  return gate === "gate" && run === "run" && tells && (kinds.length === 0 || kinds.includes(kind));
}

/** The keys of the gates that these steps run whole, by their own command or through `tlc gate run`. */
export function gatesRunBy(steps: readonly Effect[], place: Place, read: ReadCommand): string[] {
  const runs = workingRuns({ effects: [...steps], gaps: [] }).filter((run) => isVisible(run, place.root));
  if (runs.length === 0) return [];
  const gates = gatesOf(place.config);
  const covered = coveredBy(
    runs.filter(({ argv }) => argv[0] !== "tlc"),
    gates.map((gate) => namedCheck(gate, place.root, read)),
  ).map(({ name }) => name);
  return gates.filter((gate) => covered.includes(gate.name) || runs.some((run) => runsGate(run, gate, place)))
    .map(gateKey);
}
