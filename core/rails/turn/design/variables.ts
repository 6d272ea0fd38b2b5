// Tokens from custom properties, SCSS and Less variables, and the `@theme` of Tailwind 4.
import { tailwindDefaults } from "./tailwind-defaults.ts";
import { type Source, type Token, tokensOf } from "./tokens.ts";
import type { Declaration, Kind } from "./values.ts";

const NAMESPACES: [Kind, prefix: string][] = [["color", "--color-"], ["fontSize", "--text-"], [
  "spacing",
  "--spacing-",
]];
const GLOBAL_BLOCK = /:root|:host|^(?:html|body|\*|@theme)|theme|\.(?:dark|light)\b/;
/** What such a file defines is meant for the whole project, under whatever selector. */
const SHARED_FILE = /(?:theme|token|variable|vars|colou?r|palette|typography|spacing|global|settings)[^/]{0,40}$/i;
const PARTIAL = /(?:^|\/)(?:_[^/]{1,100}|main|index|app|styles?|base)\.(?:scss|less)$/;
const MAP_ENTRY = /(?<=[(,])\s*([\w-]{1,60})\s*:\s*([\d.]{1,20}(?:px|rem))/g;

function definedBy({ property, value }: Declaration): Token[] {
  if (!/^(?:--|[$@])/.test(property)) return [];
  const inMap = [...value.matchAll(MAP_ENTRY)].flatMap(([, key, length]) => tokensOf(`${property}.${key}`, length!));
  return [...tokensOf(property, value), ...inMap];
}

function remOf(declarations: readonly Declaration[]): number | undefined {
  const root = declarations.find(({ property, block = "" }) =>
    property === "font-size" && /^(?:html|:root)$/.test(block)
  );
  const [, amount, unit] = /^([\d.]{1,10})(px|%)$/.exec(root?.value.trim() ?? "") ?? [];
  return (unit === "%" ? Number(amount) * 0.16 : Number(amount)) || undefined;
}

export function readVariables(declarations: readonly Declaration[], path: string): Source {
  const isShared = SHARED_FILE.test(path);
  const tokens = declarations.flatMap((declaration) => {
    const { property, block } = declaration;
    const isGlobal = isShared ||
      (block === undefined ? !/^[$@]/.test(property) || PARTIAL.test(path) : GLOBAL_BLOCK.test(block));
    return definedBy(declaration).map((token) => ({ ...token, isLocal: !isGlobal }));
  });
  const colors = declarations.filter(({ property }) => /^(?:background|(?:background-|border-)?color)$/.test(property))
    .flatMap(({ value }) => /var\(\s*(--[\w-]+)\s*\)/.exec(value)?.[1] ?? []);
  const defined = declarations.map(({ property }) => property).filter((name) => name.startsWith("--"));
  return { tokens, variables: { defined, colors }, rem: remOf(declarations) };
}

export function isTheme({ property, block }: Declaration): boolean {
  return property === "@import" || block?.startsWith("@theme") === true;
}

/** Takes the theme of every file, because one may import Tailwind and another reset a part of it. */
export function themeDefaults(theme: readonly Declaration[]): Token[] {
  const defined = new Set(theme.map(({ property }) => property));
  if (theme.length === 0 || defined.has("--*")) return [];
  return NAMESPACES.filter(([kind, prefix]) =>
    !defined.has(`${prefix}*`) && !(kind === "spacing" && defined.has("--spacing"))
  )
    .flatMap(([kind, prefix]) => tailwindDefaults(kind, 4, prefix, defined));
}

/** Tailwind has a class for half a step of its unit, such as `p-1.5`. */
export function halfSteps(theme: readonly Declaration[]): Token[] {
  return theme.filter(({ property }) => property === "--spacing").flatMap(definedBy).flatMap((token) =>
    token.kind === "color" ? [] : [{
      ...token,
      name: "half of --spacing",
      text: `${token.length.amount / 2}${token.length.unit}`,
      length: { ...token.length, amount: token.length.amount / 2 },
      isDefault: true,
    }]
  );
}
