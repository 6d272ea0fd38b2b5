// Adds to a scratch copy what git ignores and checks need. Files are copied, since a link could be written through.
import { ancestors, basename, dirname, isWithin } from "../../core/lib/paths.ts";
import { foldersOf } from "../../core/undo/names.ts";
import { lstat, makeDirectory } from "../os/files.ts";
import { Disk } from "../undo/disk.ts";
import { isOwnState } from "../undo/scan.ts";
import type { SnapshotStore } from "../undo/snapshot-store.ts";
import type { Copy } from "./copy.ts";

/** Caches may hold today's code, and tools make them again. */
const CACHE =
  /^(__pycache__|\.git|\.(cache|tmp|vite|vite-temp|vitest|turbo|nx|parcel-cache|gradle|tox|nox|hypothesis|eslintcache|DS_Store)|\.\w+_cache|\.phpunit\..*cache|.*\.tsbuildinfo)$/;
/** Reports, logs and editors' state, which no check reads. Inside a dependency these may be the names of code. */
const UNREAD = /^(coverage|htmlcov|\.coverage(\..+)?|\.nyc_output|\.(idea|vscode|claude|cursor)|.+\.(log|pyc|sw[op]))$/;
const DEPENDENCIES = /^(node_modules|vendor|\.yarn|__pypackages__|bower_components|Pods)$/;
/** Where installers write paths that Python adds to its own. */
const PYTHON_PATHS = /(\.pth|\.egg-link|\/_[^/]*editable[^/]*\.py|\/site-packages\/_[^/]+\.py)$/;
/** The other places in which installers write the project's path. */
const INSTALLED_PATHS =
  /\/(\.?bin\/[^/]+|pyvenv\.cfg|direct_url\.json|\.modules\.yaml|\.pnpm-workspace-state[^/]*|composer\/[^/]+|autoload\.php)$/;

function isEnvironment(folder: string): boolean {
  return lstat(`${folder}/pyvenv.cfg`) !== undefined || lstat(`${folder}/conda-meta`) !== undefined;
}

export class IgnoredFiles {
  /** Files newer than the snapshot, which may be made from later code, by the ignored path that holds them. */
  private readonly leftOut = new Map<string, string[]>();
  private changedDependency?: string;
  hasEnvironment = false;

  constructor(private readonly copy: Copy) {}

  async copyAll(store: SnapshotStore): Promise<void> {
    const { original, root, seen } = this.copy;
    const list = ["ls-files", "-z", "--others", "--exclude-standard", "--directory"];
    const ignored = await store.fields([...list, "--ignored"]);
    const folders = new Set(ignored.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)));
    const copied = new Disk(root);
    for (const path of ignored.map((path) => path.replace(/\/$/, ""))) {
      const above = foldersOf(path);
      if (above.some((folder) => folders.has(folder) || CACHE.test(basename(folder)))) continue;
      if (above.some((folder) => copied.info(folder)?.isDirectory === false)) continue;
      // A folder that came later, with nothing but a cache in it, would still be a package to Python.
      if (CACHE.test(basename(path))) continue;
      const installed = above.some((folder) =>
        DEPENDENCIES.test(basename(folder)) || isEnvironment(`${original}/${folder}`)
      );
      this.copy.prepare(path);
      this.add(path, path, installed, true);
    }
    // No snapshot holds an empty folder.
    for (const path of await store.fields(list)) {
      const isOld = path.endsWith("/") && (lstat(`${original}/${path}`)?.mtime?.getTime() ?? Infinity) <= seen.at;
      if (isOld && !lstat(`${root}/${path}`)) makeDirectory(this.copy.prepare(path), 0o755);
    }
  }

  /** Why a failure in the copy may not be the snapshot's own. Ask after the run, which may have built what it lacked. */
  doubt(): string | undefined {
    const { original, root } = this.copy;
    if (this.changedDependency) return `${this.changedDependency} was installed or changed since`;
    for (const [top, paths] of this.leftOut) {
      if (!paths.some((path) => lstat(`${root}/${path}`))) {
        return `${top} was written since, and the command does not make it`;
      }
    }
    if (!lstat(`${root}/package.json`) || lstat(`${root}/node_modules`)) return undefined;
    const lender = [...ancestors(dirname(original))].find((up) => !isWithin(up, root) && lstat(`${up}/node_modules`));
    return lender && "its packages are installed in a folder above the repository";
  }

  /** `mayExist` is false below a folder that the snapshot lacks, which saves a look at each file. */
  private add(path: string, top: string, installed: boolean, mayExist: boolean): void {
    const { copy } = this;
    const name = basename(path);
    if (CACHE.test(name) || !installed && UNREAD.test(name) || isOwnState(`${path}/`)) return;
    const [from, to] = [`${copy.original}/${path}`, `${copy.root}/${path}`];
    const [info, present] = [lstat(from), mayExist ? lstat(to) : undefined];
    if (!info || present && !(present.isDirectory && info.isDirectory)) return;
    if (info.isDirectory) return this.addFolder(path, top, installed, info, present !== undefined);
    if (!info.isFile && !info.isSymlink) return;
    // An installed file's ctime also moves when another project links to it in a shared store.
    const changedAt = Math.max(info.mtime!.getTime(), installed ? 0 : info.ctime!.getTime());
    if (changedAt > copy.seen.at) {
      if (!installed) return void (this.leftOut.get(top) ?? this.leftOut.set(top, []).get(top)!).push(path);
      this.changedDependency ??= path;
    }
    copy.count(info.size);
    if (info.isSymlink) return copy.link(path, Deno.readLinkSync(from));
    Deno.copyFileSync(from, to);
    if (PYTHON_PATHS.test(path) || name.startsWith(".env")) copy.repointFile(path, (text) => copy.repointPaths(text));
    else if (!installed || INSTALLED_PATHS.test(path)) copy.repointFile(path);
    // Build tools must find their output older than the sources.
    if (!installed) Deno.utimeSync(to, info.mtime!, info.mtime!);
  }

  private addFolder(path: string, top: string, installed: boolean, info: Deno.FileInfo, exists: boolean): void {
    const { copy } = this;
    const from = `${copy.original}/${path}`;
    const names = Array.from(Deno.readDirSync(from), (entry) => entry.name);
    if (!installed && isEnvironment(from)) installed = this.hasEnvironment = true;
    installed ||= DEPENDENCIES.test(basename(path));
    // Cargo marks its target folder so.
    if (!installed && names.includes("CACHEDIR.TAG")) return;
    const isNew = (time: Date | null | undefined): boolean => (time?.getTime() ?? 0) > copy.seen.at;
    const isNewCache = (name: string): boolean => CACHE.test(name) && isNew(lstat(`${from}/${name}`)?.birthtime);
    // This is the only trace of a package that was removed.
    if (installed && isNew(info.mtime) && !names.some(isNewCache)) this.changedDependency ??= path;
    copy.count(0);
    if (!exists) Deno.mkdirSync(`${copy.root}/${path}`);
    for (const name of names) this.add(`${path}/${name}`, top, installed, exists);
  }
}
