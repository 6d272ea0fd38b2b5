// Masks every text in a host's result, and keeps its shape.
import { isObject, type JsonObject } from "../../lib/json.ts";

/** A key can label only a value as short as this. */
const MAX_LABELLED_CHARS = 500;

/** A picture or a document in base64, which a mask would only corrupt. */
function isMedia(key: string, holder: JsonObject): boolean {
  return key === "base64" || (key === "data" && ("mimeType" in holder || "media_type" in holder));
}

function mapTexts(value: unknown, change: (text: string, key?: string) => string, key?: string): unknown {
  if (typeof value === "string") return change(value, key);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, isMedia(name, value) ? item : mapTexts(item, change, name)]),
  );
}

/** What stands before a value in JSON, since `{ "password": "…" }` is a secret by its key alone. */
function labelOf(text: string, key?: string): string {
  return key === undefined || text.length > MAX_LABELLED_CHARS || /["\n]/.test(text) ? "" : `"${key}": "`;
}

/** All of it as one text, so that a result without a secret is scanned once. */
export function flatten(body: unknown): string {
  const texts: string[] = [];
  mapTexts(body, (text, key) => {
    const label = labelOf(text, key);
    if (text !== "") texts.push(label ? `${label}${text}"` : text);
    return text;
  });
  return texts.join("\n");
}

export function maskBody(body: unknown, mask: (text: string) => string): unknown {
  return mapTexts(body, (text, key) => {
    if (text === "") return text;
    const label = labelOf(text, key);
    if (!label) return mask(text);
    const masked = mask(`${label}${text}"`);
    return masked.startsWith(label) && masked.endsWith('"') ? masked.slice(label.length, -1) : mask(text);
  });
}
