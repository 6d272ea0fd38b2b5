// The pushes and commits in a call, and whether one is of a kind that the user has ruled out.
import { isWithin, resolve } from "../../lib/paths.ts";
import { gitCommandOf } from "../../rails/call/git-text.ts";
import type { Effect } from "../../shell/effects.ts";
import { isKnown } from "../../shell/marks.ts";
import { Options } from "../../shell/options.ts";
import { type Act, type Operation, takesIn } from "./constraint.ts";
import type { Checkout } from "./places.ts";

export interface GitStep {
  effect: Effect;
  act: Act;
  remote?: string;
  /** Undefined when it could be any branch. */
  branch?: string;
}

function pushes(effect: Effect, args: readonly string[], current: string | undefined): GitStep[] {
  const options = new Options(args, { valued: "o repo push-option receive-pack exec" });
  if (options.has("n dry-run h help")) return [];
  const [remote = "origin", ...given] = options.operands;
  const implied = options.has("all branches mirror") ? "*" : options.has("tags") ? "refs/tags/" : "HEAD";
  return (given.length > 0 ? given : [implied]).map((refspec) => {
    const name = refspec.replace(/^\+/, "").split(":").at(-1)!.replace(/^refs\/heads\//, "");
    const forced = refspec[0] === "+" || options.has("f force force-with-lease mirror");
    const branch = name === "HEAD" || name === "@" ? current : isKnown(name) && !name.includes("*") ? name : undefined;
    return { effect, act: forced ? "force-push" : "push", remote, branch };
  });
}

export function gitSteps(effects: readonly Effect[], checkout: Checkout): GitStep[] {
  const { projects, scratch } = checkout.world.places;
  const switched = new Map<string, string | undefined>();
  return effects.flatMap((effect): GitStep[] => {
    const command = gitCommandOf(effect);
    if (!command) return [];
    const { subcommand: verb, args, directory = checkout.root } = command;
    const within = (folder: string): boolean => isWithin(folder, directory);
    // A throwaway repository is not what the user meant.
    if (!projects.some(within) && scratch.some(within)) return [];
    const current = (): string | undefined =>
      switched.has(directory) ? switched.get(directory) : checkout.world.git.branchOf(directory);
    if (verb === "push") return pushes(effect, args, current());
    if (verb === "commit") {
      return args.some((arg) => /^(?:--dry-run|--help|-h)$/.test(arg))
        ? []
        : [{ effect, act: "commit", branch: current() }];
    }
    if (verb === "switch" || verb === "checkout") {
      const options = new Options(args, { valued: "b B c C create orphan" });
      const [first, ...paths] = options.operands;
      const onFiles = verb === "checkout" && (options.beforeDashes !== undefined || paths.length > 0 ||
        checkout.world.files.kind(resolve(directory, first ?? ".")) !== undefined);
      const name = options.value("b B c C create orphan") ?? (onFiles ? undefined : first);
      if (name !== undefined) switched.set(directory, isKnown(name) && name !== "-" ? name : undefined);
    }
    return [];
  });
}

export function breaks({ act, remote, branch }: GitStep, ban: Operation, allowed: readonly Operation[]): boolean {
  const names = ({ on }: Operation): boolean => on === undefined || on === branch || on === remote;
  return takesIn(ban.act, act) && (branch === undefined || names(ban)) &&
    !allowed.some((operation) => operation.act === act && names(operation));
}
