// deno-lint-ignore-file no-control-regex
const TO_LINE_START = /\x1b\[[01]?G/g;
const ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P_^][^\x07\x1b\n]*\x07?|[ -/]*[0-~])/g;
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

const LONGEST_LINE = 2000;
/** How much is read at each end of a long output. Reading takes many times its size in memory. */
export const KEPT_CHARS = 260 * 1024;
const KEPT_LINES = 16_000;

function bounded(output: string): string {
  const head = output.slice(0, KEPT_CHARS).split("\n", KEPT_LINES).join("\n");
  const tail = output.slice(-KEPT_CHARS).split("\n").slice(-KEPT_LINES).join("\n");
  const omitted = output.length - head.length - tail.length;
  return omitted > 0 ? `${head}\n[${omitted} characters left out]\n${tail}` : output;
}

/** The text without terminal escapes. Of a line that was drawn several times, the last drawing is kept. */
export function plainOutput(output: string): string {
  return output.replace(TO_LINE_START, "\r").replace(ESCAPE, "").replace(CONTROL, "").split("\n")
    .map((line) => line.includes("\r") ? line.split("\r").findLast(Boolean) ?? "" : line)
    .join("\n");
}

/** Lines fit for matching: plain, bounded, and free of the separators at which `.` would stop. */
export function linesOf(output: string): string[] {
  return plainOutput(bounded(output)).replace(/[\u2028\u2029]/g, " ").split("\n")
    .map((line) => line.slice(0, LONGEST_LINE).toWellFormed().trimEnd());
}
