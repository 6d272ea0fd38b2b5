// Tokens from JSON: the W3C design tokens format, Style Dictionary, or plain nested values.
import { parse } from "@std/jsonc";
import { asText, isObject } from "../../../lib/json.ts";
import { messageOf } from "../../../lib/text.ts";
import { excerpt } from "../../../secrets/excerpt.ts";
import { type Source, type Token, tokensOf } from "./tokens.ts";
import { type Kind, KINDS } from "./values.ts";

const MAX_DEPTH = 20;
const TYPES = new Map<string, Kind>([["fontSize", "fontSize"], ["fontSizes", "fontSize"], ["spacing", "spacing"]]);
const NOT_LENGTH = /weight|opacity|index|duration|ratio|^number$/i;

/** A colour of the W3C format, in CSS. */
function notationOf(space: string, [first, second, third]: unknown[]): string {
  if (space === "hsl" || space === "hwb") return `${space}(${first} ${second}% ${third}%)`;
  return `${/^(?:ok)?l(?:ab|ch)$/.test(space) ? `${space}(` : `color(${space} `}${first} ${second} ${third})`;
}

function tokensIn(node: unknown, keys: string[], inherited: string): Token[] {
  if (keys.length > MAX_DEPTH) return [];
  const name = keys.join(".");
  if (typeof node === "string" || typeof node === "number") {
    const isBare = /^[\d.]{1,20}$/.test(`${node}`);
    if (isBare && (NOT_LENGTH.test(name) || NOT_LENGTH.test(inherited))) return [];
    // Style Dictionary takes a bare number under `size` for rem, and design tools write pixels.
    const unit = !isBare ? "" : keys[0] === "size" && Number(node) < 8 ? "rem" : "px";
    return tokensOf(name, `${node}${unit}`, TYPES.get(inherited));
  }
  if (Array.isArray(node)) return node.flatMap((item, index) => tokensIn(item, [...keys, `${index}`], inherited));
  if (!isObject(node)) return [];
  const type = asText(node.$type) ?? asText(node.type) ?? inherited;
  const value = node.$value ?? node.value;
  if (Array.isArray(node.components) && typeof node.colorSpace === "string") {
    return tokensOf(name, `${asText(node.hex) ?? ""} ${notationOf(node.colorSpace, node.components)}`);
  }
  if (typeof node.unit === "string" && "value" in node && !isObject(value)) {
    const dimension = `${value}`.trim() + node.unit.trim();
    if (!/^-?[\d.]+(?:[a-z]*|%)$/i.test(dimension)) {
      throw new Error(`${name} is "${dimension}", which is not a dimension`);
    }
    return tokensOf(name, dimension, TYPES.get(type));
  }
  if (value !== undefined && !isObject(value)) return tokensIn(value, keys, type);
  return Object.entries(node).filter(([key]) => !/^(?:\$(?!value$|root$).*|description|comment)$/.test(key))
    .flatMap(([key, child]) => tokensIn(child, child === value ? keys : [...keys, key.slice(0, 100)], type));
}

export function readTokensFile(text: string): Source {
  if (text.trim() === "") return { tokens: [] };
  try {
    // The file is there to be the design, so its sizes are a scale whatever their names.
    return { tokens: tokensIn(parse(text), [], "").map((token) => ({ ...token, scale: token.kind })) };
  } catch (error) {
    const cause = excerpt(messageOf(error), 120);
    const reason = error instanceof SyntaxError ? `it is not valid JSON (${cause})` : cause;
    return { tokens: [], gaps: [{ kinds: KINDS, reason }] };
  }
}
