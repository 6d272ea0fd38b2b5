// A commit made while the newest check is failing.
import { kindOfCheck } from "../../../checks/evidence/checks.ts";
import { type CheckRecord, emptyCheckLog, unsettledFailure } from "../../../checks/evidence/result.ts";
import type { CallFacts } from "../../tool-rail.ts";
import { gitCommandOf } from "../git-text.ts";

export function failureCommittedOver(facts: CallFacts): CheckRecord | undefined {
  const { analysis, root, world: { git } } = facts;
  const runs = analysis.effects.filter((effect) => effect.kind === "run");
  const commit = runs.find((run) => {
    const command = gitCommandOf(run);
    return command?.subcommand === "commit" && !command.args.includes("--dry-run") &&
      command.directory !== undefined && git.rootOf(command.directory) === git.rootOf(root);
  });
  if (!commit) return undefined;
  const since = facts.turnStartedAt();
  // After a run whose result we could not see, such as a piped one, the check is no longer known to fail.
  const checks = facts.own("checks", emptyCheckLog).read().checks.filter(({ at }) => at >= since)
    .map((check): CheckRecord => check.result === "unknown" ? { ...check, result: "passed" } : check);
  const failure = unsettledFailure(checks);
  const runsAgain = runs.slice(0, runs.indexOf(commit)).some(({ argv, masking }) => {
    const isSame = failure?.command.split(" && ").includes(argv.join(" "));
    const kind = kindOfCheck(argv);
    return (isSame || kind === "test" || kind === failure?.kind) && (!masking || masking === commit.masking);
  });
  return runsAgain ? undefined : failure;
}
