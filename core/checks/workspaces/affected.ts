import { basename, resolve } from "../../lib/paths.ts";
import type { Folder } from "../../session/folder.ts";
import type { Files } from "../../session/world.ts";
import { References } from "./references.ts";
import { closure, type Package } from "./workspace.ts";

/** These say what depends on what, so after a change to one the graph cannot be believed. */
const MANIFEST = /^(package\.json|project\.json|turbo\.jsonc?|Cargo\.toml|go\.mod)$/;
/** Safe as an argument, and no pattern to any tool's filter. */
const PLAIN_NAME = /^[\w@][\w@./-]*$/;

/** The changed packages and their dependents. Undefined when that is all of them, or may be. */
export function affectedBy<Member extends Package>(
  changed: readonly string[],
  packages: readonly Member[],
  root: Folder,
  files: Files,
): Member[] | undefined {
  const names = new Set(packages.map(({ name }) => name).filter((name) => PLAIN_NAME.test(name)));
  if (names.size < packages.length || changed.some((path) => MANIFEST.test(basename(path)))) return undefined;
  const references = new References(root, files, packages);
  const owners = changed.map((path) => references.ownerOf(resolve(root.path, `./${path}`)));
  if (!owners.every((owner) => owner !== undefined)) return undefined;
  const dependents = new Map(packages.map((member) => [member, [] as Member[]]));
  for (const member of packages.filter((other) => !owners.includes(other))) {
    for (const used of references.usedBy(member)) dependents.get(used)!.push(member);
  }
  const affected = closure(owners, (member) => dependents.get(member)!);
  return affected.size < packages.length ? packages.filter((member) => affected.has(member)) : undefined;
}
