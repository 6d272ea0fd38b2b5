// Secrets that look real, with their places. A wrong find costs the agent its work, so this is far stricter than
// redaction. Every repeat is bounded or cannot backtrack, so the time is linear in the text.
import { attempt } from "../lib/attempt.ts";
import { AWS_KEY_ID, PASSWORD_OPTION, PRIVATE_KEY_HEADER, TOKEN, TOKEN_FORMATS, URL_CREDENTIALS } from "./formats.ts";
import { isReference, isStandIn, isStock, looksIssued, looksRandom, turnsIn } from "./looks.ts";
import { isSecretName, NAME_HINT } from "./names.ts";

export interface Found {
  /** Its kind, and its label or its vendor's name. Neither holds any of it. */
  what: string;
  name: string;
  start: number;
  end: number;
  /** Sure enough to refuse a write for. */
  certain: boolean;
}

/** Publishable keys, digests, account addresses and paths. */
const HARMLESS_VALUE =
  /^(pk[_-]|phc_|pub|AIza|sha\d|0x[\da-f]{40}$|[.~]{0,2}\/[a-z.]{2,12}\/|\w{2,10}:\/\/|\$(2[aby]|argon2))/i;
const UUID = /^[\da-f]{8}-[\da-f]{4}-/i;
const LOCAL_HOST =
  /^[^.]*$|^(127|0)\.|(^|\.)(localhost|local|test|invalid|example|docker\.internal)$|(^|\.)(host|domain)\./;
/** Under other secret names, a random value is often an id. */
const CERTAIN_NAME =
  /(secret|token|passw(or)?d|passphrase|_pass|(api|access|account|secret|private|signing|encryption)[_-]?key)$/i;

/** The end of a name, the operator, any quote, and the value. */
const LABELLED = new RegExp(
  String
    .raw`((?:${NAME_HINT})[\w-]{0,30})(?:\\?["'])?\]?(?:: ?(?:string|str))?( {0,20}(?::=|=>|[:=])[ \t]{0,4}| (?=\S)|>)` +
    String.raw`(\\?["'\x60]?)(?:(?:bearer|basic|token) )?(?=([^\s"'\x60\\;<]{8,400}))`,
  "gi",
);

const MAY_BE_TOKEN = /[\w+/-]{20}/;
const MAY_BE_OPTION = /\s--?[apPuw]|earer /;
const OPTION = new RegExp(`(?:${PASSWORD_OPTION}|\\b[Bb]earer )["']?([^\\s"'\`\\\\]{8,4096})`, "g");

function ending({ 0: all, index }: RegExpExecArray, length: number): Pick<Found, "start" | "end"> {
  return { start: index + all.length - length, end: index + all.length };
}

/** The digits of a percent escape are no sign of randomness. */
function unescaped(value: string): string {
  return value.replace(/%[\dA-F]{2}/g, "#");
}

function* privateKeys(text: string): Generator<Found> {
  for (const match of text.matchAll(new RegExp(`${PRIVATE_KEY_HEADER}((?:(?!-----)[^]){0,16000})`, "g"))) {
    const [, body = ""] = match;
    const { start, end } = ending(match, body.length);
    const lines = [...body.matchAll(/(?<!\\)[A-Za-z\d+/]{40,}={0,2}/g)];
    const [first] = lines;
    if (!first || first.index > 200 || new Set(first[0]).size <= 12 || isStandIn(first[0].slice(0, 64))) continue;
    // Without its closing line, other text may follow it.
    const last = lines.find((line, at) => (lines[at + 1]?.index ?? Infinity) - line.index - line[0].length > 200)!;
    const length = text.startsWith("-----END", end) ? body.trimEnd().length : last.index + last[0].length;
    yield {
      what: "a private key",
      name: "private key",
      start: start + first.index,
      end: start + length,
      certain: true,
    };
  }
}

/** Most JWTs expire or are public. Supabase's service key is neither, except the one that every local install shares. */
function isServiceKey(token: string): boolean {
  const claims = attempt(() => atob(token.split(".")[1]!.replaceAll("-", "+").replaceAll("_", "/"))) ?? "";
  return /"role": ?"service_role"/.test(claims) && !claims.includes("supabase-demo");
}

function* tokens(text: string): Generator<Found> {
  let isFirebase: boolean | undefined;
  for (const match of text.matchAll(TOKEN)) {
    const at = match.findIndex((body, index) => index > 0 && body !== undefined);
    const [{ name, onlyHidden }, body] = [TOKEN_FORMATS[at - 1]!, match[at]!.slice(0, 400)];
    // Inside a longer word, such as a digest in URL-safe base 64.
    if (/\w-$/.test(text.slice(Math.max(0, match.index - 2), match.index))) continue;
    if (!looksIssued(body)) continue;
    // Firebase's browser keys are meant to ship with the app.
    if (match[0].startsWith("AIza") && (isFirebase ??= /firebase|mobilesdk_app_id|GOOGLE_APP_ID/i.test(text))) continue;
    const length = name.endsWith("webhook") ? match[at]!.length : match[0].length;
    yield { what: "an access token", name, ...ending(match, length), certain: !onlyHidden || isServiceKey(match[0]) };
  }
  for (const match of text.matchAll(AWS_KEY_ID)) {
    const [all, body = ""] = match;
    // Real ones are in base 32, and stand alone.
    const isReal = !/[0189]/.test(body) && !/\w/.test(text[match.index + all.length] ?? "") && new Set(body).size > 7;
    if (isReal && !isStandIn(body)) {
      yield { what: "an access key", name: "AWS key id", ...ending(match, all.length), certain: true };
    }
  }
}

