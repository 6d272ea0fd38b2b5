// Bounds the disk that snapshots use. The slow part is left to a `git gc` that nobody waits for.
import { dirname } from "../../core/lib/paths.ts";
import { isAbandoned, keptPoints, keptRecent } from "../../core/undo/retention.ts";
import { listNames, remove, writeAtomic } from "../os/files.ts";
import { lstat } from "./disk.ts";
import { pointsIn, recentIn } from "./history.ts";
import { storedTrees } from "./objects.ts";
import { type Vault, vaultDirectory } from "./vault.ts";

function objectFiles(vault: Vault): string[] {
  const folders = listNames(vault.path("objects")).map((name) => vault.path(`objects/${name}`));
  return folders.flatMap((folder) => listNames(folder).map((name) => `${folder}/${name}`));
}

export function storeBytes(vault: Vault): number {
  return objectFiles(vault).reduce((sum, file) => sum + (lstat(file)?.size ?? 0), 0);
}

/** A power cut leaves these, and git never writes an object again while its file exists. */
export function removeEmptyObjects(vault: Vault): void {
  for (const file of objectFiles(vault)) if (lstat(file)?.size === 0) remove(file);
}

/** A project that is never opened again cannot prune itself. One at a time keeps this quick. */
function removeAbandoned({ directory }: Vault, now: number): void {
  const projects = dirname(dirname(directory));
  const vaults = listNames(projects).map((name) => vaultDirectory(`${projects}/${name}`));
  const abandoned = [`${directory}.damaged`, ...vaults.flatMap((vault) => [vault, `${vault}.damaged`])]
    .find((vault) => isAbandoned(lstat(`${vault}/state.json`)?.mtime?.getTime() ?? now, now));
  if (abandoned !== undefined && abandoned !== directory) remove(abandoned, { recursive: true });
}

export function isCollecting(vault: Vault): boolean {
  return lstat(vault.path("gc.pid")) !== undefined;
}

/** The caller holds the lock. */
export async function prune(vault: Vault, present: string): Promise<void> {
  const [now, bytes] = [Date.now(), storeBytes(vault)];
  const points = pointsIn(vault.directory).update((stored) => stored.points = keptPoints(stored.points, now, bytes));
  const recent = recentIn(vault.directory).update((stored) => stored.trees = keptRecent(stored.trees, now, bytes));
  // One ref to a lost tree would fail every collection.
  const kept = await storedTrees(vault, [present, ...[...points, ...recent].map(({ tree }) => tree)]);
  writeAtomic(vault.path("packed-refs"), kept.sort().map((tree) => `${tree} refs/kept/${tree}\n`).join(""));
  removeAbandoned(vault, now);

  // The grace period covers what captures write while it runs.
  new Deno.Command("git", {
    args: ["gc", "--quiet", "--prune=1.hour.ago"],
    cwd: vault.directory,
    clearEnv: true,
    env: vault.env,
    stdin: "null",
    stdout: "null",
    stderr: "null",
    detached: true,
  }).spawn().unref();
}
