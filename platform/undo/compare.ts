// How the present differs from a point: in its snapshot, and in the files held beside it. The caller holds the lock.
import { join, relative } from "../../core/lib/paths.ts";
import type { Write } from "../../core/session/writes.ts";
import { wroteSince } from "../../core/undo/authors.ts";
import { foldersOf } from "../../core/undo/names.ts";
import { chosen } from "../../core/undo/plan.ts";
import { LIMITS } from "../../core/undo/retention.ts";
import type { Difference, Point } from "../../core/undo/snapshots.ts";
import { Disk } from "./disk.ts";
import { storeFiles } from "./hold.ts";
import { type Modes, readModes } from "./modes.ts";
import { differences, type Entry, listEntries, NotStored } from "./objects.ts";
import { isOtherWorktree } from "./scan.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

export interface Comparison {
  inTree: Difference[];
  /** Their paths start at the root of the file system, as do those of `wanted` and `modes`. */
  beside: Difference[];
  wanted: Entry[];
  modes: Modes;
}

function remembered<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

export class Present {
  private readonly outer: SnapshotStore;
  private readonly listings = new Map<string, Promise<Entry[]>>();
  private readonly worktrees = new Map<string, boolean>();
  private readonly files = new Map<string, Pick<Entry, "kind" | "id"> | undefined>();

  /** `points` are all that there are, newest first. */
  constructor(
    private readonly store: SnapshotStore,
    readonly tree: string,
    private readonly points: readonly Point[],
    private readonly writes: readonly Write[],
  ) {
    this.outer = store.outer;
  }

  /** `paths` are absolute. With none, everything is compared. */
  async compare(point: Point, paths: readonly string[]): Promise<Comparison> {
    const { store, outer } = this;
    const all = await differences(store, this.tree, point.tree).catch((error) => {
      throw error instanceof NotStored ? new NotStored(point.tree) : error;
    });
    const { wanted, modes } = await this.heldFor(point, all);
    const written = point.held?.written ? await this.listing(point.held.written) : [];
    const covered = new Set([...wanted.keys(), ...written.map(({ path }) => path)]);
    await this.look([...covered]);
    const beside = [...covered].flatMap((path) => {
      const [from, to] = [this.files.get(path), wanted.get(path)];
      return from?.id === to?.id && from?.kind === to?.kind ? [] : { path, from: from?.kind, to: to?.kind };
    });
    const own = all.filter(({ path }) => !covered.has(this.fromOuter(path)) && !this.isInOtherWorktree(path));
    return {
      inTree: chosen(own, paths.map((path) => relative(store.root, path))),
      beside: chosen(beside, paths.map((path) => relative(outer.root, path))),
      wanted: [...wanted.values()],
      modes,
    };
  }

  /** What the point holds, and what later commands destroyed, as first seen. */
  private async heldFor(
    point: Point,
    since: readonly Difference[],
  ): Promise<{ wanted: Map<string, Entry>; modes: Modes }> {
    const later = this.points.filter(({ at, reason, held }) => held && reason === "work-loss" && at > point.at);
    const [wanted, modes] = [new Map<string, Entry>(), new Map<string, number>()];
    const now = later.length > 0 ? await this.listing(this.tree) : [];
    // Listing each point's own snapshot would make `--list` slow.
    const kinds = new Map([
      ...now.map(({ path, kind }) => [path, kind] as const),
      ...since.map(({ path, to }) => [path, to] as const),
    ]);
    const inSnapshot = (file: string): boolean => (kinds.get(relative(this.store.root, file)) ?? "stub") !== "stub";
    const disk = new Disk(this.outer.root);
    for (const source of [...later, point]) {
      if (!source.held) continue;
      const table = readModes(this.store.directory, source.held.modes);
      const wrote = wroteSince(this.writes, source);
      for (const entry of await this.listing(source.held.tree)) {
        const [path, file] = [entry.path, join(this.outer.root, entry.path)];
        // The user may have refused that command, and a database that has lived on since must not be turned back.
        const wasHit = !disk.info(path) || wrote(file);
        if (source !== point && (inSnapshot(file) || !wasHit)) continue;
        wanted.set(path, entry);
        for (const name of [...foldersOf(path), path]) if (table.has(name)) modes.set(name, table.get(name)!);
      }
    }
    return { wanted, modes };
  }

  /** Stores what is at these paths now, once each. */
  private async look(paths: readonly string[]): Promise<void> {
    const disk = new Disk(this.outer.root);
    const storable = paths.filter((path) => !this.files.has(path)).filter((path) => {
      const info = disk.info(path);
      this.files.set(path, info && !info.isDirectory ? { kind: "stub", id: "" } : undefined);
      return info?.isSymlink || info?.isFile && info.size <= LIMITS.heldBytes && disk.isReadable(path);
    });
    if (storable.length === 0) return;
    const { tree } = await storeFiles(this.outer, storable);
    for (const entry of await this.listing(tree)) this.files.set(entry.path, entry);
  }

  private listing(tree: string): Promise<Entry[]> {
    return remembered(this.listings, tree, () => listEntries(this.store, tree));
  }

  private fromOuter(path: string): string {
    return relative(this.outer.root, join(this.store.root, path));
  }

  /** A point may have files in a folder that is a worktree now. */
  private isInOtherWorktree(path: string): boolean {
    return foldersOf(path).some((folder) =>
      remembered(this.worktrees, folder, () => isOtherWorktree(this.store.root, folder))
    );
  }
}
