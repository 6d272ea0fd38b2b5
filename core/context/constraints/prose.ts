// The sentences of a prompt that are the user's own, as opposed to quoted or pasted.

export interface Prose {
  /** Each quotation or code span is one stand-in character, so nothing inside it can start or end a clause. */
  sentences: string[];
  /** Puts the spans back. */
  restore(text: string): string;
}

const FIRST_STAND_IN = 0xe000;
const STAND_INS = /[\ue000-\uf8ff]/g;

const SPAN =
  /``[^\n]{1,300}?``|`[^`\n]*`|(?<!\w)"[^"]{0,2000}"|“[^“”]{0,2000}”|«[^«»]{0,2000}»|(?<!\w)["“][^\n]*|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}['’](?!\w)/g;

/** Indented, block-quoted, a comment, a diff, a terminal, a table, or a line of a log or transcript. */
const PASTED =
  /^(?: {4}|\t)|^ {0,3}(?:[>$|+#<{]|\/[/*]|\[(?![ x]\])|\d{2,4}[-/:]\d\d|npm (?:warn|err)|(?:error|warn|warning|fatal|info|debug|hint|remote|assistant|agent|user|human|system)[:[])/i;
const LOG_LEVEL = /^ {0,3}(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL)\b/;
const INTRODUCES_PASTE =
  /\b(?:logs?|output|errors?|trace|transcript|message|says?|said|reads|prints?|printed|wrote|got|contents?)\b[^.:]{0,30}:$/i;
const BULLET = /^(?:[-*•]|\d{1,2}[.)]) (?:\[[ x]\] )?/;
const QUALIFIES = /^\(?(?:except|unless|until|other than|apart from|aside from|besides|the (?:one|only) exception)\b/i;

function ownLines(prompt: string): string[] {
  let closer: string | undefined;
  let paste: "announced" | "begun" | undefined;
  return prompt.split(/\r?\n/).filter((line) => {
    const bare = line.trim();
    if (closer) {
      if (bare.startsWith(closer) || bare.endsWith(closer)) closer = undefined;
      return false;
    }
    const tag = /^<([\w-]{1,40})(?: [^>]*)?>/.exec(bare)?.[1];
    const fence = /^(?:`{3,}|~{3,})/.exec(bare)?.[0] ?? (bare.endsWith("```") ? "```" : undefined);
    const opened = tag ? `</${tag}>` : fence;
    if (opened) {
      if (bare.indexOf(opened) === (tag ? -1 : bare.lastIndexOf(opened))) closer = opened;
      paste = undefined;
      return !closer && !tag;
    }
    // What a line announces runs to the end of its paragraph.
    if (paste) {
      paste = bare !== "" ? "begun" : paste === "begun" ? undefined : paste;
      return false;
    }
    if (PASTED.test(line) || LOG_LEVEL.test(line)) return false;
    if (INTRODUCES_PASTE.test(bare)) paste = "announced";
    return true;
  });
}

export function proseOf(prompt: string): Prose {
  const spans: string[] = [];
  const text = ownLines(prompt.replace(STAND_INS, "")).join("\n")
    .replace(SPAN, (span) => String.fromCharCode(FIRST_STAND_IN + spans.push(span) - 1))
    .replaceAll("’", "'");
  const sentences: string[] = [];
  for (const line of text.split("\n")) {
    const plain = line.replace(/\s+/g, " ").trim().replace(BULLET, "").replace(/(?<!\/)\*\*(?!\/)/g, "");
    for (const sentence of plain.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e)\.) /).filter(Boolean)) {
      sentences.push(QUALIFIES.test(sentence) && sentences.length > 0 ? `${sentences.pop()} ${sentence}` : sentence);
    }
  }
  return {
    sentences,
    restore: (part) => part.replace(STAND_INS, (standIn) => spans[standIn.charCodeAt(0) - FIRST_STAND_IN] ?? ""),
  };
}
