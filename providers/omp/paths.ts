// What omp's tools accept in place of a plain path.
import { expandHome } from "../../core/lib/paths.ts";

const SELECTOR = /^(?:[L\d,+.-]+|raw|conflicts|img)$/i;

/** An address such as `https://`, `skill://` or `local://`, which names no file of the user's. */
export function isAddress(path: string): boolean {
  return /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(path);
}

/** Takes off the brackets, tag and quotes of `["a.txt#5BF9"]`. */
export function unwrap(header: string): string {
  const text = header.trim();
  const path = (text.startsWith("[") && text.endsWith("]") ? text.slice(1, -1).trim() : text).replace(
    /#[\da-f]{4}$/i,
    "",
  );
  return /^["']/.test(path) && path.length > 1 && path.endsWith(path[0]!) ? path.slice(1, -1) : path;
}

export function plainPath(path: string, home: string): string {
  const bare = path.replace(/^[@:](?=[/~]|\.\.?\/)/, "");
  return expandHome(/^file:\/\//i.test(bare) ? fromUrl(bare) : bare, home);
}

function fromUrl(url: string): string {
  try {
    return decodeURIComponent(new URL(url).pathname);
  } catch {
    return url.slice("file://".length);
  }
}

/** `a.txt:10-20:raw` reads `a.txt`. */
export function withoutSelector(path: string): string {
  const parts = path.split(":");
  while (parts.length > 1 && SELECTOR.test(parts.at(-1)!)) parts.pop();
  return parts.join(":");
}
