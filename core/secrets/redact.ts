// For text that tlc stores or repeats, where hiding too much costs little.
// Every repeat here is bounded or cannot backtrack, so the time is linear in the text.
import { secretsIn } from "./find.ts";
import { AWS_KEY_ID, PASSWORD_OPTION, PRIVATE_KEY_HEADER, TOKEN } from "./formats.ts";
import { replaceSpans } from "./spans.ts";

const MASK = "[redacted]";

const VALUE = String.raw`(?!\[tlc hid )(?:"[^"\n]{1,4096}"|'[^'\n]{1,4096}'|["']?[^\s"'&;|]+)`;
const NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|(?:_|\b)(?:pwd|pass)(?= ?=[^/])|_pwd|_pass|` +
  String
    .raw`(?:api|access|account|private|secret|signing|encryption|master|client|license|shared|auth|app)key|[_-]key|credentials?|_auth|[?&]sig)`;

let patterns: { bare: RegExp[]; labelled: RegExp[] } | undefined;

/** In a labelled pattern, group 1 is kept and the rest is masked. */
function build(): NonNullable<typeof patterns> {
  return {
    bare: [new RegExp(`${PRIVATE_KEY_HEADER}[^-]*`, "g"), TOKEN, AWS_KEY_ID],
    labelled: [
      new RegExp(
        String.raw`(${NAME}(?:[_-][\w-]{0,30})?(?:\\?["'])?(?: ?= ?|: ?(?=["'\\])|: (?=\S{0,64}\d)))${VALUE}`,
        "gi",
      ),
      new RegExp(String.raw`(--[\w-]{0,30}(?:secret|token|password|api-?key|access-key) {1,4})(?!-)${VALUE}`, "gi"),
      /((?:authorization|cookie): {0,4}(?:(?:bearer|basic|token) {1,4})?)[^\s"']+/gi,
      /(\bbearer {1,4})[\w.~+/=-]{12}[^\s"']*/gi,
      /(x-[\w-]{0,30}(?:key|token): {0,4})[^\s"']+/gi,
      /(:\/\/[^\s/:@]{0,128}:)[^\s/]{1,256}(?=@)/g,
      /(https?:\/\/)(?=[^\s/:@]{16}|[^\s/:@]{0,16}\d)[^\s/:@]{8,256}(?=(?::[^\s/@]{0,256})?@)/g,
      new RegExp(`(${PASSWORD_OPTION})${VALUE}`, "g"),
    ],
  };
}

export function redact(text: string): string {
  const { bare, labelled } = patterns ??= build();
  const unlabelled = bare.reduce((rest, pattern) => rest.replace(pattern, MASK), text);
  const rest = replaceSpans(unlabelled, secretsIn(unlabelled), () => MASK);
  return labelled.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), rest);
}
