// What the floor may be told beside a call. It works with none of it.
import type { Config } from "../config/schema.ts";
import { expandHome, resolve } from "../lib/paths.ts";
import type { World } from "../session/world.ts";
import { noChanges, type OwnChanges } from "./own-changes.ts";
import { Site } from "./site.ts";

export interface FloorSettings {
  config?: Config;
  /** Files that the agent made in this session. Called only when it could change a verdict. */
  ownFiles?(): readonly string[];
  /** The same, for what its calls have changed, and for when its turn began. */
  ownChanges?(): OwnChanges | undefined;
  turnStart?(): number | undefined;
  /** Folders that the user has added to the session. */
  addedDirs?(): readonly string[];
}

export function siteOf(world: World, { config, ownFiles, ownChanges, turnStart, addedDirs }: FloorSettings): Site {
  const { home, projects: [root = home] } = world.places;
  let files: ReadonlySet<string> | undefined;
  let changes: OwnChanges | undefined;
  let dirs: string[] | undefined;
  const configured = config?.floor.projectDirs.map((path) => world.files.real(resolve(root, expandHome(path, home)))) ??
    [];
  return new Site(world, {
    extraDirs: () => dirs ??= [...configured, ...addedDirs?.() ?? []],
    ownFiles: () => files ??= new Set(ownFiles?.()),
    ownChanges: () => changes ??= ownChanges?.() ?? noChanges(),
    turnStart: () => turnStart?.() || Infinity,
    isExcepted: () => false,
  });
}
