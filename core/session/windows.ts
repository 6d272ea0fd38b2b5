// Windows has several names for one place. Git Bash calls `C:\Users` `/c/Users`, and the user's temp folder `/tmp`.
import { portable } from "../lib/paths.ts";
import type { World } from "./world.ts";

/** As Git Bash, Cygwin and WSL mount it, or as the machine shares it with itself. */
const MOUNTED_DRIVE = /^\/(?:(?:cygdrive\/|mnt\/)?([a-z])|\/(?:localhost|127\.0\.0\.1)\/([a-z])\$)(?:\/|$)/i;
/** The shell makes these up, and no drive has them. */
const DEVICES = /^\/(dev|proc)(\/|$)/;

/** A relative path stays relative. Any other that names no drive is taken to be on `drive`. */
function nativePath(text: string, drive: string, temp: string): string {
  const path = text.replaceAll("\\", "/");
  if (path[0] !== "/" || DEVICES.test(text)) return portable(path);
  const mounted = MOUNTED_DRIVE.exec(path);
  if (mounted && text[1] !== ":" && (text[0] === "/" || mounted[2])) {
    return `${(mounted[1] ?? mounted[2]!).toUpperCase()}:/${path.slice(mounted[0].length)}`;
  }
  if (/^\/tmp(\/|$)/.test(text)) return temp + path.slice("/tmp".length);
  if (/^\/\/[^/]+\/[^/]/.test(path)) return portable(path.replaceAll("/", "\\"));
  return path[2] === ":" ? portable(path) : drive + path;
}

/** The same machine, which now also answers to its shells' spellings. `temp` is the user's temp folder. */
export function onWindows(world: World, temp: string): World {
  const { files, git, places } = world;
  const drive = [...places.projects, places.home].find((path) => path[1] === ":")?.slice(0, 2) ?? "C:";
  const native = (path: string): string => nativePath(path, drive, temp);
  const real = (path: string): string => DEVICES.test(path) ? path : files.real(native(path));
  let scratch: string[] | undefined;
  return {
    ...world,
    native,
    files: {
      ...files,
      real,
      kind: (path) => DEVICES.test(path) ? "other" : files.kind(native(path)),
      list: (path) => DEVICES.test(path) ? [] : files.list(native(path)),
      head: (path) => files.head(native(path)),
    },
    git: {
      ...git,
      unsaved: (directory, pathspecs, search) =>
        git.unsaved(directory, pathspecs.map((spec) => spec[0] === "/" ? native(spec) : spec), search),
    },
    places: Object.create(places, {
      // To PowerShell and to the hosts' own tools, `/tmp` is a folder on the drive.
      scratch: { get: () => scratch ??= [temp, `${drive}/tmp`, ...places.scratch].map(real) },
    }),
  };
}
