// A call's effects together with those of the scripts on disk that it starts.
import { type Analysis, type Effect, type Run, runBehind } from "./effects.ts";

/** A script's effects follow the command that starts it, as a wrapped command's do. */
export function withScripts({ effects, scripts = [] }: Analysis): Effect[] {
  const commands = new Set(effects.map(({ by }) => by[0]));
  const started = Map.groupBy(
    scripts.flatMap((each) => each.read().effects).filter(({ script }) => script !== undefined),
    ({ by }) => by.find((command) => commands.has(command)),
  );
  return effects.flatMap((effect) => [effect, ...effect.kind === "run" ? started.get(effect.by[0]) ?? [] : []]);
}

/**
 * The run that has this effect, and the steps that have ended by then. Only the scripts that lead to it are opened, so
 * an earlier `npm test` stays one step.
 */
export function stepsBefore(effect: Effect, all: readonly Effect[]): { run: Run; earlier: Effect[] } {
  const { run, earlier } = runBehind(effect, all);
  const leadsToIt = (step: Effect): boolean => step.kind === "run" && effect.by.includes(step.by[0]!);
  const open = new Set([undefined, effect.script, ...earlier.filter(leadsToIt).map(({ script }) => script)]);
  return { run, earlier: earlier.filter((step) => open.has(step.script) && !leadsToIt(step)) };
}
