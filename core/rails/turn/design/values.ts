// The colours and lengths that a CSS value spells out.
import { type Channels, type Color, parseColor } from "./colors.ts";

export const KINDS = ["color", "fontSize", "spacing"] as const;
export type Kind = typeof KINDS[number];

export interface Length {
  amount: number;
  unit: "px" | "rem";
}

export type Value =
  & { text: string }
  & ({ kind: "color"; channels: Channels } | { kind: "fontSize" | "spacing"; length: Length });

/** A property and its value, from a stylesheet, a style object or a class. `at` is where the value starts. */
export interface Declaration {
  property: string;
  value: string;
  at: number;
  /** The selector or at-rule of its block. */
  block?: string;
}

interface Term {
  text: string;
  at: number;
}

const MAX_DEPTH = 4;
const COLOR_PROPERTY =
  /(?:color|shadow)$|^(?:background|border|outline|text-decoration|column-rule)|^(?:fill|stroke|filter|bgcolor)$/;
const SPACING_PROPERTY =
  /^(?:padding|margin)(?:-(?:top|right|bottom|left|inline|block|horizontal|vertical|start|end|x|y)){0,2}$|^(?:grid-)?(?:row-|column-)?gap$/;
/** In any other function, such as `var()`, `url()` or `map-get()`, a word that looks like a colour need not be one. */
const HOLDS_COLORS = /^(?:[a-z-]{0,30}gradient|color-mix|light-dark|drop-shadow|rgba?|lighten|darken|mix|fade|)$/i;

/** The words and whole function calls of a value. */
function termsOf(value: string, start: number): Term[] {
  const terms: Term[] = [];
  let [from, depth] = [0, 0];
  for (const { 0: char, index } of `${value} `.matchAll(/[\s,/():!]/g)) {
    if (char === "(") depth++;
    else if (char === ")") depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      if (index > from) terms.push({ text: value.slice(from, index), at: start + from });
      from = index + 1;
    }
  }
  return terms;
}

export function colorsIn(value: string, start = 0, depth = 0): (Term & Color)[] {
  return termsOf(value, start).flatMap(({ text, at }) => {
    const color = parseColor(text);
    if (color) return [{ text, at, ...color }];
    const open = text.indexOf("(");
    if (open < 0 || depth === MAX_DEPTH || !HOLDS_COLORS.test(text.slice(0, open))) return [];
    return colorsIn(text.slice(open + 1, -1), at + open + 1, depth + 1);
  });
}

export function parseLength(text: string): Length | undefined {
  const [, amount, unit] = /^[+-]?(\d{1,6}(?:\.\d{1,20})?|\.\d{1,20})(px|rem)$/.exec(text.toLowerCase()) ?? [];
  return amount ? { amount: Number(amount), unit: unit as Length["unit"] } : undefined;
}

/** Black or white that only darkens or lightens what lies beneath. */
function isShade({ channels, alpha }: Color, property: string): boolean {
  const isBlackOrWhite = [0, 255].some((end) => channels.every((channel) => channel === end));
  return alpha === 0 || (isBlackOrWhite && (alpha < 1 || /shadow|filter/.test(property)));
}

/** What the contract has a say in. */
export function valuesOf({ property, value, at }: Declaration): (Value & { at: number })[] {
  if (/^[-$@]{2}|^[$@]/.test(property)) return [];
  if (COLOR_PROPERTY.test(property)) {
    return colorsIn(value, at).filter((color) => !isShade(color, property))
      .map(({ text, at, channels }) => ({ kind: "color", text, at, channels }));
  }
  const kind = /^font(?:-size)?$/.test(property) ? "fontSize" : SPACING_PROPERTY.test(property) ? "spacing" : undefined;
  if (!kind) return [];
  // In the `font` shorthand, the line height follows a slash.
  return termsOf(property === "font" ? value.split("/")[0]! : value, at).flatMap(({ text, at }) => {
    const length = parseLength(text);
    return length ? [{ kind, text, at, length }] : [];
  });
}
