// Tests and lock files are full of text that only looks like a secret.
import { isAmongTests, isFixture } from "../../checks/test-files.ts";
import { isWithin, relative } from "../../lib/paths.ts";
import type { World } from "../../session/world.ts";
import type { Analysis } from "../../shell/effects.ts";

const LOCK_FILE = /(\.lock|[-.]lock\.(json|ya?ml|hcl)|\/npm-shrinkwrap\.json|\/go\.sum)$/;
/** These print nothing but what they are given. */
const VIEWER = /^(cat|head|tail|sed|[ef]?grep|rg|nl|wc|sort|uniq|cut|bat|diff|cd|ls|echo|pwd|true)$/;

function isTestData(path: string, isWritten: boolean, { files, git, places }: World): boolean {
  if (LOCK_FILE.test(path)) return true;
  const root = places.projects.find((root) => isWithin(root, path));
  const isFolder = files.kind(path) === "directory";
  const inside = root ? relative(root, path) + (isFolder ? "/" : "") : "";
  if (!isFixture(inside) && !isAmongTests(inside)) return false;
  // The agent knows what it has just written.
  if (isWritten) return true;
  if (!git.rootOf(path)) return false;
  return isFolder ? !git.unsaved(path, ["."]).some(({ untracked }) => untracked) : git.isTracked(path);
}

/** Whether all that the call can have shown is tracked test data or a lock file. It may ask git. */
export function showsOnlyTestData({ effects, gaps }: Analysis, world: World): boolean {
  const files = effects.filter((effect) => effect.kind !== "run")
    .filter((effect) => !("target" in effect && effect.target.path === "/dev/null"));
  return gaps.length === 0 && files.length > 0 &&
    effects.every((effect) => effect.kind !== "run" || VIEWER.test(effect.argv[0] ?? "")) &&
    files.every((effect) => {
      if (effect.kind !== "read" && (effect.kind !== "write" || effect.by.length > 0)) return false;
      const { path, remote } = effect.target;
      return path !== undefined && !remote && isTestData(path, effect.kind === "write", world);
    });
}
