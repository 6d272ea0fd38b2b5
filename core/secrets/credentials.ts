// Credentials that look real. Redaction may mask too much, but a refusal may not, so this is far stricter.

export interface Credential {
  /** What it is, without any of it. */
  what: string;
  value: string;
}

const VENDOR_TOKEN =
  /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-(?:\d{1,16}-){0,3}|npm_|hf_|pypi-(?=AgE)|dop_v1_|shpat_|[sr]k_live_|sk-(?:ant-|proj-)?|AIza)([\w-]{20,400})/g;
const AWS_KEY_ID = /\b(?:AKIA|ASIA)([A-Z2-7]{16})\b/g;
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,]|\\[nr]){1,80}([A-Za-z0-9+/]{60,400})(?:(?:[\s"'+,]|\\[nr]){1,80}([A-Za-z0-9+/]{1,400}))?/g;
const ASSIGNED =
  /(?:secret|token|passw(?:or)?d|passphrase|(?:api|access|secret|private|signing|encryption)[_-]?key)["']?\]?(?:: ?(?:string|str))? {0,20}(?::=|=>|[:=]) {0,4}["'`]?([\w+/-]{20,400}={0,2})(?![\w+/.(-])/gi;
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
    ...found(
      "an access token",
      VENDOR_TOKEN,
      ([all, body = ""]) => looksRandom(body) && !(isFirebase && all[0] === "A"),
    ),
    ...found("an access key", AWS_KEY_ID, ([, body = ""]) => new Set(body).size > 7 && !PLACEHOLDER.test(body)),
    ...found(
      "a password in a URL",
      URL_PASSWORD,
      ([, user, password, host]) => isRealPassword(user!, password!, host!),
    ),
    ...found(
      "a secret value",
      ASSIGNED,
      ({ 1: value = "", index }) =>
        /\d/.test(value) && looksRandom(value) && !HARMLESS_VALUE.test(value) &&
        !HARMLESS_NAME.test(nameBefore(text, index)),
    ),
  ];
}