function* urlCredentials(text: string): Generator<Found> {
  for (const match of text.matchAll(URL_CREDENTIALS)) {
    const [, user = "", password, host = ""] = match;
    const { start: hostAt } = ending(match, host.length);
    if (user.length >= 20 && looksRandom(user)) {
      // An error tracker's address starts with a public key.
      const start = match.index + 3;
      if (!/sentry|ingest/.test(host)) {
        yield { what: "a token in a URL", name: "URL token", start, end: start + user.length, certain: true };
      }
    }
    if (!password || password.length < 6 || password === user || !/\d|[a-z][A-Z]/.test(unescaped(password))) continue;
    if (
      /[{<[*\uFDD0-\uFDD6]|%[s(]/.test(password) || isReference(password) || isStock(password) || isStandIn(password)
    ) continue;
    const isRemote = !LOCAL_HOST.test(host) && !isStandIn(host);
    if (!isRemote && turnsIn(unescaped(password)) < 3) continue;
    const certain = isRemote && !/\$|p[a4@]ss|s[e3]cr[e3]t|token/i.test(password);
    yield {
      what: "a password in a URL",
      name: "URL password",
      start: hostAt - 1 - password.length,
      end: hostAt - 1,
      certain,
    };
  }
}

/** `turns` is how far from a word it must be. */
function looksChosen(written: string, turns: number): boolean {
  const value = unescaped(written);
  return /\d/.test(value) && /[a-z]/i.test(value) && turnsIn(value) >= turns && !isStandIn(value) && !isStock(value) &&
    !isReference(value) && !/[{(\uFDD0-\uFDD6]|^[[*&!-]|^v?\d[\d.-]*\w{0,8}$|^[\^~]\d/.test(value);
}

/** A bare word is taken for a variable only where `mayBeName` says so. */
function isExpression(value: string, mayBeName: boolean): boolean {
  const [, member] = /^[A-Za-z_$][\w$]*((?:\.[A-Za-z_$][\w$]*)*(?:\[.*)?)$/.exec(value) ?? [];
  return member !== undefined && (member !== "" || mayBeName) && turnsIn(value) < value.length / 4;
}

function* labelledValues(text: string): Generator<Found> {
  let judged = 0;
  for (const match of text.matchAll(LABELLED)) {
    if (match.index < judged) continue;
    const [all, tail = "", operator = "", quote = "", rest = ""] = match;
    const name = text.slice(Math.max(0, match.index - 40), match.index).split(/[^\w-]/).at(-1) + tail;
    const isOption = name.startsWith("--");
    if ((operator === " " && !isOption && name !== "password") || !isSecretName(name)) continue;
    const start = match.index + all.length;
    if (rest.length === 400) judged = start + rest.length;
    // In a query string or a list, the value ends sooner than the word does.
    const value = quote ? rest : rest.split(/&\w{1,40}=/)[0]!.replace(/[,.)\]}]{1,8}$/, "");
    if (value.length < 8 || HARMLESS_VALUE.test(value) || isStandIn(name)) continue;
    const isPlain = /^[\w+/-]{20,}={0,2}$/.test(value) && /\d/.test(value);
    const isSetting = isOption || (operator === "=" && !quote) || /^[A-Z][A-Z\d_]*$/.test(name);
    const isCode = !quote &&
      isExpression(value, /[,)]$/.test(rest) || /[a-z]/.test(name) && !isOption && value.includes("_"));
    const isPassword = /pass|pwd|secret$/i.test(name);
    const isReal = isPlain
      ? looksRandom(value) || (isSetting && isPassword && looksChosen(value, 2))
      : !isCode && (isPassword
        ? looksChosen(value, isSetting ? 1 : 3)
        : value.length >= 12 && looksRandom(value) && looksChosen(value, 4));
    if (!isReal) continue;
    const certain = isPlain && looksRandom(value) && !UUID.test(value) && CERTAIN_NAME.test(name) &&
      /[:=]/.test(operator);
    yield { what: "a secret value", name: name.replace(/^-+/, ""), start, end: start + value.length, certain };
  }
}

function* options(text: string): Generator<Found> {
  for (
    const match of text.matchAll(OPTION)
  ) {
    const [all, value = ""] = match;
    const isBearer = /^bearer/i.test(all);
    if (isBearer ? value.length >= 16 && looksRandom(value) : looksChosen(value, 2)) {
      const name = isBearer ? "bearer token" : "password";
      yield { what: "a secret value", name, ...ending(match, value.length), certain: false };
    }
  }
}

/** Finds may overlap. Of those that do, the first has the best name. */
export function secretsIn(text: string): Found[] {
  if (text.length < 12) return [];
  // A pattern is compiled when it is first used, which would be most of the cost on ordinary output.
  return [
    ...text.includes("PRIVATE KEY") ? privateKeys(text) : [],
    ...labelledValues(text),
    ...MAY_BE_TOKEN.test(text) ? tokens(text) : [],
    ...text.includes("://") && text.includes("@") ? urlCredentials(text) : [],
    ...MAY_BE_OPTION.test(text) ? options(text) : [],
  ];
}
