// The pushes and commits in a call, and whether one is of a kind that the user has ruled out.
import { isWithin } from "../../lib/paths.ts";
import type { Effect } from "../../shell/effects.ts";
import { type Act, type Operation, takesIn } from "./constraint.ts";
import type { Checkout } from "./places.ts";

export interface GitStep {
  effect: Effect;
  act: Act;
  remote?: string;
  /** Undefined when it could be any branch. */
  branch?: string;
}

/** These make commits too, unless they are told not to. */
function makesCommit(effect: Effect): boolean {
  if (effect.kind !== "run" || effect.argv[0] !== "git" || effect.dryRun) return false;
  return /^(merge|cherry-pick|revert|am)$/.test(effect.subcommand) &&
    !effect.argv.some((arg) => /^(-n|--(no-commit|squash|ff-only|abort|quit))$/.test(arg));
}

export function gitSteps(effects: readonly Effect[], checkout: Checkout): GitStep[] {
  const { projects, scratch } = checkout.world.places;
  const switched = new Map<string, string | undefined>();
  return effects.flatMap((effect): GitStep[] => {
    const { cwd: directory = checkout.root } = effect;
    if (effect.kind === "switch-branch") switched.set(directory, effect.branch);
    if (effect.kind !== "commit" && effect.kind !== "push" && !makesCommit(effect)) return [];
    const within = (folder: string): boolean => isWithin(folder, directory);
    // A throwaway repository is not what the user meant.
    if (!projects.some(within) && scratch.some(within)) return [];
    const current = switched.has(directory) ? switched.get(directory) : checkout.world.git.branchOf(directory);
    if (effect.kind !== "push") return [{ effect, act: "commit", branch: current }];
    return effect.refs.map(({ branch, forced }) => ({
      effect,
      act: forced ? "force-push" : "push",
      remote: effect.remote,
      branch: branch === "HEAD" ? current : branch,
    }));
  });
}

export function breaks({ act, remote, branch }: GitStep, ban: Operation, allowed: readonly Operation[]): boolean {
  const names = ({ on }: Operation): boolean => on === undefined || on === branch || on === remote;
  return takesIn(ban.act, act) && (branch === undefined || names(ban)) &&
    !allowed.some((operation) => operation.act === act && names(operation));
}
