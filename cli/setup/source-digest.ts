// A URL or a folder has no commit, and its version number may stay while its code changes.
import { sha256 } from "../../core/lib/text.ts";
import { kindOf, listNames, readText } from "../../platform/os/files.ts";

export const SOURCE_PARTS: readonly string[] = [
  "cli",
  "core",
  "docs",
  "hooks",
  "platform",
  "providers",
  "cli.ts",
  "install.ts",
  "deno.json",
  "deno.lock",
];

/** Leaves out editors' leftovers, pictures and type declarations, none of which reaches a build. */
const BUILT_IN = /\/[^./][^/]*(?<!\.d)\.(ts|js|md|json|lock)$/;

function filesAt(path: string): string[] {
  if (kindOf(path) !== "directory") return BUILT_IN.test(path) ? [path] : [];
  return listNames(path).sort().flatMap((name) => filesAt(`${path}/${name}`));
}

/** Of what a build is made from, in a checkout. */
export function sourceDigest(root: string): Promise<string> {
  const base = root.replace(/\/?$/, "/");
  const files = SOURCE_PARTS.flatMap((part) => filesAt(base + part));
  return sha256(JSON.stringify(files.map((path) => [path.slice(base.length), readText(path)])));
}
