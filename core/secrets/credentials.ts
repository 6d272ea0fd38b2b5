// Credentials that look real. Redaction may mask too much, but a refusal may not, so this is far stricter.
import { ASSIGNED_SECRET, AWS_KEY_ID, PRIVATE_KEY_HEADER, TOKEN_FORMATS } from "./formats.ts";

export interface Credential {
  /** What it is, without any of it. */
  what: string;
  value: string;
}

const TOKENS = TOKEN_FORMATS.filter(({ onlyRedacted }) => !onlyRedacted)
  .map(({ prefix, body }) => new RegExp(`(?<![\\w-])(?:${prefix})(?=${body})([\\w-]{20,400})`, "g"));
const LINE_BREAK = String.raw`(?:[\s"'+,]|\\[nr]){1,80}`;
const PRIVATE_KEY = new RegExp(
  `${PRIVATE_KEY_HEADER}${LINE_BREAK}([A-Za-z0-9+/]{60,400})(?:${LINE_BREAK}([A-Za-z0-9+/]{1,400}))?`,
  "g",
);
const URL_PASSWORD = /:\/\/([^\s/:@"']{0,128}):([^\s/@"'`]{6,256})@([\w.-]{1,253})/g;

const PLACEHOLDER =
  /example|sample|dummy|fake|test|mock|your|placeholder|change[_-]?(me|this)|replace|redacted|xxxx|123456|abcdef|deadbeef|000000|\.\.\./i;
/** Names whose values are published on purpose, or are no credential. */
const HARMLESS_NAME =
  /public|publishable|anon|page|next|sync|continuation|csrf|verification|hash|example|dummy|fake|mock|test/i;
/** Publishable keys, digests, account addresses, UUIDs and paths. */
const HARMLESS_VALUE = /^(pk[_-]|phc_|pub|AIza|sha\d|0x[\da-f]{40}$|[\da-f]{8}-[\da-f]{4}-|\/[a-z]{2,12}\/)/i;
const LOCAL_HOST =
  /^[^.]*$|^(127|0)\.|(^|\.)(localhost|local|test|invalid|example|docker\.internal)$|(^|\.)(host|domain)\./;

/** Words, even in camel case, seldom turn to a capital or to and from digits. Random text does so all the time. */
function looksRandom(value: string): boolean {
  const turns = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  const inWords = value.match(/[A-Z]?[a-z]{3,}/g)?.join("").length ?? 0;
  return turns >= value.length / 6 && inWords < value.length * 0.7 && new Set(value).size >= 10 &&
    !PLACEHOLDER.test(value);
}

function isRealPassword(user: string, password: string, host: string): boolean {
  return password !== user && /\d|[a-z][A-Z]/.test(password) && !LOCAL_HOST.test(host) &&
    !/[${<[*\uFDD0-\uFDD6]|%[s(]|^%\w+%$|p[a4@]ss|s[e3]cr[e3]t|token|hunter2/i.test(password) &&
    !PLACEHOLDER.test(`${password} ${host}`);
}

/** Real ones are in base 32, and stand alone. */
function isRealKeyId(body: string, next = ""): boolean {
  return !/[0189]/.test(body) && !/\w/.test(next) && new Set(body).size > 7 && !PLACEHOLDER.test(body);
}

function nameBefore(text: string, index: number): string {
  return text.slice(Math.max(0, index - 40), index).split(/[^\w-]/).at(-1)!;
}

export function credentialsIn(text: string): Credential[] {
  const found = (what: string, pattern: RegExp, isReal: (match: RegExpExecArray) => unknown): Credential[] =>
    [...text.matchAll(pattern)].filter(isReal).map((match) => ({ what, value: match.slice(1).join("\n") }));
  // Firebase's browser keys are meant to ship with the app.
  const isFirebase = /firebase|mobilesdk_app_id|GOOGLE_APP_ID/i.test(text);
  return [
    ...found("a private key", PRIVATE_KEY, ([, body = ""]) => new Set(body).size > 12 && !PLACEHOLDER.test(body)),
    ...TOKENS.flatMap((token) =>
      found("an access token", token, ([all, body = ""]) => looksRandom(body) && !(isFirebase && all[0] === "A"))
    ),
    ...found(
      "an access key",
      AWS_KEY_ID,
      ({ 0: all, 1: body = "", index }) => isRealKeyId(body, text[index + all.length]),
    ),
    ...found(
      "a password in a URL",
      URL_PASSWORD,
      ([, user, password, host]) => isRealPassword(user!, password!, host!),
    ),
    ...[...text.matchAll(ASSIGNED_SECRET)].flatMap(({ 2: value = "", index }) =>
      looksRandom(value) && !HARMLESS_VALUE.test(value) && !HARMLESS_NAME.test(nameBefore(text, index))
        ? { what: "a secret value", value }
        : []
    ),
  ];
}
