// Word expansion, in the shell's order: braces, tilde, parameters and substitutions, splitting, file names.
import {
  forEachChild,
  type HereDoc,
  parse,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import { escapeGlob } from "../lib/glob.ts";
import { dirname, join } from "../lib/paths.ts";
import { expandBraces } from "./braces.ts";
import { expandFilenames, selectDeep, unescape } from "./filenames.ts";
import { FRESH, UNKNOWN } from "./marks.ts";
import { expandParameter, type ParameterScope, valuesOf } from "./parameters.ts";
import { type ShellState, withVariable } from "./state.ts";
import type { Trace } from "./trace.ts";

/** To zsh, `*(.)` is every plain file. Its qualifiers only narrow the match, so they are left out. */
const ZSH_QUALIFIER = /^\*\((?:[.\/@^*,DNF-]|[oO][nLmac]|[mac][Mwhms]?[+-]?\d+|L[kmKM]?[+-]?\d+|\[[\d,-]+\])+\)$/;

interface Piece {
  text: string;
  /** `source` may hold wildcards; `result`, the value of an unquoted expansion, is split as well. */
  kind: "quoted" | "source" | "result";
  /** Starts a new word, as each later item of `"$@"` does. */
  breaks?: boolean;
}

export class Expander implements ParameterScope {
  constructor(
    public state: ShellState,
    readonly trace: Trace,
    /** Follows a nested script and returns what it prints. */
    private readonly substitute: (script: ParsedScript, state: ShellState) => string,
  ) {}

  /** One string, with no splitting and no wildcards, as on the right of an assignment. */
  readonly text = (word: Word): string => joined(this.pieces(word));

  assign(name: string, value: string): void {
    this.state = withVariable(this.state, name, [value]);
  }

  /** The arguments that a word becomes. With `deep`, `**` spans directories, as it does in zsh. */
  fields(word: Word, deep = false): string[] {
    if (!word.parts && !word.text.includes("~")) return [word.value];
    const braced = word.parts?.some((part) => part.type === "BraceExpansion");
    const words = braced ? expandBraces(word.parts!).flatMap(parseWord) : [word];
    return words.flatMap((each) => this.split(this.pieces(each)))
      .flatMap((pattern) =>
        this.state.elsewhere ? unescape(pattern) : (deep && selectDeep(pattern, this.state.cwd, this.trace)) ||
          expandFilenames(pattern, this.state.cwd, this.trace)
      );
  }

  hereDocument({ body, delimiter, operator }: HereDoc): string {
    const expands = body.parts && !delimiter?.quoted;
    const text = expands ? joined(body.parts!.flatMap((part) => this.expand(part, true))) : body.text;
    return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
  }

  /** Follows the substitutions and assignments in a node whose own value does not matter. */
  visit(node: SyntaxNode): void {
    if (node.type === "Script") this.substitute(node, this.state);
    else forEachChild(node, (child) => this.visit(child));
    if (node.type === "ArithmeticBinary" && node.operator === "=" && node.left.type === "ArithmeticWord") {
      this.assign(node.left.value, FRESH);
    }
  }

  private pieces(word: Word): Piece[] {
    const first = word.parts?.[0] ?? word;
    const pieces = word.parts?.flatMap((part) => this.expand(part, false)) ?? [{ text: word.value, kind: "quoted" }];
    const tilde = first.type === "Literal" || first === word ? /^(\w+=)?~([\w.+-]*)([/:]|$)/.exec(first.text) : null;
    if (!tilde || (tilde[3] === "" && (word.parts?.length ?? 1) > 1)) return pieces;
    const rest = pieces[0]!.text.slice(tilde[0].length - tilde[3]!.length);
    return [{ text: (tilde[1] ?? "") + this.homeOf(tilde[2]!) + rest, kind: "quoted" }, ...pieces.slice(1)];
  }

  private homeOf(user: string): string {
    const variable = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[user];
    if (typeof variable === "string") return valuesOf(variable, this.state, this.trace)[0] ?? "";
    return user === "root" ? "/root" : join(dirname(this.trace.world.places.home), user);
  }

  private expand(part: WordPart, quoted: boolean): Piece[] {
    const results = (values: readonly string[]): Piece[] => {
      this.trace.spend(values.reduce((sum, value) => sum + 1 + (value.length >> 7), 0));
      return values.map((text, index) => ({ text, kind: quoted ? "quoted" : "result", breaks: index > 0 }));
    };
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return [{ text: part.value, kind: "quoted" }];
      case "Glob":
      case "ExtendedGlob":
        this.visit(part);
        return [{ text: ZSH_QUALIFIER.test(part.text) ? "*" : part.text, kind: "source" }];
      case "BraceExpansion":
        if (!part.parts) return [{ text: part.text, kind: "source" }];
        return [{ text: `{${joined(part.parts.flatMap((child) => this.expand(child, quoted)))}}`, kind: "quoted" }];
      case "DoubleQuoted":
      case "LocaleString":
        if (part.parts.length === 0) return [{ text: "", kind: "quoted" }];
        return part.parts.flatMap((child) => this.expand(child, true));
      case "SimpleExpansion": {
        const name = part.text.slice(1);
        const values = valuesOf(name, this.state, this.trace);
        // Of an array, bash gives the first item and zsh all of them.
        return results(name === "@" || name === "*" || (!quoted && values.length > 1) ? values : [values[0] ?? ""]);
      }
      case "ParameterExpansion":
        return results(expandParameter(part, this));
      case "CommandExpansion":
        return results([part.script ? withoutFinalNewlines(this.substitute(part.script, this.state)) : UNKNOWN]);
      case "ArithmeticExpansion":
        this.visit(part);
        return results([FRESH]);
      case "ProcessSubstitution": {
        const path = `/dev/fd/${63 + this.trace.contents.size}`;
        this.trace.contents.set(path, part.script ? this.substitute(part.script, this.state) : UNKNOWN);
        return [{ text: path, kind: "quoted" }];
      }
    }
  }

  /** Returns each word as a pattern in which quoted text is escaped. */
  private split(pieces: readonly Piece[]): string[] {
    const separators = this.state.variables.get("IFS")?.values[0] ?? " \t\n";
    const words: string[] = [];
    let current: string | undefined;
    const finish = (): void => {
      if (current !== undefined) words.push(current);
      current = undefined;
    };
    for (const { text, kind, breaks } of pieces) {
      if (breaks) finish();
      if (kind !== "result") current = (current ?? "") + (kind === "quoted" ? escapeGlob(text) : text);
      else {
        for (const char of text) {
          if (separators.includes(char)) finish();
          else current = (current ?? "") + (char === "\\" ? "\\\\" : char);
        }
      }
    }
    finish();
    return words;
  }
}

function joined(pieces: readonly Piece[]): string {
  return pieces.map(({ text, breaks }) => breaks ? ` ${text}` : text).join("");
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

function parseWord(text: string): Word[] {
  const command = parse(`: ${text}`).commands[0]?.command;
  return command?.type === "Command" ? command.args.filter((argument) => argument.type === "Word") : [];
}
