// Colours, whatever their notation.
import { oklab, rgb } from "culori/css";
import { attempt } from "../../../lib/attempt.ts";

/** In sRGB, from 0 to 255. */
export type Channels = [red: number, green: number, blue: number];

export interface Color {
  channels: Channels;
  alpha: number;
}

/** Writing a colour as `hsl()` with whole numbers moves a channel by up to this much. */
const ROUNDING = [0, -1, 1, -2, 2];
const MAX_LENGTH = 100;

export function parseColor(text: string): Color | undefined {
  // culori would take `bad` or `100` for hex digits.
  if (text.length > MAX_LENGTH || /^[\da-f]*$/i.test(text)) return undefined;
  const color = attempt(() => rgb(text.toLowerCase().replace(/\s+/g, " ").replace("( ", "(").replace(" )", ")")));
  if (!color) return undefined;
  const channels = [color.r, color.g, color.b].map((share = 0) => Math.round(Math.min(1, Math.max(0, share)) * 255));
  return { channels: channels as Channels, alpha: color.alpha ?? 1 };
}

/** Also reads the bare channels that a theme keeps for `hsl(var(--x))`, `rgb(var(--x))` or `oklch(var(--x))`. */
export function parseChannels(text: string): Color | undefined {
  const parts = text.split("/")[0]!.trim().split(/[\s,]+/);
  if (parts.length !== 3 || !parts.every((part) => /^[\d.]{1,20}(?:%|deg)?$/.test(part))) return undefined;
  const notation = parts[2]!.endsWith("%") ? "hsl" : /^0?\.\d/.test(parts[1]!) ? "oklch" : "rgb";
  return parseColor(`${notation}(${parts.join(" ")})`);
}

export function packed([red, green, blue]: Channels): number {
  return red * 1e6 + green * 1e3 + blue;
}

/** The packed form of each colour that counts as this one. */
export function* spellingsOf([red, green, blue]: Channels): Generator<number> {
  for (const r of ROUNDING) {
    for (const g of ROUNDING) for (const b of ROUNDING) yield packed([red + r, green + g, blue + b]);
  }
}

/** As the eye sees it. */
export function distance(...colors: [Channels, Channels]): number {
  const [from, to] = colors.map(([r, g, b]) => oklab({ mode: "rgb", r: r / 255, g: g / 255, b: b / 255 }));
  return Math.hypot(from!.l - to!.l, from!.a - to!.a, from!.b - to!.b);
}
