// awk, as far as the columns that it prints and the commands that it builds from them.
import type { Call } from "../call.ts";
import { isWord, type Token, tokenize } from "../code/tokens.ts";
import type { WriteMode } from "../effects.ts";
import { derivedFrom, firstOpenMark, FRESH, isKnown, leadingSelection, UNKNOWN } from "../marks.ts";
import { Options } from "../options.ts";
import { filterInput } from "./search.ts";

/** One `print` for each line that meets a condition. */
const ONE_PRINT = /^(?!\s*(?:BEGIN|END))([^{}]*)\{\s*printf?\b[^{};|>]*(?:;\s*)?\}\s*$/;
const CHANGES_FIELDS = /sub ?\(|\bFS\b|\$\w+ ?=[^=]/;
const SHELL = /^(\S*\/)?(ba|z)?sh$/;
const ENDS_LIST = [";", "}", ")", "|", ">", "\n"];
const MAX_DEPTH = 3;
const MAX_VALUE_CHARS = 4096;

/** Column `$1` or `$NF` of a line. A listed path may hold any separator, but is taken to hold no blank. */
function field(row: string, column: string, separator = " "): string {
  if (column === "0") return row;
  const fields = separator === " " ? row.trim().split(/[ \t]+/) : row.split(separator);
  const plain = fields.every((text) => firstOpenMark(text) < 0 || (/\s/.test(separator) && leadingSelection(text)));
  if (!plain || separator.length > 1 || !/^(\d+|NF)$/.test(column)) return derivedFrom(row);
  return fields.at(column === "NF" ? -1 : Number(column) - 1) ?? "";
}

/** Reads a program once, for one line of input, with no control flow. */
class AwkReader {
  output = "";
  readonly commands: string[] = [];
  readonly writes: { file: string; mode: WriteMode }[] = [];
  private readonly variables = new Map<string, string>();
  private at = 0;

  constructor(private readonly tokens: readonly Token[], private readonly valueOfName: (name: string) => string) {
    while (this.at < tokens.length) this.statement(tokens[this.at++]!);
  }

  private sees(...texts: string[]): boolean {
    return isWord(this.tokens[this.at], ...texts);
  }

  /** Steps over the next token if it is this one. */
  private accept(text: string): boolean {
    const found = this.sees(text);
    if (found) this.at++;
    return found;
  }

  private statement({ kind, text }: Token): void {
    if (kind === "string" && this.accept("|") && this.sees("getline")) this.commands.push(text);
    if (kind !== "name") return;
    if (this.accept("=")) this.variables.set(text, this.list().join(" "));
    else if (text === "system" && this.accept("(")) this.commands.push(this.list().join(" "));
    else if (text === "printf") this.print(formatted(this.list(0, true)));
    else if (text === "print") {
      this.print(`${this.sees("}", "|", ">") ? this.valueOfName("$0") : this.list().join(" ")}\n`);
    }
  }

  private print(text: string): void {
    if (this.accept(">")) {
      const mode = this.accept(">") ? "append" : "replace";
      this.writes.push({ mode, file: this.list().join(" ") });
    } else if (!this.accept("|")) this.output += text;
    else this.commands.push(SHELL.test(this.tokens[this.at]?.text ?? "") ? text : this.list().join(" "));
  }

  /** Values side by side are joined, and a comma starts the next. */
  private list(depth = 0, isFormat = false): string[] {
    const items = [""];
    while (this.at < this.tokens.length && !this.sees(...ENDS_LIST)) {
      if (this.accept(",")) items.push("");
      else items.push((items.pop()! + this.value(depth, isFormat)).slice(0, MAX_VALUE_CHARS));
    }
    return items;
  }

  /** A string, a name, a call or a bracket. Only `sprintf(…)` and plain parentheses are read into. */
  private value(depth: number, isFormat: boolean): string {
    const token = this.tokens[this.at++]!;
    const { kind, text } = token;
    let value = kind === "string" ? text : this.variables.get(text) ?? this.valueOfName(text);
    const isCall = kind === "name" && text[0] !== "$" && this.sees("(");
    const { closes } = isCall ? this.tokens[this.at++]! : token;
    if (closes === undefined) return value;
    if (depth < MAX_DEPTH && (text === "sprintf" || text === "(")) {
      const formats = isFormat || isCall;
      const items = this.list(depth + 1, formats);
      value = formats ? formatted(items) : items.join(" ");
    }
    this.at = closes + 1;
    return value;
  }
}

function formatted([format = "", ...values]: string[]): string {
  return format.replace(/%[-\d.]*[a-z]/g, (placeholder) => values.shift() ?? placeholder);
}

/** The lines that a condition such as `/x/` or `!/x/` lets through. Any other condition lets all through. */
function matchingLines(call: Call, input: string | undefined, condition = ""): string[] {
  const [, negated, pattern] = /^(!?)\/([^/]+)\/$/.exec(condition) ?? [];
  const lines = pattern && input
    ? filterInput(call.with({ frame: { stdin: input } }), [pattern], new Options([negated ? "-Ev" : "-E"]))
    : input ?? UNKNOWN;
  return lines.split("\n").filter(Boolean);
}

/** A column, a variable from the command line, or the line's number. */
function valueIn(row: string, name: string, options: Options): string {
  if (name[0] === "$") return field(row, name.slice(1), options.value("F field-separator")?.replace("\\t", "\t"));
  const given = options.values("v assign").find((assignment) => assignment.startsWith(`${name}=`));
  if (name === "FILENAME" && options.operands.length === 2) return options.operands[1]!;
  return given?.slice(name.length + 1) ?? (name === "NR" ? FRESH : derivedFrom(row));
}

/** Runs the commands that the program builds. Returns its output, if the program is simple enough to tell. */
export function runAwk(call: Call, script: string, input: string | undefined, options: Options): string | undefined {
  const condition = ONE_PRINT.exec(script)?.[1]?.trim();
  if (condition === undefined && !/system|\||>/.test(script)) return undefined;
  const rows = CHANGES_FIELDS.test(script) ? [derivedFrom(input)] : matchingLines(call, input, condition);
  // `BEGIN` and `END` run even with no input.
  if (rows.length === 0 && condition === undefined) rows.push("");
  const tokens = tokenize(script, "script");
  const passes = rows.map((row) => {
    call.trace.spend(1 + (tokens.length >> 4));
    return new AwkReader(tokens, (name) => valueIn(row, name, options));
  });
  for (const code of new Set(passes.flatMap(({ commands }) => commands))) {
    call.with({ frame: { stdin: undefined } }).run(["sh", "-c", code]);
  }
  const writes = new Map(passes.flatMap(({ writes }) => writes).map(({ file, mode }) => [file, mode]));
  for (const [file, mode] of writes) {
    // awk empties the file at the first `print`, before it has read the rest.
    if (isKnown(file)) call.write(file, mode, mode === "replace" && options.operands.includes(file) ? "" : UNKNOWN);
  }
  return condition === undefined ? undefined : passes.map(({ output }) => output).join("");
}
