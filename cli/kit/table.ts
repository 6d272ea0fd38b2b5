// Apart from format.ts, because loading Unicode's tables would slow the commands that print none.
import stringWidth from "string-width";
import type { Command } from "./command.ts";

/** Pads every column but the last, by the cells that a terminal gives its text. */
export function columns(rows: readonly (readonly string[])[], indent = "  "): string[] {
  const widest = (column: number): number => Math.max(...rows.map((row) => stringWidth(row[column] ?? "")));
  const widths = rows[0]?.map((_, column) => widest(column)) ?? [];
  const padded = (cell: string, column: number): string =>
    cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(cell)));
  return rows.map((row) => (indent + row.map(padded).join("  ")).trimEnd());
}

export function helpFor(name: string, { summary, usage, details, flags = {} }: Command): string {
  const rows = Object.entries(flags).map((
    [flag, { help, value, takesSeveral }],
  ) => [`--${flag}${value ? ` <${value}>` : ""}${takesSeveral ? "…" : ""}`, help]);
  const synopsis = ["Usage: tlc", name, usage, rows.length > 0 && "[flags]"].filter(Boolean).join(" ");
  return [synopsis, summary, details, columns(rows).join("\n")].filter(Boolean).join("\n\n");
}
