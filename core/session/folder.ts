// One directory of the project, with the files that say how it is built.
import { parse } from "@std/jsonc";
import { isObject, type JsonObject } from "../lib/json.ts";
import { join } from "../lib/paths.ts";
import type { Files } from "./world.ts";

const NOT_OURS = /^(\..*|node_modules|vendor|third[_-]?party|venv|env|__pycache__|dist|build|target|out|tmp)$/;
const MAX_SEARCHED_FOLDERS = 300;

export class Folder {
  /** Exact names, so that a file system that ignores case gives the same answers. */
  readonly names: readonly string[];

  constructor(
    private readonly files: Files,
    readonly path: string,
    readonly windows: boolean,
    readonly parent?: Folder,
  ) {
    this.names = files.list(path).sort();
  }

  /** This folder, then each one above it up to the project root. */
  get lineage(): Folder[] {
    return [this, ...this.parent?.lineage ?? []];
  }

  has(path: string): boolean {
    return path.includes("/") ? this.files.kind(join(this.path, path)) !== undefined : this.names.includes(path);
  }

  first(...paths: string[]): string | undefined {
    return paths.find((path) => this.has(path));
  }

  /** Empty when the file is missing or cannot be read. */
  text(path: string): string {
    return this.has(path) ? (this.files.head(join(this.path, path)) ?? "").replace(/\r\n?/g, "\n") : "";
  }

  /** The first of these files that matches outside its comment lines. */
  mentioning(pattern: RegExp, ...paths: string[]): string | undefined {
    return paths.find((path) => pattern.test(this.text(path).replace(/^[ \t]*(#|\/\/).*/gm, "")));
  }

  json(path: string): JsonObject | undefined {
    try {
      const value = parse(this.text(path));
      return isObject(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  child(name: string): Folder | undefined {
    const path = join(this.path, name);
    const isOwn = this.files.kind(path) === "directory" && this.files.real(path) === path;
    return isOwn ? new Folder(this.files, path, this.windows, this) : undefined;
  }

  /** Leaves out links, other repositories, dependencies and build output. */
  children(): Map<string, Folder> {
    const children = new Map<string, Folder>();
    for (const name of this.names) {
      const child = NOT_OURS.test(name) ? undefined : this.child(name);
      if (child && !child.has(".git")) children.set(name, child);
    }
    return children;
  }

  /** The shallowest file whose name matches. A folder that holds one of `manifests` is another project's. */
  find(pattern: RegExp, ...manifests: string[]): string | undefined {
    const queue: [string, Folder][] = [["", this]];
    for (const [prefix, folder] of queue) {
      const found = folder.names.find((name) => pattern.test(name));
      if (found) return prefix + found;
      if (queue.length > MAX_SEARCHED_FOLDERS) continue;
      for (const [name, child] of folder.children()) {
        if (!child.first(...manifests)) queue.push([`${prefix}${name}/`, child]);
      }
    }
    return undefined;
  }

  /** The way from here to the nearest such file, here or above. */
  nearest(path: string): string | undefined {
    const height = this.lineage.findIndex((folder) => folder.has(path));
    return height < 0 ? undefined : ("../".repeat(height) || "./") + path;
  }
}
