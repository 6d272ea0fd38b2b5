import { join } from "../../lib/paths.ts";
import type { Effect, Push } from "../../shell/effects.ts";
import { actor, type FloorRule } from "../rule.ts";
import type { Site } from "../site.ts";

const USUAL_NAMES = ["main", "master", "trunk"];

/** A clone records the remote's default branch. The usual names count too, since that record is often missing. */
function defaultBranches({ remote, cwd, place }: Effect & Push, { world, root }: Site): string[] {
  const top = place === undefined ? world.git.rootOf(cwd ?? root) : undefined;
  const record = top && world.files.head(join(world.git.mainOf(top), `.git/refs/remotes/${remote}/HEAD`));
  const recorded = record ? /^ref: refs\/remotes\/[^/]+\/(.+)/.exec(record)?.[1] : undefined;
  return recorded ? [recorded, ...USUAL_NAMES] : USUAL_NAMES;
}

function currentBranch(push: Effect, earlier: readonly Effect[], { world, root }: Site): string | undefined {
  if (push.place !== undefined) return undefined;
  const switched = earlier.findLast((effect) => effect.kind === "switch-branch" && effect.cwd === push.cwd);
  return switched?.kind === "switch-branch" ? switched.branch : world.git.branchOf(push.cwd ?? root);
}

export const defaultBranchRewrite: FloorRule = {
  id: "default-branch-rewrite",
  verdict: "ask",
  summary: "Force-pushing to the default branch, even with a lease.",
  instead: "Add a new commit, or push to a branch of your own.",
  yieldsToCustom: true,
  check: (effects, site) =>
    effects.flatMap((effect, at) => {
      if (effect.kind !== "push" || !effect.refs.some(({ forced }) => forced)) return [];
      site.world.checkTime?.();
      const defaults = defaultBranches(effect, site);
      // A name that the command works out is nearly always the current branch's.
      const pushed = effect.refs.filter(({ forced }) => forced).map(({ branch = "HEAD" }) =>
        branch === "HEAD" ? currentBranch(effect, effects.slice(0, at), site) : branch
      );
      const branch = effect.all ? defaults[0] : defaults.find((name) => pushed.includes(name));
      return branch ? [{ seen: `${actor(effect)} overwrites the history of ${branch}, which others build on.` }] : [];
    }),
  examples: {
    catches: [
      "git push --force-with-lease origin main",
      "git push --force-with-lease origin HEAD:master",
      "git switch main && git push --force-with-lease",
      "git push --force-with-lease --all",
    ],
    passes: ["git push origin main", "git push --force-with-lease", "git push --force-with-lease -n origin main"],
  },
};
