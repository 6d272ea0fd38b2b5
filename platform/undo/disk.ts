// What is at a path in the work tree now.
import { attempt } from "../../core/lib/attempt.ts";
import { join } from "../../core/lib/paths.ts";
import { lstat, withFile } from "../os/files.ts";

export function isReadable(file: string): boolean {
  return attempt(() => withFile(file, { read: true }, () => true)) ?? false;
}

/** Like git, it finds nothing behind a symlink. It remembers folders, so make a new one for each pass. */
export class Disk {
  private readonly folders = new Map<string, boolean>();

  constructor(private readonly root: string) {}

  info(path: string): Deno.FileInfo | undefined {
    const slash = path.lastIndexOf("/");
    return slash < 0 || this.isFolder(path.slice(0, slash)) ? lstat(join(this.root, path)) : undefined;
  }

  isFolder(path: string): boolean {
    if (!this.folders.has(path)) this.folders.set(path, this.info(path)?.isDirectory ?? false);
    return this.folders.get(path)!;
  }

  isLink(path: string): boolean {
    return !this.isFolder(path) && this.info(path)?.isSymlink === true;
  }

  isReadable(path: string): boolean {
    return isReadable(join(this.root, path));
  }
}
