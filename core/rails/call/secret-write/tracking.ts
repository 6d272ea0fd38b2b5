// Which files git would take, once this call has run.
import { isAmongTests, isFixture } from "../../../checks/test-files.ts";
import { matchesGlob } from "../../../lib/glob.ts";
import { basename, dirname, isWithin, relative } from "../../../lib/paths.ts";
import type { World } from "../../../session/world.ts";
import type { WrittenText } from "../written-text.ts";

const TEMPLATE = /[._-](example|sample|template|tpl|tmpl|dist|pub)(\.|$)|^(example|sample|template)\./i;

/** Inside a work tree, and neither a template nor part of the tests. */
export function isGuarded(path: string, { git }: World): boolean {
  const root = git.rootOf(path);
  if (root === undefined) return false;
  const inside = relative(root, path);
  return !inside.startsWith(".git/") && !TEMPLATE.test(basename(path)) && !isFixture(inside) && !isAmongTests(inside);
}

/** For `echo .env >> .gitignore && git add -A`, where git does not know of the new line yet. */
export function isNewlyIgnored(path: string, written: readonly WrittenText[]): boolean {
  return written.some(({ path: list, after }) => {
    if (basename(list) !== ".gitignore" || !isWithin(dirname(list), path)) return false;
    const inside = relative(dirname(list), path);
    return after.split("\n").map((line) => line.trim().replace(/^(\*\*)?\/|\/$/g, "")).some((pattern) =>
      pattern !== "" && (isWithin(pattern, inside) || inside.split("/").some((name) => matchesGlob(pattern, name)))
    );
  });
}
