// Short names for what a file or a folder holds, to tell later whether it has changed.
import { attempt } from "../../core/lib/attempt.ts";
import { join } from "../../core/lib/paths.ts";
import { shortHash } from "../../core/lib/text.ts";
import { ABSENT } from "../../core/session/world.ts";
import { unlessMissing } from "./files.ts";

const MAX_READ_BYTES = 2 * 1024 * 1024;
const MAX_ENTRIES = 10_000;
/** These change when nobody has worked there. */
const UNWATCHED = /\/(node_modules|site-packages|__pycache__|\.DS_Store|\.git\/(objects|index|FETCH_HEAD))$/;

/** Git may store other line ends than the work tree has. */
export function digestOfText(text: string): string {
  return shortHash(text.replaceAll("\r\n", "\n"));
}

function digestOfEntries(top: string): string | undefined {
  const queue = [top];
  const stamps: string[] = [];
  for (const path of queue) {
    if (queue.length > MAX_ENTRIES) return undefined;
    const info = Deno.lstatSync(path);
    stamps.push(info.isDirectory ? path : `${path}:${info.size}:${info.mtime?.getTime()}`);
    for (const { name } of info.isDirectory ? Deno.readDirSync(path) : []) {
      if (!UNWATCHED.test(join(path, name))) queue.push(join(path, name));
    }
  }
  return shortHash(stamps.sort().join("\0"));
}

export function digestOf(path: string): string | undefined {
  return attempt(() => {
    const info = unlessMissing(() => Deno.lstatSync(path));
    if (!info) return ABSENT;
    const isSmallFile = info.isFile && info.size <= MAX_READ_BYTES;
    return isSmallFile ? digestOfText(new TextDecoder().decode(Deno.readFileSync(path))) : digestOfEntries(path);
  });
}
