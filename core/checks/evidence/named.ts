// Whether a call ran a gate's own command.
import { commandText, type Gate } from "../../config/gates.ts";
import { resolve } from "../../lib/paths.ts";
import type { CheckKind } from "../../shell/checks.ts";
import type { ReadCommand, Run } from "../../shell/effects.ts";
import { workingRuns } from "./runs.ts";

/** What only changes how results are shown, or stops at the first failure. */
const COSMETIC_ARGUMENT =
  /^(--|-[qsx]+|-r[aAfE]|--(quiet|silent|verbose|bail|no-header|no-colou?r|nocapture|coverage|(test-)?reporter=.*|colou?r(=.*)?|tb=.*))$/;
/** To other programs, `-v` asks for their version. */
const VERBOSE_WITH_V = /^(pytest|python[\d.]*|go|cargo)$/;
const COSMETIC_VARIABLE = /^(CI|NO_COLOR|FORCE_COLOR|TERM|RUST_BACKTRACE|PYTHONUNBUFFERED)$/;

/** A gate's command, as the analysis sees it. */
export interface NamedCheck {
  name: string;
  kind: CheckKind;
  runs: Run[];
}

export function namedCheck({ name, kind, command, directory }: Gate, root: string, read: ReadCommand): NamedCheck {
  const analysis = read(commandText(command), resolve(root, `./${directory}`));
  return { name, kind: kind === "test" ? "test" : "lint", runs: workingRuns(analysis) };
}

/** Equal for two spellings of one command. */
export function identity({ argv, cwd, variables }: Run): string {
  const [program, ...args] = argv.filter((word) =>
    !COSMETIC_ARGUMENT.test(word) && !(/^-[qsvx]+$/.test(word) && VERBOSE_WITH_V.test(argv[0]!))
  );
  if (/^(npm|pnpm|yarn)$/.test(program ?? "") && /^run(-script)?$/.test(args[0] ?? "")) args.shift();
  if (program === "npm" && args[0] === "t") args[0] = "test";
  const environment = [...variables].filter(([name, { exported }]) => exported && !COSMETIC_VARIABLE.test(name));
  return JSON.stringify([cwd, program, args, environment.map(([name, { values }]) => `${name}=${values}`).sort()]);
}

/** The gates whose whole command is among `runs`. */
export function coveredBy(runs: readonly Run[], named: readonly NamedCheck[]): NamedCheck[] {
  const identities = runs.map(identity);
  return named.filter((gate) => gate.runs.length > 0 && gate.runs.every((run) => identities.includes(identity(run))));
}
