// Which of a machine's settings are secrets. In a place that exists to hold them, doubt counts as yes.
import { basename } from "../lib/paths.ts";
import { entriesOf, type Entry } from "./entries.ts";
import { secretsIn } from "./find.ts";
import { URL_CREDENTIALS } from "./formats.ts";
import { hasRandomPart, isPlaceholder, isStock } from "./looks.ts";
import { isPublicName, isSecretName } from "./names.ts";

export { entriesOf, isSecretName };

const MAX_VALUE_CHARS = 4096;
const FLAG = /^(true|false|yes|no|on|off|\d{1,3})$/i;
const PATH = /^[.~]{0,2}\/([\w.@ -]{1,60}\/){0,20}[a-z_.][\w.-]{0,60}$/;
/** A line of a key's or a token's own, with no name. */
const BARE = /^[\w+/=.-]{16,}$/;

/** No `file` means a variable of the environment. */
export interface KnownSecret {
  name: string;
  value: string;
  file?: string;
}

/** The passwords in its URLs, but for those that anyone would try first. */
function urlPasswords(value: string): string[] {
  return [...value.matchAll(URL_CREDENTIALS)].flatMap(([, user, password, host = ""]) => {
    if (!password || isPlaceholder(password)) return [];
    const isLocal = /^([^.]*|127\.0\.0\.1)$/.test(host);
    return isLocal && (password === user || isStock(password)) ? [] : password;
  });
}

function secretsWithin(value: string): string[] {
  return [...urlPasswords(value), ...secretsIn(value).map(({ start, end }) => value.slice(start, end))];
}

/** False only for what is plainly harmless. */
export function maybeSecret(name: string, value: string): boolean {
  if (value === "" || FLAG.test(value)) return false;
  const isHarmless = isPlaceholder(value) || (PATH.test(value) && !hasRandomPart(value));
  if (!isHarmless && (isSecretName(name) || /^key$/i.test(name))) return true;
  if (secretsWithin(value).length > 0) return true;
  if (isHarmless) return false;
  if (/^\w{2,20}:\/\//.test(value)) {
    return /[?&;](pass|pwd|password|secret|token|key|sig)=[^&$<]/i.test(value) ||
      hasRandomPart(value.replace(/^[^/]*\/\/[^/?]*/, ""));
  }
  return /(^|[; ])(pwd|password)=[^;$<]/i.test(value) ||
    (!isPublicName(name) && !/^pk_/.test(value) && hasRandomPart(value));
}

/** `maybeSecret`, where a value that is still as the `example` file has it is none, unless it looks real. */
export function secretTest(example: string): (entry: Pick<Entry, "name" | "value">) => boolean {
  const given = new Set(entriesOf(example).map(({ name, value }) => `${name}=${value}`));
  return ({ name, value }) =>
    maybeSecret(name, value) && (!given.has(`${name}=${value}`) || secretsIn(value).some(({ certain }) => certain));
}

/** The lines, from 1, that may hold a secret, whether as a setting or not. */
export function secretLines(text: string, example = ""): Set<number> {
  const [secret, read] = [new Set<number>(), new Set<number>()];
  const isSecret = secretTest(example);
  for (const entry of entriesOf(text)) {
    const lines = isSecret(entry) ? secret : read;
    for (let at = entry.line; at <= entry.lastLine; at++) lines.add(at);
  }
  text.split("\n").forEach((line, index) => {
    if (line.trim() === "") return;
    const isComment = /^\s*([#;[]|$)/.test(line);
    // What follows a harmless value may be a comment that holds another.
    const rest = read.has(index + 1) ? line.split(/[ \t]#/).slice(1).join(" ") : line;
    const isStray = !isComment && !read.has(index + 1) && /\w/.test(line) &&
      !/[:=]\s*[{[]?\s*$|^\s*(\w+ )+[\w./-]+\s*$/.test(line);
    if (isStray || secretsWithin(rest).length > 0 || hasRandomPart(rest.replace(/https?:\S+/g, ""))) {
      secret.add(index + 1);
    }
  });
  return secret;
}

/** A value that is also an ordinary word would be hidden all over the code. */
function isDistinct(value: string): boolean {
  if (value.length > MAX_VALUE_CHARS || isStock(value)) return false;
  if (/^\d+$/.test(value)) return value.length >= 10;
  return value.length >= (/^[a-z_ .-]+$|^[A-Z_]+$|^[A-Z][a-z]+$/.test(value) ? 16 : 6);
}

/** Of a URL or a connection string, only the secret part. Of a key, each line too. */
function knownIn(name: string, value: string, file?: string): KnownSecret[] {
  const isWhole = isSecretName(name) && !value.includes("://");
  const parts = isWhole ? [] : secretsWithin(value);
  const lines = value.split(/\r?\n|\\n/).filter((line) => line !== value && BARE.test(line));
  return [...new Set([...parts.length > 0 ? parts : [value], ...lines])].filter(isDistinct)
    .map((part) => ({ name, value: part, ...file ? { file } : {} }));
}

/** The environment is full of ids, so a random value needs a secret's name or shape. */
export function secretsOfVariables(entries: Iterable<[string, string]>): KnownSecret[] {
  return [...entries].flatMap(([name, value]) => {
    if (value.length < 6) return [];
    const isSecret = isSecretName(name)
      ? maybeSecret(name, value)
      : value[0] !== "/" && name !== "LS_COLORS" && /[@=]|^[\w.-]{24,}$|hooks/.test(value) &&
        secretsWithin(value).length > 0;
    return isSecret ? knownIn(name, value) : [];
  });
}

/** `text` is a credential file's. */
export function secretsOfFile(path: string, text: string, example = ""): KnownSecret[] {
  const entries = entriesOf(text);
  const named = entries.filter(secretTest(example));
  const taken = new Set(entries.map(({ line }) => line));
  const unnamed = text.split("\n").map((line) => line.trim()).flatMap((line, index) => {
    if (line.startsWith("#") || (taken.has(index + 1) && !/^[A-Za-z\d+/]{16,}=+$/.test(line))) return [];
    if (path.endsWith("pgpass")) return line.split(/(?<!\\):/).slice(4, 5);
    return BARE.test(line) && hasRandomPart(line) ? [line] : secretsWithin(line);
  });
  return [
    ...named.flatMap(({ name, value }) => knownIn(name, value, path)),
    ...unnamed.filter(isDistinct).map((value) => ({ name: basename(path), value, file: path })),
  ];
}
