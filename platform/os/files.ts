import { attempt } from "../../core/lib/attempt.ts";
import { basename, dirname, isFilesystemRoot, join, portable, resolve } from "../../core/lib/paths.ts";
import { decodeText } from "../../core/lib/text.ts";
import type { FileKind, Files } from "../../core/session/world.ts";

const HEAD_BYTES = 64 * 1024;
const MAX_LINK_HOPS = 8;

export function kindOf(path: string): FileKind | undefined {
  const info = attempt(() => Deno.statSync(path));
  return info && (info.isFile ? "file" : info.isDirectory ? "directory" : "other");
}

/** Of the link itself, if it is one. Undefined on any fault. */
export function lstat(path: string): Deno.FileInfo | undefined {
  return attempt(() => Deno.lstatSync(path));
}

export function modifiedAt(path: string): number | undefined {
  return attempt(() => Deno.statSync(path).mtime?.getTime());
}

/** Changes whenever the file is written or replaced. */
export function stampOf(path: string): string {
  const info = attempt(() => Deno.statSync(path));
  return info ? `${info.size}:${info.mtime?.getTime()}:${info.ctime?.getTime()}:${info.ino}` : "";
}

/** Undefined when nothing is there. */
export function isLink(path: string): boolean | undefined {
  return lstat(path)?.isSymlink;
}

/** Resolves symlinks as far as the path exists, and follows one whose target is yet to be made. */
export function realPath(path: string, hops = 0): string {
  const missing: string[] = [];
  // To `dirname`, a doubled or final slash ends an empty name.
  for (let current = path.replace(/(?<=[^/:])\/+(?=\/|$)/g, "");; current = dirname(current)) {
    const real = attempt(() => Deno.realPathSync(current));
    if (real === undefined && !isFilesystemRoot(current)) {
      missing.push(basename(current));
      continue;
    }
    const base = portable(real ?? current);
    const first = missing.pop();
    if (first === undefined) return base;
    const link = hops < MAX_LINK_HOPS ? attempt(() => Deno.readLinkSync(resolve(base, `./${first}`))) : undefined;
    const whole = resolve(base, [link ?? `./${first}`, ...missing.reverse()].join("/"));
    return link === undefined ? whole : realPath(whole, hops + 1);
  }
}

/** A `realPath` that remembers folders, for many paths under a few that are not there: each miss costs an exception. */
export function realPathFinder(): (path: string) => string {
  const found = new Map<string, { real: string; exists: boolean }>();
  const find = (path: string): { real: string; exists: boolean } => {
    if (isFilesystemRoot(path)) return { real: path, exists: true };
    if (!found.has(path)) {
      const parent = find(dirname(path));
      const info = parent.exists ? lstat(path) : undefined;
      // Outside Linux, a name may be spelled otherwise on disk.
      const isAlias = info && (info.isSymlink || Deno.build.os !== "linux");
      found.set(path, {
        exists: info !== undefined,
        real: isAlias ? realPath(path) : join(parent.real, basename(path)),
      });
    }
    return found.get(path)!;
  };
  return (path) => find(path).real;
}

/** For a file system that ignores case. The folder must be a real path. */
function spelledOnDisk(path: string): string {
  const link = isLink(path);
  if (!link) return link === undefined ? path : realPath(path);
  const [names, name] = [listNames(dirname(path)), basename(path)];
  const listed = names.includes(name) ? name : names.find((other) => other.toLowerCase() === name.toLowerCase());
  return join(dirname(path), listed ?? name);
}

export function listNames(directory: string): string[] {
  return attempt(() => Array.from(Deno.readDirSync(directory), (entry) => entry.name)) ?? [];
}

export function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

/** Undefined when the file is not there. Any other fault throws. */
export function unlessMissing<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Undefined when the file is not there. */
export function readBytes(path: string): Uint8Array | undefined {
  return unlessMissing(() => {
    // A pipe or a device would block for ever.
    if (!Deno.statSync(path).isFile) throw new Error("it is not a regular file");
    return Deno.readFileSync(path);
  });
}

export function readText(path: string): string | undefined {
  const bytes = readBytes(path);
  return bytes && decodeText(bytes);
}

/** Source has no `using`: the minifier inlines a binding that is read once, and the file is then never closed. */
export function withFile<Value>(path: string, options: Deno.OpenOptions, use: (file: Deno.FsFile) => Value): Value {
  const file = Deno.openSync(path, options);
  try {
    return use(file);
  } finally {
    file.close();
  }
}

export function readHead(path: string): string | undefined {
  if (kindOf(path) !== "file") return undefined;
  const buffer = new Uint8Array(HEAD_BYTES);
  return attempt(() =>
    withFile(path, { read: true }, (file) => decodeText(buffer.subarray(0, file.readSync(buffer) ?? 0)))
  );
}

export function writeAll(file: { writeSync(bytes: Uint8Array): number }, text: string): void {
  if (text === "") return;
  let bytes = new TextEncoder().encode(text);
  while (bytes.length > 0) bytes = bytes.subarray(file.writeSync(bytes));
}

export function makeDirectory(path: string, mode = 0o700): void {
  Deno.mkdirSync(path, { recursive: true, mode });
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Windows refuses to replace a file while a reader or a virus scanner has it open. This waits about two seconds. */
export function retryWhileHeld<Value>(action: () => Value, wait = sleep): Value {
  for (let delay = 2;; delay *= 2) {
    try {
      return action();
    } catch (error) {
      if (delay > 1024 || !(error instanceof Deno.errors.PermissionDenied || error instanceof Deno.errors.Busy)) {
        throw error;
      }
      wait(delay);
    }
  }
}

export function rename(from: string, to: string): void {
  if (Deno.build.os === "windows") retryWhileHeld(() => Deno.renameSync(from, to));
  else Deno.renameSync(from, to);
}

/** A name beside `path` that nobody can have taken beforehand. Open it with `createNew`, which follows no link. */
export function stagedName(path: string): string {
  return `${path}.${Math.floor(Math.random() * 1e9)}.tmp`;
}

/** Readers see the old content or the new, never a part. */
export function writeAtomic(path: string, content: string | Uint8Array, mode = 0o600): void {
  const staged = stagedName(path);
  try {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(staged, bytes, { mode, createNew: true });
    rename(staged, path);
  } catch (error) {
    attempt(() => Deno.removeSync(staged));
    throw error;
  }
}

/** Keeps a time as an empty file's date, which needs no lock and no rename. `modifiedAt` reads it. */
export function stamp(path: string, time: number): void {
  const date = new Date(time);
  try {
    Deno.utimeSync(path, date, date);
  } catch {
    makeDirectory(dirname(path));
    withFile(path, { create: true, write: true, mode: 0o600 }, (file) => file.utimeSync(date, date));
  }
}

/** False when it was not there, so of two racing callers exactly one gets true. */
export function remove(path: string, options: { recursive?: boolean } = {}): boolean {
  try {
    Deno.removeSync(path, options);
    return true;
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  }
}

export const files: Files = {
  kind: kindOf,
  real: (path) => realPath(path),
  list: listNames,
  head: readHead,
  spelled: Deno.build.os === "linux" ? undefined : spelledOnDisk,
};
