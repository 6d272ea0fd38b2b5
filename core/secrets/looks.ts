// Whether a value looks like a real secret, or like something that a person wrote in its place.

const STAND_IN =
  /example|sample|dummy|fake|test|mock|your|placeholder|change[_-]?(me|this)|replace|redacted|xxxx|123456|abcdef|deadbeef|000000|\.\.\./i;
const PLACEHOLDER =
  /example|dummy|your|placeholder|change[_ -]?(me|this|it)|replace|redacted|insert|[_ -]here$|xxx|\*\*\*|\.\.\.|…|^(todo|tbd|none|null|nil|undefined|unset|fake|test|n\/a)$|^(fake|mock|test)[_-]?(api|key|secret|token|pass)[a-z_-]{0,20}$/i;
/** It names where the value comes from. */
const REFERENCE =
  /^\$[{(]|^\$[A-Z_][A-Z\d_]*$|^\$[a-z_]+$|\$\{[^}]{1,200}\}$|^<.*>$|^\{\{.*\}\}$|^\{\w*\}$|^%\w+%$|^%[s(]|^(op|vault|ref\+\w+):\/\/|^\[tlc hid |^(encrypted:|ENC\[)/;
/** What people type for a local database or in a test. */
const STOCK =
  /^(my|a|some|super|top|very|new|old|wrong|bad|user|db|dev)?[_-]?(p[a4@]ss(w[o0]r?d)?|pwd?|s[e3]cr[e3]t|token|hunter|admin|root|guest|qwerty|foo|bar|abc|(x-oauth-)?basic)[_-]?\d{0,6}!?$/i;

/** Words, even in camel case, seldom turn to a capital or to and from digits. Random text does so all the time. */
export function turnsIn(value: string): number {
  return value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
}

function isJumbled(value: string): boolean {
  const inWords = value.match(/[A-Z]?[a-z]{3,}/g)?.join("").length ?? 0;
  const isHex = /^[\da-f]{24,}$/i.test(value);
  return turnsIn(value) >= value.length / 6 && (isHex || inWords < value.length * 0.7) && new Set(value).size >= 10;
}

export function isStandIn(value: string): boolean {
  return STAND_IN.test(value);
}

export function looksRandom(value: string): boolean {
  return isJumbled(value) && !isStandIn(value);
}

/** For what follows a vendor's prefix. A random run of letters can look a little like words. */
export function looksIssued(body: string): boolean {
  const isLetters = /^[A-Za-z]{30,}$/.test(body) && body.replace(/[a-z]/g, "").length >= body.length / 4;
  return body.length >= 20 && (isJumbled(body) || (isLetters && new Set(body).size >= 16)) &&
    !isStandIn(body.length > 48 ? body.slice(0, 24) : body);
}

export function hasRandomPart(value: string): boolean {
  return value.match(/[A-Za-z\d+]{16,}|[\w+-]{24,}/g)?.some(isJumbled) ?? false;
}

export function isReference(value: string): boolean {
  return REFERENCE.test(value.slice(0, 400));
}

/** Plainly not filled in yet. */
export function isPlaceholder(value: string): boolean {
  return isReference(value) || (PLACEHOLDER.test(value) && !hasRandomPart(value));
}

export function isStock(value: string): boolean {
  return STOCK.test(value);
}
