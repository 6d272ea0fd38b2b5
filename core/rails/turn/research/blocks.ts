// The prose of a markdown file, in the pieces that a citation can cover.

export interface Block {
  kind: "paragraph" | "item" | "row" | "heading";
  line: number;
  /** Without its marker, and with its line breaks. */
  text: string;
}

const FENCE = /^(`{3,}|~{3,})[^`]*$/;
const DEFINITION = /^\[([^\]]{1,200})\]:\s*(.+)/;
const HEADING = /^#{1,6}\s+(?:\d{1,3}(?:\.\d{1,3}){0,5}[.)]?\s)?/;
const ITEM = /^(?:[-*+•]\s+|(?:\*\*)?\d{1,4}[.)](?:\*\*)?\s+)/;
const TABLE_RULE = /^(?=.*\|)[\s|:]*-[\s|:-]*$/;

function withoutComments(text: string): string {
  const [first, ...rest] = text.split("<!--");
  return first + rest.map((part) => {
    const end = part.indexOf("-->");
    return end < 0 ? part : part.slice(0, end).replace(/[^\n]/g, "") + part.slice(end + 3);
  }).join("");
}

/** `definitions` are those of reference links and footnotes, by label in lower case. */
export function blocksOf(markdown: string): { blocks: Block[]; definitions: Map<string, string> } {
  const lines = withoutComments(markdown.replace(/\r\n?/g, "\n")).split("\n")
    .map((line) => line.replace(/^[\s>]*>\s/, "").trim());
  const blocks: Block[] = [];
  const definitions = new Map<string, string>();
  let open: Block | undefined;
  let fence: string | undefined;
  let isTable = false;
  const start = lines[0] === "---" && /^[\w-]{1,40}:/.test(lines[1] ?? "") ? lines.indexOf("---", 1) + 1 : 0;
  for (let index = start; index < lines.length; index++) {
    const line = lines[index]!;
    const begin = (kind: Block["kind"], text: string): Block =>
      blocks[blocks.push({ kind, line: index + 1, text }) - 1]!;
    const definition = DEFINITION.exec(line);
    const previous = open;
    open = undefined;
    isTable = line.includes("|") && (isTable || line.startsWith("|") || TABLE_RULE.test(lines[index + 1] ?? ""));
    if (fence) fence = line.startsWith(fence) ? undefined : fence;
    else if (FENCE.test(line)) fence = FENCE.exec(line)![1];
    else if (definition) definitions.set(definition[1]!.toLowerCase(), definition[2]!);
    else if (!/[\p{L}\d]/u.test(line)) continue;
    else if (HEADING.test(line)) begin("heading", line.replace(HEADING, ""));
    // A small whole number in the first cell numbers the row.
    else if (isTable) begin("row", line.replace(/^\|?\s{0,40}\d{1,2}\s{0,40}\|/, "|"));
    else if (ITEM.test(line)) open = begin("item", line.replace(ITEM, ""));
    else if (previous) open = Object.assign(previous, { text: `${previous.text}\n${line}` });
    else open = begin("paragraph", line);
  }
  return { blocks, definitions };
}
