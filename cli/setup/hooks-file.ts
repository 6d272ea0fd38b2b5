// Putting our entries into a host's file, and taking them out.
import { readText, realPath, remove } from "../../platform/os/files.ts";
import { readExactText, rewrite } from "../../platform/os/setup-files.ts";
import type { Machine } from "../../platform/os/system.ts";
import { backUp } from "./backup.ts";
import type { Host } from "./host.ts";
import type { Receipt } from "./receipt.ts";

/** Undefined text is a file that is not there. */
export interface Edit {
  before?: string;
  after?: string;
}

export function planWiring({ wiring, file, commands }: Host): Edit & { after: string } {
  const before = readExactText(file);
  return { before, after: wiring.add(before ?? "", commands) };
}

/** Returns the backup, if one was made. */
export function applyEdit({ provider, file }: Host, { before, after }: Edit, machine: Machine): string | undefined {
  if (before === after) return undefined;
  const backup = before === undefined ? undefined : backUp(file, provider.name, machine);
  if (after === undefined) remove(realPath(file));
  else rewrite(file, after);
  return backup;
}

export function noteWiring(receipt: Receipt, host: Host, { before }: Edit, backup: string | undefined): void {
  const { provider: { name }, wiring, file, commands } = host;
  if (before === undefined) receipt.files[file] = { host: name, created: true };
  else if (wiring.entries(before, commands).length === 0) receipt.files[file] = { host: name, original: backup };
  else receipt.files[file] ??= { host: name };
}

export function planUnwiring({ wiring, file, commands }: Host, receipt: Receipt): Edit {
  // A file that never held our entries is none of our business, even if it does not parse.
  if (!/runtime[\\/]+tlc/.test(readText(file) ?? "")) return {};
  const before = readExactText(file)!;
  const after = wiring.remove(before, commands);
  const { original: backup, created } = receipt.files[file] ?? {};
  const original = backup === undefined ? undefined : readExactText(backup);
  if (after === "") return { before };
  if (after === before || original === undefined && !created) return { before, after };
  // Only the original knows which empty containers were the user's. It is safe to use if nothing else has changed.
  const untouched = wiring.remove(wiring.add(original ?? "", commands), commands) === after;
  return { before, after: untouched ? original : after };
}
