// The two-column report that install, uninstall, status and doctor print.
import { printable } from "../../core/lib/text.ts";
import { paint, print } from "../../platform/os/terminal.ts";

type Remarks = readonly (string | undefined)[];

export interface Line {
  label: string;
  text: string;
  notes?: Remarks;
  warnings?: Remarks;
  problems?: Remarks;
}

/** Those that were given, safe to show. */
export function given(remarks: Remarks = []): string[] {
  return remarks.flatMap((remark) => remark ? [printable(remark)] : []);
}

/** Returns whether there was no problem among them. */
export function printLines(lines: readonly Line[]): boolean {
  const width = Math.max(...lines.map(({ label }) => label.length));
  for (const { label, text, notes, warnings, problems } of lines) {
    const remarks = [
      ...given(notes).map((note) => paint("dim", note)),
      ...given(warnings).map((warning) => `${paint("yellow", "warning:")} ${warning}`),
      ...given(problems).map((problem) => `${paint("red", "problem:")} ${problem}`),
    ];
    print(`  ${label.padEnd(width)}  ${printable(text)}`, ...remarks.map((remark) => " ".repeat(width + 4) + remark));
  }
  return lines.every(({ problems }) => given(problems).length === 0);
}
