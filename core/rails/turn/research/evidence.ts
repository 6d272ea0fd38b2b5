// The numbers in a cited file, and whether one of them bears a figure out.
import { DATES, type Figure, plainSigns } from "./figures.ts";

/** Sorted. */
export type Values = Float64Array;

const IDS = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[\de]{0,63}[a-df])[\da-f]{7,64}\b/gi;
const NUMBER =
  /(?<![\p{L}\d.])((?<![\w%)])-)?(\d{1,40}(?:[,'’\u00a0\u2009\u202f]\d{1,40}){0,9}(?:\.\d{1,40})?|\.\d{1,40})(e[-+]?\d{1,3})?( ?%)?/giu;
const GROUPED = /^[1-9]\d{0,2}(?:\D\d{3})+(?:\.\d+)?$/;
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
  if (!/[^\d.]/.test(digits)) return [digits];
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

export function valuesIn(path: string, text: string): Values {
  const hasDecimalCommas = /\.[ct]sv$/i.test(path) && hasOtherSeparator(text);
  const commasSeparate = /\.(?:csv|jsonl?|ndjson)$/i.test(path) && !hasDecimalCommas;
  const cells = commasSeparate
    ? text.replace(/"[^"\n]{0,200}"|,/g, (part) => part === "," ? " " : part)
    : hasDecimalCommas
    ? text.replace(DOT_GROUP, "")
    : text;
  // JSON writes a line break with a letter, which would make a name of the number after it.
  const bare = [IDS, ...DATES].reduce((rest, pattern) => rest.replace(pattern, " "), cells.replace(/\\[nt]/g, " "));
  const values = rowCounts(path, text);
  for (const [, sign = "", digits = "", exponent = "", percent] of plainSigns(bare).matchAll(NUMBER)) {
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
