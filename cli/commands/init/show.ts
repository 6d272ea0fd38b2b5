import { commandText } from "../../../core/config/gates.ts";
import { printable } from "../../../core/lib/text.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { paint, print } from "../../../platform/os/terminal.ts";
import { shortPath } from "../../kit/format.ts";
import { columns } from "../../kit/table.ts";
import type { Plan } from "./plan.ts";

export function showGates({ gates, notes, warnings }: Plan): void {
  const rows = gates.map(({ name, command, source }) => [name, commandText(command), `from ${source}`].map(printable));
  const paragraphs = [
    rows.length > 0 ? ["Gates:", ...columns(rows)] : [],
    [...notes.map(printable), ...warnings.map((warning) => `${paint("yellow", "Warning:")} ${printable(warning)}`)],
  ];
  for (const lines of paragraphs) if (lines.length > 0) print(...lines, "");
}

export function showPlan(plan: Plan, machine: Machine): void {
  showGates(plan);
  print(
    `${shortPath(plan.file, machine)}:`,
    ...plan.text.trimEnd().split(/\r?\n/).map((line) => `  ${printable(line)}`),
    "",
  );
}
