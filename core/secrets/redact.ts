// Every repeat here is bounded or cannot backtrack, so the time is linear in the text.
import { ASSIGNED_SECRET, AWS_KEY_ID, PRIVATE_KEY_HEADER, TOKEN_FORMATS } from "./formats.ts";

const MASK = "[redacted]";

const unlabelled = (): RegExp[] => [
  new RegExp(`${PRIVATE_KEY_HEADER}[^-]*`, "g"),
  new RegExp(`\\b(?:${TOKEN_FORMATS.map(({ prefix, body }) => `(?:${prefix})${body}`).join("|")})`, "g"),
  AWS_KEY_ID,
];

const VALUE = String.raw`(?:"[^"\n]{1,4096}"|'[^'\n]{1,4096}'|["']?[^\s"'&;|]+)`;
const NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|_pwd|_pass|api[_-]?key|[_-]key|credentials?|_auth)`;

/** Group 1 is kept and the rest is masked. */
const labelled = (): RegExp[] => [
  new RegExp(
    String.raw`(${NAME}(?:[_-][\w-]{0,30})?(?:\\?["'])?(?: ?= ?|: ?(?=["'\\])|: (?=\S{0,64}\d)))${VALUE}`,
    "gi",
  ),
  new RegExp(String.raw`(--[\w-]{0,30}(?:secret|token|password|api-?key|access-key) {1,4})(?!-)${VALUE}`, "gi"),
  /((?:authorization|cookie): {0,4}(?:(?:bearer|basic|token) {1,4})?)[^\s"']+/gi,
  /(\bbearer {1,4})[\w.~+/=-]{12}[^\s"']*/gi,
  /(x-[\w-]{0,30}(?:key|token): {0,4})[^\s"']+/gi,
  /(:\/\/[^\s/:@]{0,128}:)[^\s/]{1,256}(?=@)/g,
  /(\s(?:-u|--user)[ =]?["']?[^\s:"']{1,128}:)[^\s"']+/g,
  new RegExp(
    String
      .raw`(\b(?:mysql\w{0,8}|mariadb)\b[^\n|;&]{0,200}? -p|\bsshpass -p ?|\bredis-cli\b[^\n|;&]{0,200}? -a |\blogin\b[^\n|;&]{0,200}? -p )${VALUE}`,
    "g",
  ),
];

export function redact(text: string): string {
  const bare = unlabelled().reduce((rest, pattern) => rest.replace(pattern, MASK), text);
  return [ASSIGNED_SECRET, ...labelled()].reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), bare);
}
