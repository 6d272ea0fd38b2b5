// The programs that do a call's work.
import { commandText, type Gate, gatesOf } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import type { Analysis, Run } from "../../shell/effects.ts";
import { words } from "../../shell/options.ts";

/** These neither check nor change the code. */
const BYSTANDERS =
  "cd pushd popd set export unset source . true : false exit echo printf pwd ls cat head tail grep rg wc sort uniq cut tr tee less";
const HARMLESS_GIT = "add commit status diff log show push tag rev-parse";

/** Wrappers are left out: `timeout 60 npx vitest` is `vitest`. */
export function workingRuns({ effects }: Analysis): Run[] {
  const [bystanders, harmlessGit] = [words(BYSTANDERS), words(HARMLESS_GIT)];
  const runs = effects.filter((effect) => effect.kind === "run");
  return runs.filter(({ by, subcommand, argv: [program = ""] }, index) =>
    (runs[index + 1]?.by.length ?? 0) <= by.length && !bystanders.includes(program) &&
    !(program === "git" && harmlessGit.includes(subcommand))
  );
}

/** Whether it runs under a program that does not pass its exit code on. */
export function isDetached({ by }: Run): boolean {
  return by.slice(1).some(([program = ""]) => /^(find|watch|setsid|ssh)$/.test(program));
}

/** A quick look, which spares most calls the reading of the gates' commands. */
export function mayRunGate(analysis: Analysis, gates: readonly Gate[]): boolean {
  const texts = gates.map(({ command }) => commandText(command));
  return workingRuns(analysis).some(({ argv: [program = ""], subcommand, check }) =>
    texts.some((text) => text.includes(program) && (check !== undefined || text.includes(subcommand)))
  );
}

/** Whether the call may be a check, and some feature that is on wants its result. */
export function isNotedCheck(analysis: Analysis, config: Config): boolean {
  const gates = gatesOf(config);
  const isWanted = gates.length > 0 || config.evidence.enabled || config.shortcuts.enabled || config.contract.enabled;
  return isWanted && (workingRuns(analysis).some(({ check }) => check) || mayRunGate(analysis, gates));
}
