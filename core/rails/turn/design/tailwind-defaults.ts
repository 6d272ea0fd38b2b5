// What a Tailwind theme holds before a project changes it.
import { colors as version3 } from "@unocss/preset-mini/colors";
import version4 from "tailwindcss/colors";
import { isObject } from "../../../lib/json.ts";
import { type Token, tokensOf } from "./tokens.ts";
import type { Kind } from "./values.ts";

const FONT_SIZES = { xs: 0.75, sm: 0.875, base: 1, lg: 1.125, xl: 1.25 };
const HEADING_SIZES = [1.5, 1.875, 2.25, 3, 3.75, 4.5, 6, 8];
/** Version 3's palette comes from a package that has it without the build tools, under more names than Tailwind's. */
const HUES = Object.keys(version4).filter((hue) => hue in version3);

function entriesOf(kind: Kind, version: 3 | 4): [key: string, value: string][] {
  if (kind === "spacing") return [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4].map((step) => [`${step}`, `${step / 4}rem`]);
  if (kind === "fontSize") {
    const headings = HEADING_SIZES.map((size, index) => [`${index + 2}xl`, size] as const);
    return [...Object.entries(FONT_SIZES), ...headings].map(([key, size]) => [key, `${size}rem`]);
  }
  const palette = version === 4 ? version4 : Object.fromEntries(HUES.map((hue) => [hue, version3[hue]]));
  return Object.entries(palette).flatMap(([hue, shades]): [string, string][] =>
    isObject(shades)
      ? Object.entries(shades).filter(([shade]) => Number(shade) >= 50).map((
        [shade, color],
      ) => [`${hue}-${shade}`, `${color}`])
      : [[hue, `${shades}`]]
  );
}

/** Each is named by `prefix` and its key, such as `red-500`. Those that the project defines again are left out. */
export function tailwindDefaults(kind: Kind, version: 3 | 4, prefix: string, defined: ReadonlySet<string>): Token[] {
  return entriesOf(kind, version).filter(([key]) => !defined.has(prefix + key))
    .flatMap(([key, value]) =>
      tokensOf(prefix + key, value, kind).map((token) => ({ ...token, scale: prefix, isDefault: true }))
    );
}
