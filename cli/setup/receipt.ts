// What installs have changed outside the machine home, so that uninstall can undo it whatever the variables say then.
import { asObject, asText, parseObject } from "../../core/lib/json.ts";
import { readText, writeAtomic } from "../../platform/os/files.ts";
import type { Machine } from "../../platform/os/system.ts";
import { backUp } from "./backup.ts";
import { layoutOf } from "./layout.ts";
import { asOrigin, type Origin } from "./origin.ts";

export interface Receipt {
  /** Wired files by path. `original` is the backup from before our entries; `created` says that there was no file. */
  files: Record<string, { host: string; original?: string; created?: boolean }>;
  /** Our `tlc` commands by path. `displaced` is where someone else's was moved to. */
  commands: Record<string, { displaced?: string }>;
  origin?: Origin;
  /** The build that `tlc update --rollback` goes back to. */
  previous?: string;
}

function mapValues<Value>(table: unknown, read: (fields: Record<string, unknown>) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(asObject(table)).map(([path, fields]) => [path, read(asObject(fields))]));
}

/** Without one, our entries are still found by their text. */
export function readReceipt(machine: Machine): Receipt {
  const stored = parseObject(readText(layoutOf(machine).receipt) ?? "");
  return {
    files: mapValues(stored?.files, ({ host, original, created }) => ({
      host: String(host),
      original: asText(original),
      created: created === true || undefined,
    })),
    commands: mapValues(stored?.commands, ({ displaced }) => ({ displaced: asText(displaced) })),
    origin: asOrigin(stored?.origin),
    previous: asText(stored?.previous),
  };
}

export function saveReceipt(machine: Machine, receipt: Receipt): void {
  const path = layoutOf(machine).receipt;
  const [old, text] = [readText(path), JSON.stringify({ version: 1, ...receipt }, null, 2)];
  if (old === text) return;
  if (old !== undefined && !parseObject(old)) backUp(path, "damaged", machine);
  writeAtomic(path, text);
}
