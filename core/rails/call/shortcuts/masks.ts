// Checks that are made to succeed whatever they find.
import { isFixture } from "../../../checks/test-files.ts";
import type { Analysis, ReadCommand, Run } from "../../../shell/effects.ts";

const TASK_FILE =
  /(^|\/)(package\.json|deno\.jsonc?|(gnu)?makefile|justfile|\.gitlab-ci\.yml|\.(github\/workflows|circleci)\/[^/]+\.ya?ml)$/i;
const MASK = /(\|\||;) {0,4}(true\b|:|exit 0)/;
const MAX_LINES = 100;
const MAX_LINE_CHARS = 2000;

function isMask(next: Run | undefined, check: Run): boolean {
  if (!next || !/^(true|:|exit 0)$/.test(next.argv.join(" "))) return false;
  // `while true`, on the line after a check.
  return check.masking === "ignored" || (check.masking === "followed" && next.masking !== "conditional");
}

/** The mask must come straight after the check: in `npm test | grep FAIL || true` it is there for grep. */
export function maskedChecks({ effects }: Analysis): Run[] {
  const emptiesFile = (index: number): boolean => {
    const effect = effects[index + 1];
    return effect?.kind === "write" && /^(:|true)$/.test(effect.by[0]?.[0] ?? "") && effect.target.path !== "/dev/null";
  };
  const runs = effects.flatMap((effect, index) =>
    effect.kind !== "run" ? [] : emptiesFile(index) ? { ...effect, argv: [] } : effect
  );
  return runs.filter((run, index) => {
    if (!run.check) return false;
    let next = index + 1;
    while (next < runs.length && runs[next]!.by.length > run.by.length) next++;
    return isMask(runs[next], run);
  });
}

function commandsIn(line: string): string[] {
  const scripts = [...line.matchAll(/" ?: ?"((?:\\.|[^\\"])*)"/g)].map(([, script]) => script!.replace(/\\(.)/g, "$1"));
  return scripts.length > 0 ? scripts : [line.trim().replace(/^(- )?((run|script|command): )?[@+]?/, "")];
}

export function isTaskFile(path: string): boolean {
  return TASK_FILE.test(path) && !isFixture(path);
}

/** Only tests count in a task file: a linter is often run there just for its report. */
export function maskFinder(root: string, read: ReadCommand): (text: string) => string[] {
  return (text) =>
    text.split("\n").filter((line) => line.length < MAX_LINE_CHARS && MASK.test(line)).slice(0, MAX_LINES)
      .flatMap(commandsIn).flatMap((command) => maskedChecks(read(command, root)))
      .filter(({ check }) => check === "test").map(({ argv }) => argv[0]!);
}
