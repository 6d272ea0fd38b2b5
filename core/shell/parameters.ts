// The values of `$name` and `${name…}`.
import type { ParameterExpansionPart, ParameterOperation, Word } from "unbash";
import { globMatcher } from "../lib/glob.ts";
import { basename } from "../lib/paths.ts";
import { derivedFrom, FRESH, isKnown, leadingSelection, reworked, secretMarksIn, UNKNOWN } from "./marks.ts";
import type { ShellState } from "./state.ts";
import type { Trace } from "./trace.ts";
import { isSecretVariable } from "./variables.ts";

/** `${name:?}` with nothing in it: the shell stops before the command runs. */
export class Aborted extends Error {}

/** The only variables read from the host. The agent's shell may differ in any other, and any other may be a secret. */
const LOCATIONS = /^(TMPDIR|TLC_HOME|\w+_(CONFIG_DIR|CONFIG_HOME|PROJECT_DIR))$/;
const WINDOWS_LOCATIONS =
  /^(TE?MP|(LOCAL)?APPDATA|USERNAME|HOME(DRIVE|PATH)|SYSTEM(DRIVE|ROOT)|WINDIR|PROGRAM(FILES|DATA)|ONEDRIVE)$/;
const NUMBERS = /^([$!?#]|RANDOM|SRANDOM|PPID|BASHPID|E?UID|SECONDS|LINENO|EPOCHSECONDS|HOSTNAME)$/;
/** By convention these name an interpreter, wherever it is installed. */
const INTERPRETER = /^(SHELL|SH|BASH|PYTHON|NODE|RUBY|PERL|PHP)3?(_BIN|_EXE|_CMD)?$/;
const MAX_TRIMMED_CHARS = 1024;

/** Undefined when the value is inherited and so not known. */
export function lookUp(name: string, state: ShellState, trace: Trace): readonly string[] | undefined {
  const variable = state.variables.get(name);
  if (variable) return variable.values;
  if (name === "@" || name === "*") return state.parameters?.slice(1);
  if (/^\d+$/.test(name)) return state.parameters && [state.parameters[Number(name)] ?? ""];
  if (name === "#" && trace.follower && state.parameters?.every(isKnown)) return [`${state.parameters.length - 1}`];
  if (NUMBERS.test(name)) return [FRESH];
  const { places, env } = trace.world;
  if (name === "PWD") return [state.cwd];
  if (name === "HOME" || name === "USERPROFILE") return [places.home];
  if (name === "USER" || name === "LOGNAME") return [env(name) || basename(places.home)];
  if (LOCATIONS.test(name) && env(name)) return [env(name)!];
  if (trace.world.native && WINDOWS_LOCATIONS.test(name) && env(name)) return [env(name)!];
  if (name === "TMPDIR") return ["/tmp"];
  return trace.assigned.has(name) && !trace.follower?.trusts && env(name) === undefined ? [""] : undefined;
}

export function valuesOf(name: string, state: ShellState, trace: Trace): readonly string[] {
  const known = lookUp(name, state, trace);
  if (known) return known;
  const program = INTERPRETER.exec(name)?.[1]?.replace("SHELL", "SH").toLowerCase();
  if (program) return [`${UNKNOWN}/${program}`];
  const value = state.elsewhere ? undefined : trace.world.env(name);
  const inherited = isSecretVariable(name, value);
  return [
    inherited || state.loaded
      ? trace.secret({ from: "variable", name, inherited, files: state.loaded ?? [] })
      : UNKNOWN,
  ];
}

function trim(value: string, operator: string, pattern: string): string {
  const matches = globMatcher(pattern);
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  if (operator.length === 2) lengths.reverse();
  if (operator[0] === "#") return value.slice(lengths.find((length) => matches(value.slice(0, length))) ?? 0);
  return value.slice(0, value.length - (lengths.find((length) => matches(value.slice(value.length - length))) ?? 0));
}

function transform(value: string, operation: ParameterOperation, text: (word: Word) => string): string {
  if (operation.type === "Remove") {
    const pattern = text(operation.operand);
    // Dropping an extension or a trailing slash leaves a listed path in the same place.
    if (leadingSelection(value) && operation.operator === "%" && /^(\.|\/$)/.test(pattern)) return value;
    if (isKnown(value + pattern) && value.length < MAX_TRIMMED_CHARS) return trim(value, operation.operator, pattern);
  }
  if (operation.type === "Replace") {
    const [pattern, replacement] = [text(operation.pattern), text(operation.replacement)];
    if (isKnown(value + pattern) && /^[^*?[]+$/.test(pattern) && value.length < MAX_TRIMMED_CHARS) {
      if (operation.operator === "/") return value.replace(pattern, () => replacement);
      if (operation.operator === "//") return value.replaceAll(pattern, () => replacement);
    }
  }
  const length = operation.type === "Slice"
    ? operation.length ? text(operation.length) : text(operation.offset).replace(/^ ?\(?-(\d+)\)?$|.*/s, "$1")
    : "";
  return isGlimpse(length) ? derivedFrom(value) : reworked(value);
}

/** Whether so few characters tell which secret it is, and no more. */
export function isGlimpse(length: string | undefined): boolean {
  return /^[1-8]$/.test(length ?? "");
}

export interface ParameterScope {
  state: ShellState;
  trace: Trace;
  text(word: Word): string;
  assign(name: string, value: string): void;
}

export function expandParameter(part: ParameterExpansionPart, scope: ParameterScope): readonly string[] {
  const { state, trace, text } = scope;
  const { parameter: name, operation } = part;
  const index = part.index ? text(part.index) : /^[@*]$/.test(name) ? "@" : "0";
  if (part.prefix === "#") return [FRESH];
  // To zsh, `${=name}` is the value split into words.
  if (/^\$\{=\w+\}$/.test(part.text)) return valuesOf(part.text.slice(3, -1), state, trace);
  if (part.prefix) {
    // `${!name}` is the variable that `name` names.
    const [parameter = ""] = lookUp(name, state, trace) ?? [];
    const named = /^[a-z_]\w*$/i.test(parameter) && !part.index;
    return [UNKNOWN + secretMarksIn(...named ? expandParameter({ ...part, parameter, prefix: undefined }, scope) : [])];
  }
  const all = valuesOf(name, state, trace);
  const values = /^[@*]$/.test(index) ? all : [/^\d+$/.test(index) ? all[Number(index)] ?? "" : UNKNOWN];
  if (!operation) return values;
  if (operation.type !== "Default") return values.map((value) => transform(value, operation, text));

  const inherited = lookUp(name, state, trace) === undefined;
  // A variable that neither the command nor the host has set takes its default.
  const empty = inherited ? !state.loaded && trace.world.env(name) === undefined : values.join("") === "";
  if (operation.operator.endsWith("?")) {
    if (empty && !inherited) throw new Aborted();
    return values;
  }
  const operand = text(operation.operand);
  if (operation.operator.endsWith("+")) return [empty ? "" : operand];
  if (empty && operation.operator.endsWith("=")) scope.assign(name, operand + secretMarksIn(...values));
  // The agent's shell may have a secret that the hook lacks.
  return empty ? [operand + secretMarksIn(...values)] : values;
}
