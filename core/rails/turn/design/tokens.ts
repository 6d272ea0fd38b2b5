// What a source of tokens gives, and how a name and a value become tokens.
import { parseChannels } from "./colors.ts";
import { kebab } from "./syntax.ts";
import { colorsIn, type Kind, parseLength, type Value } from "./values.ts";

export type Token = Value & {
  name: string;
  /** The scale that it is a step of: `--text-sm` is one of `text`. */
  scale?: string;
  /** One component keeps it for itself, so its value is allowed, but it sets no rule. */
  isLocal?: boolean;
  /** Every multiple of it is allowed. */
  isUnit?: boolean;
  isTranslucent?: boolean;
  /** It comes with Tailwind, and the project did not write it. */
  isDefault?: boolean;
};

/** Why some tokens are unknown. Values of those kinds cannot be judged. */
export interface Gap {
  kinds: readonly Kind[];
  reason: string;
}

export interface Source {
  tokens: Token[];
  gaps?: Gap[];
  /** The custom properties that it defines, and those that it takes colours from. */
  variables?: { defined: string[]; colors: string[] };
  /** The root font size in pixels, where it sets one. */
  rem?: number;
}

const OTHER_LENGTH = /line-height|leading|letter|tracking|word-spac|indent|shadow|offset|width|radius|stroke/;
const FONT_SIZE = /(?:^|-)(?:font-?sizes?|text|fs|type|font|typography)(?:-|$)/;
const SPACING = /(?:^|-)(?:spac(?:e|es|ing|ings|er|ers)|gap|gutter|padding|margin)(?:-|$)|^grid-unit$/;
const STEP =
  /(?:-\d{1,9}){1,2}$|-(?:\d?x{0,4}-?(?:s|sm|small|l|lg|large)|m|md|medium|base|normal|default|body|heading|title|caption|h\d)$/;
const UNIT =
  /^(?:[a-z]{1,12}-)?(?:spac(?:e|ing)-(?:unit|factor)|base-spac(?:e|ing))$|^(?:spac(?:e|ing)(?:-base)?|grid-unit)$/;

/** `kind` is given where the source says what its lengths are for. Otherwise the name must. */
export function tokensOf(name: string, value: string, kind?: Kind): Token[] {
  const text = value.replace(/!(?:default|global|important)/g, "").trim();
  const words = kebab(name).replace(/[^\p{L}\d]+/gu, "-").replace(/^-/, "");
  const scale = STEP.test(words) ? words.replace(STEP, "") : undefined;
  const length = parseLength(text);
  if (!length) {
    const bare = parseChannels(text);
    const colors = bare ? [{ ...bare, text }] : colorsIn(text);
    return colors.filter(({ alpha }) => alpha > 0).map(({ text, channels, alpha }) => ({
      kind: "color",
      name,
      text,
      channels,
      isTranslucent: alpha < 1,
    }));
  }
  const named = OTHER_LENGTH.test(words)
    ? undefined
    : SPACING.test(words)
    ? "spacing"
    : FONT_SIZE.test(words)
    ? "fontSize"
    : undefined;
  const use = kind ?? named;
  return use && use !== "color" ? [{ kind: use, name, scale, text, length, isUnit: UNIT.test(words) }] : [];
}
