// A commit made while the newest check is failing.
import { type CheckRecord, emptyCheckLog, unsettledFailure } from "../../../checks/evidence/result.ts";
import { runBehind } from "../../../shell/effects.ts";
import type { CallFacts } from "../../tool-rail.ts";

export function failureCommittedOver(facts: CallFacts): CheckRecord | undefined {
  const { analysis: { effects }, root, world: { git } } = facts;
  const commit = effects.find(({ kind, cwd }) => kind === "commit" && cwd && git.rootOf(cwd) === git.rootOf(root));
  if (!commit) return undefined;
  const since = facts.turnStartedAt();
  // After a run whose result we could not see, such as a piped one, the check is no longer known to fail.
  const checks = facts.own("checks", emptyCheckLog).read().checks.filter(({ at }) => at >= since)
    .map((check): CheckRecord => check.result === "unknown" ? { ...check, result: "passed" } : check);
  const failure = unsettledFailure(checks);
  const { run, earlier } = runBehind(commit, effects);
  const runsAgain = earlier.filter((effect) => effect.kind === "run").some(({ argv, check, masking }) => {
    const isSame = failure?.command.split(" && ").includes(argv.join(" "));
    return (isSame || check === "test" || check === failure?.kind) && (!masking || masking === run.masking);
  });
  return runsAgain ? undefined : failure;
}
