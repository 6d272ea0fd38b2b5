// The numbers in a cited file, and whether one of them bears a figure out.
import { DATES, type Figure, plainNumbers } from "./figures.ts";

/** Sorted. */
export type Values = Float64Array;

const IDS = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[\de]{0,63}[a-df])[\da-f]{7,64}\b/gi;
const NUMBER =
  /(?<![\p{L}\d.])((?<![\w%)])-)?(\d{1,40}(?:[,'’\u00a0\u2009\u202f]\d{1,40}){0,9}(?:\.\d{1,40})?|\.\d{1,40})(e[-+]?\d{1,3})?( ?%)?/giu;
const GROUPED = /^[1-9]\d{0,2}(?:\D\d{3})+(?:\.\d+)?$/;
/** A colour code, and a line break in JSON, end in a letter that would make a name of the number after it. */
// deno-lint-ignore no-control-regex
const ESCAPES = /\\[nt]|\x1b\[[\d;]{0,20}m/g;
/** A cell that a spreadsheet wrote as `(3.25)` or `3.25-`. */
const LEDGER_MINUS = /(?<=^|[,;\t"])(?:\((\d[\d.,]{0,30})\)|(\d[\d.]{0,30})-)(?=$|[,;\t"])/gm;
/** The dots in `1.234,5`. */
const DOT_GROUP = /(?<=\d)\.(?=\d{3}(?:\.\d{3}){0,5},\d)/g;
/** Covers the error of binary fractions, in steps. */
const SLACK = 1e-6;

/** Semicolons or tabs between the cells leave the comma free to be a decimal mark. */
function hasOtherSeparator(text: string): boolean {
  const start = text.slice(0, 4096).replace(/"[^"]*"/g, "");
  const lines = start.split(/[\r\n]+/).filter(Boolean);
  return lines.filter((line) => /[;\t]/.test(line)).length > lines.length / 2;
}

function spellings(digits: string, hasDecimalCommas: boolean): string[] {
  // Beside decimal commas, 12.345 may be a whole number.
  if (!/[^\d.]/.test(digits)) {
    return hasDecimalCommas && GROUPED.test(digits) ? [digits, digits.replace(".", "")] : [digits];
  }
  const decimal = /^\d+,\d+$/.test(digits) ? [digits.replace(",", ".")] : [];
  if (GROUPED.test(digits)) return [digits.replace(/[^\d.]/g, ""), ...hasDecimalCommas ? decimal : []];
  return hasDecimalCommas && decimal.length > 0 ? decimal : [...decimal, ...digits.split(/[^\d.]/)];
}

/** How many records a table has is in it too. */
function rowCounts(path: string, text: string): number[] {
  if (!/\.(?:jsonl|ndjson|[ct]sv)$/i.test(path)) return [];
  const rows = text.split(/[\r\n]+/).filter((line) => /[^\s,;]/.test(line)).length;
  return [/sv$/i.test(path) ? rows - 1 : rows];
}

function withoutSeparators(text: string): string {
  return text.replace(/"[^"\n]{0,200}"|,/g, (part) => part === "," ? " " : part);
}

export function valuesIn(path: string, text: string): Values {
  const isTable = /\.[ct]sv$/i.test(path);
  const hasOwnCommas = isTable && hasOtherSeparator(text);
  const hasDecimalCommas = hasOwnCommas && /\d,(?:\d\d?|\d{4,40})\b|\b0,\d|;\d{1,3},\d/.test(text);
  let cells = plainNumbers(text).replace(ESCAPES, " ");
  if (isTable) cells = cells.replace(LEDGER_MINUS, "-$1$2");
  if (hasDecimalCommas) cells = cells.replace(DOT_GROUP, "");
  else if ((isTable && !hasOwnCommas) || /\.(?:jsonl?|ndjson)$/i.test(path)) cells = withoutSeparators(cells);
  const bare = [IDS, ...DATES].reduce((rest, pattern) => rest.replace(pattern, " "), cells);
  const values = rowCounts(path, text);
  for (const [, sign = "", digits = "", exponent = "", percent] of bare.matchAll(NUMBER)) {
    for (const spelling of spellings(digits, hasDecimalCommas)) {
      const value = Number(sign + spelling + exponent);
      if (!Number.isNaN(value)) values.push(...percent ? [value, value / 100] : [value]);
    }
  }
  return Float64Array.from(values).sort();
}

function holdsBetween(values: Values, low: number, high: number): boolean {
  let [start, end] = [0, values.length];
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (values[middle]! < low) start = middle + 1;
    else end = middle;
  }
  return start < values.length && values[start]! <= high;
}

/** A value bears a figure out if it rounds to it. For a bound, it must lie on that side, within one step. */
export function bearsOut(values: Values, { readings, isMagnitude, bound }: Figure): boolean {
  return readings.some(({ value, step }) => {
    const [down, up] = bound === "above" ? [0, 1] : bound === "below" ? [1, 0] : [0.5, 0.5];
    const [low, high] = [value - (down + SLACK) * step, value + (up + SLACK) * step];
    return holdsBetween(values, low, high) || (isMagnitude && holdsBetween(values, -high, -low));
  });
}
