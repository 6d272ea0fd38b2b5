import { isWithin } from "../../core/lib/paths.ts";
import { printable } from "../../core/lib/text.ts";
import type { Machine } from "../../platform/os/system.ts";

export function shortPath(path: string, { home }: Machine): string {
  return printable(isWithin(home, path) ? `~${path.slice(home.length)}` : path);
}
