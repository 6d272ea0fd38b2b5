// What one finished shell call shows about the checks in it.
import { isWithin } from "../../lib/paths.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { ToolResult } from "../../session/event.ts";
import type { CheckKind } from "../../shell/checks.ts";
import type { Analysis, Effect, Run } from "../../shell/effects.ts";
import { shown } from "../../shell/marks.ts";
import type { Masking } from "../../shell/masking.ts";
import { isByProduct } from "../changes.ts";
import { ranNoTests } from "../findings/index.ts";
import { coveredBy, identity, type NamedCheck } from "./named.ts";
import { isDetached, workingRuns } from "./runs.ts";

export interface Observation {
  /** Redacted. */
  command: string;
  kind: CheckKind;
  result: "passed" | "failed" | "unknown";
  /** Why the result is unknown, as a clause. */
  why?: string;
  /** It passed, but on a copy or a stand-in. */
  scratch?: boolean;
  /** The gates whose whole command it ran. */
  covers: string[];
}

const MASKINGS: Record<Masking, string> = {
  piped: "it was piped without `set -o pipefail`",
  ignored: "its exit code was thrown away",
  followed: "the command after it set the exit code",
  background: "it ran in the background",
  conditional: "it ran inside a condition or a loop",
};

const SCRATCH_PATH = /^\/(tmp|var\/(tmp|folders))\/|(^|\/)(fixtures?|fakes?|stubs?|samples?|demo)\//;

function whyUnknown(run: Run, later: readonly Run[], { exitCode, output }: ToolResult): string | undefined {
  if (run.masking) return MASKINGS[run.masking];
  if (isDetached(run)) return MASKINGS.ignored;
  if (exitCode === undefined) return "it was declined, cut short or sent to the background";
  if (exitCode === 126 || exitCode === 127) return "it could not start";
  if (later.length > 0) return `\`${excerpt(later[0]!.argv[0]!, 40)}\` ran after it in the same call`;
  return exitCode === 0 && ranNoTests(output) ? "it ran no tests" : undefined;
}

/** A call has one exit code, so its checks share one result. */
export function observe(
  analysis: Analysis,
  result: ToolResult,
  root: string,
  named: readonly NamedCheck[],
): Observation | undefined {
  const runs = workingRuns(analysis);
  const covered = coveredBy(runs, named);
  const kinds = runs.map((run): CheckKind | undefined =>
    run.check ?? covered.find((gate) => gate.runs.some((own) => identity(own) === identity(run)))?.kind
  );
  const checks = runs.filter((_, index) => kinds[index]);
  if (checks.length === 0) return undefined;
  const others = runs.slice(kinds.findIndex(Boolean)).filter((run) => !checks.includes(run));
  const keepsOutput = ({ by }: Effect): boolean => by[0]?.[0] === "tee" || checks.some((check) => check.by === by);
  const writesAfter = analysis.effects.slice(analysis.effects.indexOf(checks[0]!)).some((effect) =>
    (effect.kind === "write" || effect.kind === "delete") && isWithin(root, effect.target.path ?? root) &&
    !isByProduct(effect.target.path ?? "") && !keepsOutput(effect)
  );
  const unread = checks.map((run) => whyUnknown(run, others, result)).find(Boolean) ??
    (writesAfter ? "the same call changed files after it" : undefined);
  const elsewhere = checks.every(({ cwd }) => cwd !== undefined && !isWithin(root, cwd));
  const why = unread ?? (elsewhere ? "it ran outside this project" : undefined);
  const onStandIn = checks.every(({ cwd, argv }) =>
    [cwd ?? "", ...argv].some((word) => SCRATCH_PATH.test(word.replace(root, ".")))
  );
  const ranAllGates = checks.some(({ argv }) => argv[0] === "tlc" && argv.at(-1) === "run");
  return {
    command: excerpt([...new Set(checks.map(({ argv }) => shown(argv.join(" "))))].join(" && "), 120),
    kind: kinds.includes("test") ? "test" : "lint",
    result: why ? "unknown" : result.exitCode === 0 ? "passed" : "failed",
    why,
    scratch: (!unread && result.exitCode === 0 && (elsewhere || onStandIn)) || undefined,
    covers: (ranAllGates ? named : covered).map(({ name }) => name),
  };
}
