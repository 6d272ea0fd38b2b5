import { resolve } from "../../../core/lib/paths.ts";
import { folderOf } from "../../../core/rails/turn/research/layout.ts";
import { kindOf, realPath } from "../../../platform/os/files.ts";
import { git, runGit } from "../../../platform/os/git.ts";
import type { Check } from "./check.ts";

function flawOf(root: string, path: string): string | undefined {
  if (kindOf(path) !== "directory") return "does not exist, so nothing is checked. Make it";
  const repository = git.rootOf(root);
  if (repository === undefined) return undefined;
  if (realPath(path) !== path) return "is a link, which git does not follow. Make it a real folder";
  if (git.rootOf(path) !== repository) {
    return "is a repository of its own, so nothing is checked. Start the agent in it";
  }
  return git.isIgnored(`${path}/protocol.md`) ? "is ignored by git, so nothing is checked. Track it" : undefined;
}

export const research: Check = ({ project: { root }, resolved: { config } }) => {
  if (!config.researchClaims.enabled) return [];
  const folder = folderOf(config);
  const flaw = flawOf(root, resolve(root, `./${folder}`));
  const isShallow = git.rootOf(root) && runGit(root, ["rev-parse", "--is-shallow-repository"]).trim() === "true";
  return [{
    label: "research",
    text: `experiments are in ${folder}`,
    warnings: [
      flaw && `the folder ${folder} ${flaw}, or set researchClaims.folder.`,
      isShallow
        ? "this clone is shallow, so older experiments cannot be checked. Run `git fetch --unshallow`."
        : undefined,
    ],
  }];
};
