// Every path in core is absolute, with forward slashes. A Windows path reads `C:/work/app`, or on a
// network share `\\server\share/app`.
import { normalize } from "@std/path/posix/normalize";

const DRIVE = /^\/?([A-Za-z]):(?:[\\/]|$)/;
const SHARE = /^\\\\([^\\/]+)[\\/]([^\\/]+)[\\/]?/;

/** Turns `C:\work` and `/c:/work` into `C:/work`. A POSIX name may hold a backslash, so it is left alone. */
export function portable(path: string): string {
  const drive = path.includes(":") && DRIVE.exec(path);
  if (drive) return `${drive[1]!.toUpperCase()}:/${path.slice(drive[0].length).replaceAll("\\", "/")}`;
  if (!path.startsWith("\\\\")) return path;
  // `\\?\C:\work` and `\\?\UNC\server\share` are how Windows gives a real path.
  const plain = path.replace(/^\\\\[?.]\\(?:(?=[a-z]:)|UNC(\\))/i, "$1$1");
  if (plain !== path) return portable(plain);
  return path.replaceAll("\\", "/").replace(/^\/\/([^/]+)\/([^/]+)\/?/, "\\\\$1\\$2/");
}

export function isAbsolute(path: string): boolean {
  return path.startsWith("/") || path.startsWith("\\\\") || (path[1] === ":" && DRIVE.test(path));
}

function rootOf(path: string): string {
  if (path[1] === ":") return path.slice(0, 3);
  return path[0] === "\\" && SHARE.exec(path)?.[0] || "/";
}

export function isFilesystemRoot(path: string): boolean {
  return path === rootOf(path);
}

/** Joins without folding `..`, which only the filesystem can do correctly across a symlink. */
export function absolute(base: string, path: string): string {
  return isAbsolute(path) ? portable(path) : portable(join(base, path));
}

export function resolve(base: string, path: string): string {
  const whole = absolute(base, path);
  const closed = `${whole}/`;
  if (!closed.includes("//") && !closed.includes("/./") && !closed.includes("/../")) return whole;
  const root = rootOf(whole);
  const rest = normalize(`/${whole.slice(root.length)}`).slice(1);
  return root + (rest.endsWith("/") ? rest.slice(0, -1) : rest);
}

export function join(directory: string, name: string): string {
  return directory.endsWith("/") ? directory + name : `${directory}/${name}`;
}

export function dirname(path: string): string {
  const root = rootOf(path);
  const slash = path.lastIndexOf("/");
  return slash < root.length ? root : path.slice(0, slash);
}

export function basename(path: string): string {
  let end = path.length;
  while (end > 1 && path[end - 1] === "/") end--;
  return path.slice(path.lastIndexOf("/", end - 1) + 1, end);
}

/** True for the directory itself too. */
export function isWithin(directory: string, path: string): boolean {
  return path === directory || path.startsWith(join(directory, ""));
}

export function isBelow(directory: string, path: string): boolean {
  return path !== directory && isWithin(directory, path);
}

/** The path as seen from a directory above it; unchanged if it lies elsewhere. */
export function relative(directory: string, path: string): string {
  if (path === directory) return ".";
  return isWithin(directory, path) ? path.slice(join(directory, "").length) : path;
}

/** The path itself, then each parent up to the filesystem root. */
export function* ancestors(path: string): Generator<string> {
  for (let current = path;; current = dirname(current)) {
    yield current;
    if (isFilesystemRoot(current)) return;
  }
}

export function expandHome(path: string, home: string): string {
  return path === "~" || path.startsWith("~/") ? home + path.slice(1) : path;
}
