import { attempt } from "../../lib/attempt.ts";
import { isAbsolute, portable, relative, resolve } from "../../lib/paths.ts";
import type { Place, Site } from "./types.ts";

const NOT_A_FILE = /^(?:[a-z][\w+-]{1,20}:|[<[]|native$)/;
const VENDORED = /(?:^|\/)(?:node_modules|site-packages|dist-packages|vendor|\.venv|\.cargo|\.cache)\//;
const TOOLCHAIN = /\/(?:lib\/python[\d.]{0,8}|Python\d{0,4}\/Lib|rustc|\.rustup|pkg\/mod|deno\/(?:npm|remote))\//;

/** Reads `path:line` and `path:line:column`. */
export function siteOf(text: string): Site | undefined {
  const end = /:(\d{1,9})(?::\d{1,9})?$/.exec(text);
  return end?.index ? { file: text.slice(0, end.index), line: Number(end[1]) } : undefined;
}

function pathOf(file: string): string {
  if (!file.startsWith("file://")) return file;
  const path = file.slice("file://".length).split("?")[0]!;
  return attempt(() => decodeURIComponent(path)) ?? path;
}

/** The site with its path as seen from the root. Nothing for a URL or a runtime's built-in module. */
export function locate(site: Site | undefined, { root, cwd }: Place): Site | undefined {
  const path = site && pathOf(site.file);
  if (!path || NOT_A_FILE.test(path)) return undefined;
  const onWindows = portable(cwd)[1] === ":";
  const file = relative(portable(root), resolve(cwd, onWindows ? path.replaceAll("\\", "/") : path));
  return { file, line: site.line };
}

/** The first frame in the user's own code. One outside the root will do, since a symlink may hide that it is inside. */
export function ownSite(frames: readonly (Site | undefined)[], place: Place): Site | undefined {
  let outside: Site | undefined;
  for (const frame of frames) {
    const site = locate(frame, place);
    if (!site || VENDORED.test(site.file)) continue;
    if (!isAbsolute(site.file)) return site;
    if (!TOOLCHAIN.test(site.file)) outside ??= site;
  }
  return outside;
}
