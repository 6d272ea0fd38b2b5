// The lines that an undo would change. An agent may ask for them too, so secrets are hidden.
import { isCredentialFile } from "../../core/floor/credentials.ts";
import { join } from "../../core/lib/paths.ts";
import { printable } from "../../core/lib/text.ts";
import { redact } from "../../core/secrets/redact.ts";
import { thisMachine } from "../os/system.ts";
import { worldFor } from "../session/world.ts";
import { readTexts } from "./objects.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

/** Keeps a command line short. */
const PATHS_A_DIFF = 100;

export async function patchOf(
  store: SnapshotStore,
  from: string,
  to: string,
  steps: readonly { path: string; held: boolean }[],
): Promise<string> {
  const world = worldFor([store.root], thisMachine());
  const open = steps.filter(({ path, held }) => !held && !isCredentialFile(join(store.root, path), world))
    .map(({ path }) => path);
  const diff = ["--literal-pathspecs", "-c", "core.quotePath=false", "diff-tree", "-p", "--no-renames", from, to, "--"];
  const shown = new Set<string>();
  let patch = "";
  for (let at = 0; at < open.length; at += PATHS_A_DIFF) {
    const batch = open.slice(at, at + PATHS_A_DIFF).filter((path) => path.isWellFormed());
    const versions = [await readTexts(store, from, batch), await readTexts(store, to, batch)];
    // A hunk from the middle of a key has nothing by which to know it.
    const paths = batch.filter((path) => !versions.some((texts) => texts.get(path)?.includes("PRIVATE KEY")));
    for (const path of paths) shown.add(path);
    if (paths.length > 0) patch += new TextDecoder().decode(await store.git([...diff, ...paths]));
  }
  const lines = redact(patch).split("\n").slice(0, -1).map((line) => line.split("\t").map(printable).join("\t"));
  const hidden = steps.filter(({ path }) => !shown.has(path));
  return [...lines, ...hidden.map(({ path }) => `${printable(path)} is not shown: it may hold a secret.`)].join("\n");
}
