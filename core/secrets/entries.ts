// The settings in a dotenv, ini, npmrc, netrc, YAML, TOML, JSON or XML text, read loosely enough for all of them.

export interface Entry {
  name: string;
  value: string;
  /** From 1. */
  line: number;
  lastLine: number;
}

const QUOTED = String.raw`"((?:\\[^]|[^\\"]){0,16384})"|'([^']{0,16384})'|\x60([^\x60]{0,16384})\x60`;

/** A line's own setting, which may be commented out; then one inside JSON, XML or a netrc line. */
const SETTING = new RegExp(
  String
    .raw`^[ \t\uFEFF]{0,80}(?:[#;-][ \t]{0,8})?(?:export[ \t]{1,8})?(?://\S{1,200}/:|:)?["']?([\w.@-]{1,120})["']?` +
    String.raw`[ \t]{0,40}(?:=|:(?=[ \t"]))[ \t]{0,40}(?![{[])(?:(?:${QUOTED})(?=[ \t]{0,80}(?:[,;#}]|\r?$))|(.*))|` +
    String.raw`"([\w.-]{1,120})"\s{0,8}:\s{0,8}"((?:\\.|[^\\"\n]){0,16384})"|` +
    String
      .raw`<(\w{1,60})>([^<\n]{1,4096})</|(?<!\S)(password)[ \t]{1,8}(\S{1,4096})(?=[ \t]{0,8}(?:\r?$|machine|login|account))`,
  "gm",
);

export function entriesOf(text: string): Entry[] {
  let [line, counted] = [1, 0];
  const lineAt = (index: number): number => {
    for (; counted < index; counted++) if (text[counted] === "\n") line++;
    return line;
  };
  return [...text.matchAll(SETTING)].map((match) => {
    const [name = "", value = ""] = match.slice(1).filter((group) => group !== undefined);
    const isBare = match[5] !== undefined;
    return {
      name,
      value: isBare ? value.split(/[ \t]#/)[0]!.trim() : value.replaceAll('\\"', '"'),
      line: lineAt(match.index),
      lastLine: lineAt(match.index + match[0].length),
    };
  });
}
