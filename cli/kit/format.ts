import { isWithin } from "../../core/lib/paths.ts";
import { printable } from "../../core/lib/text.ts";
import type { Machine } from "../../platform/os/system.ts";
import type { Command } from "./command.ts";

/** Pads every column but the last. */
export function columns(rows: readonly (readonly string[])[], indent = "  "): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  return rows.map((row) => (indent + row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")).trimEnd());
}

export function shortPath(path: string, { home }: Machine): string {
  return printable(isWithin(home, path) ? `~${path.slice(home.length)}` : path);
}

export function helpFor(name: string, { summary, usage, details, flags = {} }: Command): string {
  const rows = Object.entries(flags).map(([flag, { help, value }]) => [`--${flag}${value ? ` <${value}>` : ""}`, help]);
  const synopsis = ["Usage: tlc", name, usage, rows.length > 0 && "[flags]"].filter(Boolean).join(" ");
  return [synopsis, summary, details, columns(rows).join("\n")].filter(Boolean).join("\n\n");
}
