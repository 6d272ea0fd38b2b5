// Edits to someone else's JSON or JSONC. jsonc-parser's own `modify` reformats the neighbours of what it changes, so
// it only finds the places here, and every byte outside an edit stays.
import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export type Path = readonly (string | number)[];

function end(node: Node): number {
  return node.offset + node.length;
}

/** Of repeated keys the last counts, as in the hosts. */
function childAt(node: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === "number") return node?.type === "array" ? node.children?.[step] : undefined;
  if (node?.type !== "object") return undefined;
  return node.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
}

export class JsonDocument {
  private readonly bom: string;
  private readonly eol: string;
  private readonly indentUnit: string;
  private body: string;
  private root: Node;

  /** A file with nothing but space and comments counts as an empty object. */
  constructor(text: string) {
    this.bom = /^\uFEFF*/.exec(text)![0];
    this.body = text.slice(this.bom.length);
    this.eol = /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
    this.indentUnit = /^[ \t]+(?=")/m.exec(this.body)?.[0] ?? "  ";
    if (this.tokenAfter(0) === this.body.length) this.body += `${this.body.trim() && this.eol}{}${this.eol}`;
    this.root = this.parse();
    if (this.root.type !== "object") throw new Error("it must hold one JSON object");
  }

  get text(): string {
    return this.bom + this.body;
  }

  /** False when it has comments, trailing commas or more than one byte-order mark. */
  get isPlainJson(): boolean {
    const errors: ParseError[] = [];
    parseTree(this.body, errors, { disallowComments: true });
    return errors.length === 0 && this.bom.length < 2;
  }

  get(path: Path): unknown {
    const node = this.find(path);
    return node && getNodeValue(node);
  }

  /** Replaces a value, or adds it as the last member of its parent, which must exist. */
  set(path: Path, value: unknown): void {
    const old = this.find(path);
    const key = path.at(-1);
    if (old) {
      const indent = this.isOnOneLine(old.parent!) && old.children?.length ? undefined : this.indentAt(old.offset);
      this.splice(old.offset, end(old), this.render(value, indent));
    } else this.append(this.find(path.slice(0, -1))!, typeof key === "string" ? key : undefined, value);
    this.root = this.parse();
  }

  delete(path: Path): void {
    const value = this.find(path)!;
    const member = value.parent!.type === "property" ? value.parent! : value;
    const siblings = member.parent!.children!;
    const previous = siblings[siblings.indexOf(member) - 1];
    const comma = this.commaAfter(member);
    const commaBefore = comma === undefined && previous ? this.commaAfter(previous) : undefined;
    if (comma !== undefined) this.splice(comma, comma + 1, "");
    const start = this.body.slice(0, member.offset).trimEnd().length;
    // The break that ends a comment must stay if anything else is on the member's line.
    const afterComment = this.body.slice(previous ? end(previous) : member.parent!.offset, start).includes("//");
    const keepsBreak = afterComment && !/^[ \t]*[\r\n]/.test(this.body.slice(end(member)));
    this.splice(keepsBreak ? member.offset : start, end(member), "");
    if (commaBefore !== undefined) this.splice(commaBefore, commaBefore + 1, "");
    this.root = this.parse();
  }

  /** Deletes an object or a list that holds nothing, not even a comment. */
  deleteIfEmpty(path: Path): void {
    const node = this.find(path);
    if (node && /^[[{]\s*[\]}]$/.test(this.body.slice(node.offset, end(node)))) this.delete(path);
  }

  private append(parent: Node, key: string | undefined, value: unknown): void {
    const last = parent.children!.at(-1);
    const close = end(parent) - 1;
    const tail = this.body.slice(0, close).trimEnd().length;
    const outer = this.indentAt(parent.offset);
    const inline = this.isOnOneLine(parent) && (last !== undefined || this.isOnOneLine(parent.parent && this.root));
    const lastIndent = last && this.indentAt(last.offset);
    const indent = inline ? undefined : lastIndent && lastIndent !== outer ? lastIndent : outer + this.indentUnit;
    const label = key === undefined ? "" : JSON.stringify(key) + (inline ? ":" : ": ");
    const trailingComma = last !== undefined && this.commaAfter(last) !== undefined;
    const member = label + this.render(value, indent) + (trailingComma ? "," : "");
    const closing = this.isOnOneLine(parent) ? this.eol + outer : "";
    this.splice(tail, tail, inline ? member : this.eol + indent + member + closing);
    if (last && !trailingComma) this.splice(end(last), end(last), ",");
  }

  private parse(): Node {
    const errors: ParseError[] = [];
    const root = parseTree(this.body, errors, { allowTrailingComma: true });
    if (!errors[0]) return root!;
    const line = this.body.slice(0, errors[0].offset).split(/\r\n|\n|\r/).length;
    const what = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new Error(`it is not valid JSON at line ${line} (${what})`);
  }

  private find(path: Path): Node | undefined {
    return path.reduce(childAt, this.root);
  }

  private tokenAfter(offset: number): number {
    const scanner = createScanner(this.body, true);
    scanner.setPosition(offset);
    scanner.scan();
    return scanner.getTokenOffset();
  }

  private commaAfter(node: Node): number | undefined {
    const next = this.tokenAfter(end(node));
    return this.body[next] === "," ? next : undefined;
  }

  private isOnOneLine(node: Node | undefined): boolean {
    return node !== undefined && !/[\r\n]/.test(this.body.slice(node.offset, end(node)));
  }

  private indentAt(offset: number): string {
    const lineStart = Math.max(this.body.lastIndexOf("\n", offset), this.body.lastIndexOf("\r", offset)) + 1;
    return /^[ \t]*/.exec(this.body.slice(lineStart, offset))![0];
  }

  /** On one line when there is no indent. */
  private render(value: unknown, indent: string | undefined): string {
    if (indent === undefined) return JSON.stringify(value);
    return JSON.stringify(value, null, this.indentUnit).replaceAll("\n", this.eol + indent);
  }

  private splice(from: number, to: number, text: string): void {
    this.body = this.body.slice(0, from) + text + this.body.slice(to);
  }
}
