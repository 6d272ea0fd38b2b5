// Where a path lies, as the rules see it.
import { hasWildcard, matchesPath } from "../lib/glob.ts";
import { basename, dirname, isBelow, isWithin, relative } from "../lib/paths.ts";
import type { World } from "../session/world.ts";
import type { Target } from "../shell/effects.ts";
import { shown } from "../shell/marks.ts";
import type { OwnChanges } from "./own-changes.ts";

export type Zone = "project" | "scratch" | "outside";

export interface SiteOptions {
  /** More directories that count as the project. */
  extraDirs(): readonly string[];
  /** Files that the agent made in this session. */
  ownFiles(): ReadonlySet<string>;
  /** What its calls have done to each path that they named. */
  ownChanges(): OwnChanges;
  /** When the user's last prompt came. */
  turnStart(): number;
  /** Whether the operator has excepted this path from the rule being checked. */
  isExcepted(path: string): boolean;
}

const PERSONAL_FOLDER =
  /^(\.|(Documents|Desktop|Downloads|Pictures|Music|Movies|Videos|Library|AppData|Applications)$)/;

export class Site {
  readonly home: string;
  readonly root: string;
  private readonly digests = new Map<string, string | undefined>();

  constructor(readonly world: World, readonly options: SiteOptions) {
    this.home = world.places.home;
    this.root = world.places.projects[0] ?? this.home;
  }

  /** Directories that are wholly the project. A session opened on the home, or above it, has none of its own. */
  get projects(): string[] {
    return [...this.world.places.projects, ...this.options.extraDirs()].filter((root) => !isWithin(root, this.home));
  }

  zoneOf(path: string): Zone {
    const { projects, home } = this;
    if (projects.some((root) => isWithin(root, path)) || this.inWorktree(path)) return "project";
    if ([home, ...projects].some((kept) => isWithin(path, kept))) return "outside";
    if (this.world.places.scratch.some((place) => this.inScratch(place, path))) return "scratch";
    return isWithin(this.root, home) && this.inSomeProject(path) ? "project" : "outside";
  }

  /** For a selection, the zone of the entries in it. */
  zoneOfTarget({ path, select }: Target): Zone {
    const zone = this.zoneOf(path!);
    if (zone !== "outside" || !select || !this.world.places.scratch.includes(path!)) return zone;
    // Picking some names out of the temp directory is fine, unless the pick is everything.
    return select(`${path}/any-name`) ? "outside" : "scratch";
  }

  /** Short and recognisable: from the project root, or from the home. */
  name(path: string): string {
    if (isBelow(this.root, path) && !isWithin(this.root, this.home)) return shown(relative(this.root, path));
    return shown(isWithin(this.home, path) ? `~${path.slice(this.home.length)}` : path);
  }

  isOwnFile(path: string): boolean {
    return this.options.ownFiles().has(path);
  }

  digestOf(path: string): string | undefined {
    if (!this.digests.has(path)) this.digests.set(path, this.world.files.digest?.(path));
    return this.digests.get(path);
  }

  private inScratch(place: string, path: string): boolean {
    // A home that lies in the temp directory is still a home.
    if (isWithin(this.home, path) && !isBelow(this.home, place)) return false;
    if (hasWildcard(place)) return matchesPath(`${place}/*`, path);
    return isBelow(place, path) && !(dirname(path) === place && basename(path) === "*");
  }

  private inWorktree(path: string): boolean {
    const { git } = this.world;
    const root = git.rootOf(path);
    return root !== undefined && git.mainOf(root) !== root && git.mainOf(root) === git.mainOf(this.root);
  }

  /** From a session opened on the home: the inside of a repository, or of an ordinary folder there. */
  private inSomeProject(path: string): boolean {
    if (!isBelow(this.root, path)) return false;
    const repository = this.world.git.rootOf(dirname(path));
    if (repository !== undefined && !isWithin(repository, this.home)) return true;
    const [folder = "", ...inside] = relative(this.home, path).split("/");
    return isBelow(this.home, path) && inside.length > 0 && !PERSONAL_FOLDER.test(folder) &&
      this.world.git.rootOf(path) !== path;
  }
}
