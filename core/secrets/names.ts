// Which names label a secret.

/** Every secret name holds one of these, so a search for labelled values can start from them. */
export const NAME_HINT = "secret|token|pass|pwd|key|credential|auth|salt|pepper|_pat";
const HINTED = new RegExp(`${NAME_HINT}|pat$|creds`, "i");

const SECRET_WORD =
  /(secret|token|password|passwd|passphrase|(api|access|private)key)$|^(pass|pwd|credentials?|creds)$/;
const SECRET_LAST = /^(auth|authorization|pat|salt|pepper|secrets)$/;
/** The setting is about a secret, and is not the secret. */
const ABOUT =
  /^(file|path|dir|url|uri|endpoint|host|port|ids?|name|names|arn|ref|type|kind|length|len|size|ttl|expiry|expires|expiration|at|in|timeout|limit|count|max|min|header|field|label|prefix|user|username|email|enabled?|required|mode|env|var|helper|provider|store|command|cmd|method|algorithm|policy|pattern|regex|version|hash|digest|rate|budget|usage|address|hint|prompt|message|error)$/;
/** Published on purpose, or a token that opens nothing. */
const PUBLIC = /^(public|pub|publishable|anon|site|page|next|sync|continuation|cursor|csrf|xsrf|verification)$/;
/** Before `key`, these say that it is a lookup's. */
const LOOKUP =
  /^(cache|sort|primary|foreign|partition|row|range|hash|idempotency|object|s3|storage|map|index|group|item|project|issue|lookup|unique|routing|translation|gpg|host|hot|short|modifier)$/;

function wordsOf(name: string): string[] {
  return name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/).filter(Boolean);
}

/** Its value is an identifier, or is meant to be seen. */
export function isPublicName(name: string): boolean {
  const words = wordsOf(name);
  return words.some((word) => /^(public|publishable|anon|certificate|cert|fingerprint)$/.test(word)) ||
    /^(ids?|uuid|guid|sha\d*|hash|digest|commit|revision|checksum|arn|version|tenant|account|bucket|host)$/.test(
      words.at(-1) ?? "",
    );
}

/** By a variable's or a key's name alone. */
export function isSecretName(name: string): boolean {
  if (!HINTED.test(name)) return false;
  const words = wordsOf(name).filter((word) => !/^\d+$/.test(word));
  const last = words.at(-1) ?? "";
  const key = words.lastIndexOf("key");
  if (ABOUT.test(last) || /^(OLD)?PWD$/.test(name)) return false;
  if (words.some((word) => /secret$|password$|^private$/.test(word)) && (last !== "private")) {
    return words.some((word) => SECRET_WORD.test(word)) || key > 0;
  }
  if (words.some((word) => PUBLIC.test(word) && !(word === "next" && words.length > 2))) return false;
  return words.some((word) => SECRET_WORD.test(word)) || SECRET_LAST.test(last) ||
    (key > 0 && !LOOKUP.test(words[key - 1]!) &&
      (key === words.length - 1 || /^(data|base|base64|b64|prod|production|live|dev|test|old|new)$/.test(last)));
}
