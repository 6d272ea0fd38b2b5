// What a comment looks like in each language, and what can hide its marker. The first form that fits wins.
import { extensionOf } from "../../../checks/changes.ts";
import {
  delimited,
  heredoc,
  jsxElement,
  lineEnd,
  nestedBlock,
  quoted,
  regexLiteral,
  textEnd,
  until,
  verbatim,
} from "./forms.ts";
import type { Form } from "./scan.ts";

export interface Language {
  forms: readonly Form[];
  /** Where documentation has no marker of its own: the lines that a comment above them documents. */
  documented?: RegExp;
}

function table(): Record<string, Language> {
  const line = (open: RegExp): Form => ({ open, end: lineEnd, comment: true });
  const string = (open: RegExp, how?: Parameters<typeof quoted>[0]): Form => ({ open, end: quoted(how) });
  const block: Form = { open: /\/\*/, end: until("*/"), comment: true };
  const slashes = [line(/\/\//), block];
  const nesting = [line(/\/\//), { ...block, end: nestedBlock }];
  const plain = string(/["']/);
  const escape: Form = { open: /\\[^]/ };
  // Matched whole, because a lone apostrophe is a lifetime or a digit separator.
  const character: Form = { open: /'(?:[^'\\\n]|\\.[^'\n]{0,9})'/ };
  const cLike = [character, string(/"/)];
  const url: Form = { open: /\burl\((?!\s{0,20}["'])/, end: until(")") };
  // A slash or an angle bracket starts a literal only where a value is due.
  const regex: Form = {
    open:
      /\/(?<=(?:^|[\n=(,:;!&|?{}[>~]|\b(?:return|typeof|case|yield|await|if|unless|when|split|match|g?sub|scan))[ \t]{0,80}\/)/,
    end: regexLiteral,
  };
  const jsx: Form = {
    open:
      /<(?<=(?:^|[\n=(,:;&|?{[>]|\*\/|\b(?:return|default|yield))[ \t]{0,200}<)(?=[A-Za-z_>])(?!\w{1,60}(?:,| extends | =)|const |[A-Z]\w{0,60}>\()/,
    end: jsxElement,
  };
  const script = [...slashes, plain, string(/`/, { lines: true, embeds: "${" }), regex, escape];
  const longBracket = until(([, level]) => `]${level}]`);
  const hashed = until(([, hashes, quotes]) => `${quotes}${hashes}`);

  return {
    "ts mts cts": { forms: script },
    "js mjs cjs jsx tsx": { forms: [...script, jsx] },
    "vue svelte": { forms: [{ open: /^(?!<script)|<\/script>/, end: until("<script") }, ...script] },
    "py pyi": { forms: [line(/#/), string(/"""|'''/, { lines: true }), plain] },
    "go": {
      forms: [...slashes, ...cLike, { open: /`/, end: until("`") }],
      documented: /^(?:package|func|type|var|const)\b|^\t[A-Z]\w*(?:$|[ \t]+(?!:=)[\w*[=]|\(.*\) [\w*[(])/,
    },
    "rs": {
      forms: [...nesting, { open: /\b[bc]?r(#{0,255})(")/, end: hashed }, character, string(/"/, { lines: true })],
    },
    "c h cc cpp cxx hh hpp hxx mm": {
      forms: [...slashes, { open: /R"([^\s()\\"]{0,16})\(/, end: until(([, word]) => `)${word}"`) }, ...cLike],
    },
    "java": { forms: [...slashes, string(/"""/, { lines: true }), ...cLike] },
    "kt kts scala": {
      forms: [
        ...nesting,
        { open: /"""/, end: (scan, from, opened) => closingQuotes(scan.text, until('"""')(scan, from, opened)) },
        string(/`/),
        character,
        string(/"/, { embeds: "${" }),
      ],
    },
    "cs": {
      forms: [
        ...slashes,
        { open: /@\$?"/, end: verbatim },
        string(/"{3,20}/, { lines: true, raw: true }),
        ...cLike,
      ],
    },
    "swift": {
      forms: [
        ...nesting,
        { open: /(#{1,20})("""|"|\/)/, end: hashed },
        string(/"""/, { lines: true }),
        string(/"/, { embeds: "\\(" }),
        regex,
      ],
    },
    "dart": {
      forms: [
        ...nesting,
        { open: /\br("""|'''|["'])/, end: until(([, quote]) => quote!) },
        string(/"""|'''/, { lines: true }),
        string(/["']/, { embeds: "${" }),
      ],
    },
    "rb rake": {
      forms: [
        line(/#/),
        { open: /(?<![^\n])=begin\b/, end: until("\n=end"), comment: true },
        { open: /\n__END__\b/, end: textEnd },
        { open: /\$["'`]|(?<![\w)\]])\?[#"'](?![\w{])/ },
        { open: /<<(?:[~-]["'`]?|["'`]|(?=[A-Z]))(\w+)/, end: heredoc },
        { open: /(?<![\w)\]])%(?:[qQwWiIrx][^\w\s]|[([{])/, end: delimited },
        string(/["`]/, { lines: true, embeds: "#{" }),
        string(/'/, { lines: true }),
        regex,
        escape,
      ],
      documented: /^\s*(?:def|class|module|attr_\w+)\s/,
    },
    "php": {
      forms: [
        { open: /^|\?>/, end: until("<?") },
        ...slashes,
        line(/#(?!\[)/),
        { open: /<<< ?["']?(\w+)/, end: heredoc },
        string(/["'`]/, { lines: true }),
      ],
    },
    "sh bash zsh": {
      forms: [
        line(/(?<![^\s;])#/),
        escape,
        { open: /<<</ },
        { open: /<<-?[ \t]{0,20}["'\\]?([A-Za-z_][\w-]*)/, end: heredoc },
        { open: /\(\(/, end: until(")") },
        { open: /\$\{/, end: until("}") },
        string(/(?<=\$)'/, { lines: true }),
        string(/'/, { lines: true, raw: true }),
        string(/"/, { lines: true, embeds: "$(" }),
      ],
    },
    "sql": {
      forms: [
        line(/--/),
        block,
        { open: /\$[A-Za-z_]{0,60}\$/, end: until(([tag]) => tag) },
        string(/(?<=\b[Ee])'/, { lines: true }),
        string(/["'`]/, { lines: true, raw: true }),
      ],
    },
    "css": { forms: [block, url, plain, escape] },
    "scss less": { forms: [...slashes, url, plain, escape] },
    "lua": {
      forms: [
        { open: /--\[(={0,20})\[/, end: longBracket, comment: true },
        line(/--/),
        { open: /\[(={0,20})\[/, end: longBracket },
        plain,
      ],
    },
  };
}

/** A raw string may end in quotes of its own. */
function closingQuotes(text: string, from: number): number {
  let at = from;
  while (text[at] === '"') at++;
  return at;
}

let byExtension: Map<string, Language> | undefined;

export function languageOf(path: string): Language | undefined {
  byExtension ??= new Map(
    Object.entries(table()).flatMap(([names, language]) => names.split(" ").map((name) => [name, language] as const)),
  );
  return byExtension.get(extensionOf(path));
}
