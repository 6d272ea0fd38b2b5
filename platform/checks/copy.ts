// A scratch copy of a repository while it is being made: its limits, and writes that cannot lead back to the original.
import { attempt } from "../../core/lib/attempt.ts";
import { basename, dirname, isWithin, resolve } from "../../core/lib/paths.ts";
import { decodeExactly } from "../../core/lib/text.ts";
import type { Seen } from "../../core/undo/retention.ts";
import { lstat, makeDirectory, realPath, remove } from "../os/files.ts";

const MAX_FILES = 300_000;
const MAX_GIGABYTES = 4;
const MAX_REWRITTEN_BYTES = 8 * 1024 * 1024;
const PROGRAM = /\/\.?bin\/[^/]+$/;

/** Matches a folder's path where it is whole: not in `/old/app`, `/app-2` or `http://app`. */
function mentionsOf(folder: string): RegExp {
  const escaped = folder.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\w.@~)}\\]-]|:/)${escaped}(?![\\w@-]|\\.\\w)`, "g");
}

export class Copy {
  /** The copy of `original`. It has the same name, which some tools take for the project's. */
  readonly root: string;
  private readonly mentions: RegExp;
  private files = 0;
  private bytes = 0;

  /** `folder` also holds what the run needs beside the copy. */
  constructor(readonly original: string, readonly folder: string, readonly seen: Seen, readonly deadline: number) {
    this.root = `${folder}/tree/${basename(original)}`;
    this.mentions = mentionsOf(original);
    makeDirectory(this.root);
  }

  /** Throws once the copy is too large or too late. */
  count(bytes: number): void {
    if (++this.files > MAX_FILES) throw new Error(`the copy would hold more than ${MAX_FILES} files`);
    if ((this.bytes += bytes) > MAX_GIGABYTES * 1024 ** 3) throw new Error(`the copy would exceed ${MAX_GIGABYTES} GB`);
    if (Date.now() >= this.deadline) throw new Error("the copy could not be made in time");
  }

  /** The text, with the original's path replaced by the copy's. */
  repoint(text: string): string {
    return text.replace(this.mentions, () => this.root);
  }

  /** The copy's counterpart of a path that leads into the original, however it is spelled. */
  counterpart(path: string): string | undefined {
    const inside = isWithin(this.original, path) ? path : realPath(path);
    return isWithin(this.original, inside) ? this.root + inside.slice(this.original.length) : undefined;
  }

  /** Also for a path that reaches the original through a link. */
  repointPaths(text: string): string {
    const moved = (path: string): string => {
      const whole = resolve("/", path);
      return isWithin(this.original, whole) ? path : this.counterpart(whole) ?? path;
    };
    return this.repoint(text.replace(/(?<=^|[:='"])\/(?!\/)[^:'"\n]+/gm, moved));
  }

  /** Leaves a binary file as it is. */
  repointFile(path: string, repoint = (text: string): string => this.repoint(text)): void {
    const file = `${this.root}/${path}`;
    const info = lstat(file);
    if (!info?.isFile || info.size > MAX_REWRITTEN_BYTES) return;
    const text = decodeExactly(Deno.readFileSync(file));
    const changed = text === undefined || text.includes("\0") ? text : repoint(text);
    if (changed !== text) this.write(path, changed!);
  }

  /** Makes the folders above a path, and returns where it is in the copy. */
  prepare(path: string): string {
    const file = resolve(this.root, `./${path}`);
    if (!isWithin(this.root, realPath(dirname(file)))) throw new Error(`${path} lies outside the repository`);
    makeDirectory(dirname(file), 0o755);
    return file;
  }

  /** Replaces a link, and keeps a file's mode. */
  write(path: string, text: string): void {
    const file = this.prepare(path);
    const info = lstat(file);
    remove(file);
    Deno.writeTextFileSync(file, text, { createNew: true, mode: info?.isFile ? info.mode! & 0o777 : 0o644 });
  }

  /** Makes the link that the original has at `path`, so that nothing of the user's can be written through it. */
  link(path: string, target: string): void {
    const [file, folder] = [`${this.root}/${path}`, dirname(`${this.original}/${path}`)];
    const meant = resolve(folder, target);
    const real = realPath(meant);
    const inside = this.counterpart(meant);
    if (inside) {
      const staysInside = !target.startsWith("/") && resolve(dirname(file), target) === inside;
      return Deno.symlinkSync(staysInside ? target : inside, file);
    }
    const info = attempt(() => Deno.statSync(real));
    if (!info) return Deno.symlinkSync(`${this.folder}/missing`, file);
    // An interpreter finds its library from where it really is.
    const isShared = info.isDirectory ? (info.mode! & 0o222) === 0 : !info.isFile || PROGRAM.test(file);
    if (isShared) return Deno.symlinkSync(meant, file);
    if (info.isDirectory) throw new Error(`${path} is a link to a folder outside the repository`);
    this.count(info.size);
    Deno.copyFileSync(real, file);
    this.repointFile(path);
  }
}
