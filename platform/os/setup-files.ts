// File operations that commands need, kept apart from those that every hook loads.
import { dirname } from "../../core/lib/paths.ts";
import { decodeExactly, sha256 } from "../../core/lib/text.ts";
import { makeDirectory, readBytes, realPath, remove, rename, stagedName, unlessMissing } from "./files.ts";
import { IS_WINDOWS } from "./system.ts";

/** Text that encodes back to the same bytes, byte-order mark included. Undefined when the file is not there. */
export function readExactText(path: string): string | undefined {
  const bytes = readBytes(path);
  const text = bytes && decodeExactly(bytes);
  if (bytes && text === undefined) throw new Error("it is not saved as UTF-8");
  return text;
}

function statOf(path: string, stat = Deno.statSync): Deno.FileInfo | undefined {
  return unlessMissing(() => stat(path));
}

/** Replaces the content of a file that is not ours. Its links, mode and owner stay. */
export function rewrite(path: string, text: string): void {
  const target = realPath(path);
  const old = statOf(target);
  // A rename would part it from its other names.
  if ((old?.nlink ?? 1) > 1) return Deno.writeTextFileSync(target, text);
  const staged = stagedName(target);
  try {
    makeDirectory(dirname(target));
    Deno.writeTextFileSync(staged, text, { mode: 0o600, createNew: true });
    if (old && !IS_WINDOWS) {
      const fresh = Deno.statSync(staged);
      if (fresh.uid !== old.uid || fresh.gid !== old.gid) Deno.chownSync(staged, old.uid, old.gid);
      Deno.chmodSync(staged, old.mode! & 0o7777);
    }
    rename(staged, target);
  } catch (error) {
    if (exists(staged)) remove(staged);
    // A file mounted into a container, or one in a folder that is not ours, can be written but not replaced.
    if (error instanceof Deno.errors.PermissionDenied || error instanceof Deno.errors.Busy) {
      Deno.writeTextFileSync(target, text);
    } else throw error;
  }
}

/** True for a dangling link too. */
export function exists(path: string): boolean {
  return statOf(path, Deno.lstatSync) !== undefined;
}

export function sizeOf(path: string): number | undefined {
  return statOf(path)?.size;
}

export function isExecutable(path: string): boolean {
  const info = statOf(path);
  return info?.isFile === true && (IS_WINDOWS || (info.mode! & 0o100) !== 0);
}

export function linkTarget(path: string): string | undefined {
  return statOf(path, Deno.lstatSync)?.isSymlink ? Deno.readLinkSync(path) : undefined;
}

export function makeLink(target: string, path: string): void {
  const staged = `${path}.${Deno.pid}.tmp`;
  Deno.symlinkSync(target, staged);
  rename(staged, path);
}

export function copyFile(from: string, to: string, mode: number): void {
  Deno.copyFileSync(from, to);
  if (!IS_WINDOWS) Deno.chmodSync(to, mode);
}

export function removeIfEmpty(directory: string): void {
  if (statOf(directory, Deno.lstatSync)?.isDirectory && [...Deno.readDirSync(directory)].length === 0) {
    remove(directory);
  }
}

/** A fresh directory, in the temp directory unless `parent` is given. */
export function makeScratch(prefix: string, parent?: string): string {
  return realPath(Deno.makeTempDirSync({ dir: parent, prefix }));
}

/** A fresh directory that is gone afterwards. */
export async function withScratch<Value>(parent: string, use: (directory: string) => Promise<Value>): Promise<Value> {
  makeDirectory(parent);
  const directory = makeScratch("scratch-", parent);
  try {
    return await use(directory);
  } finally {
    remove(directory, { recursive: true });
  }
}

export function checksumOfFile(path: string): Promise<string> {
  return sha256(Deno.readFileSync(path));
}
