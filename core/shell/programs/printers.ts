// Programs whose output later words are built from.
import { basename, dirname } from "../../lib/paths.ts";
import type { Program, ProgramTable } from "../call.ts";
import { expandFilenames } from "../filenames.ts";
import { derivedFrom, firstOpenMark, FRESH, isKnown, leadingSelection, UNKNOWN } from "../marks.ts";
import { succeeded, withVariable } from "../state.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "0": "\0", "\\": "\\" };

function unescape(text: string): string {
  return text.replace(/\\([nt0\\])/g, (_, char: string) => ESCAPES[char]!);
}

const echo: Program = (call) => {
  const start = call.args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = call.args.slice(0, start < 0 ? undefined : start).join("");
  const text = start < 0 ? "" : call.args.slice(start).join(" ");
  return succeeded(call.state, (flags.includes("e") ? unescape(text) : text) + (flags.includes("n") ? "" : "\n"));
};

const printf: Program = (call) => {
  const options = call.options("v", { stopAtOperand: true });
  const [format = "", ...values] = options.operands;
  let text = "";
  for (let used = 0, before = -1; before < used && (before < 0 || used < values.length);) {
    before = used;
    call.trace.spend(1 + (format.length >> 7));
    text += unescape(format).replace(/%[-\d.]{0,9}[a-z%]/g, (field) => field === "%%" ? "%" : values[used++] ?? "");
  }
  const variable = options.value("v");
  return variable ? succeeded(withVariable(call.state, variable, [text])) : succeeded(call.state, text);
};

const mktemp: Program = (call) => {
  const options = call.options("p suffix");
  const [template] = options.operands;
  const directory = options.value("p tmpdir");
  const name = `${template?.replace(/X{3,}/, "") ?? "tmp."}${FRESH}`;
  if (directory) return succeeded(call.state, `${directory}/${name}\n`);
  return succeeded(call.state, `${template && !options.has("t tmpdir") ? name : call.trace.temporaryPath()}\n`);
};

const realpath: Program = (call) => {
  const paths = call.options("relative-to").operands;
  if (call.args.some((arg) => arg.startsWith("--relative"))) return UNKNOWN;
  return paths.map((path) => `${firstOpenMark(path) < 0 ? call.locate(path).path ?? UNKNOWN : path}\n`).join("");
};

const ls: Program = (call) => {
  const options = call.options("I w");
  if (options.has("R g o n i s full-time time-style")) return UNKNOWN;
  // Mode, links, owner, group, size and three words of date.
  const details = options.has("l") ? `${FRESH} `.repeat(8) : "";
  const operands = options.operands.length > 0 ? options.operands : ["."];
  // Listing costs nothing unless something reads the list.
  if (!call.frame.captured) return UNKNOWN;
  return operands.flatMap((operand) => {
    const { path } = call.locate(operand);
    if (options.has("d") || !isKnown(operand) || !path || !call.trace.isDirectory(path)) return [operand];
    return [
      ...expandFilenames("*", path, call.trace),
      ...options.has("a A") ? expandFilenames(".*", path, call.trace) : [],
    ];
  }).map((name) => `${details}${name}\n`).join("");
};

export const PRINTERS: ProgramTable = {
  echo,
  printf,
  mktemp,
  ls,
  "realpath readlink": realpath,
  pwd: ({ state }) => succeeded(state, `${state.cwd}\n`),
  dirname(call) {
    const [path = ""] = call.options().operands;
    if (leadingSelection(path)) return call.trace.select({ ...call.locate(path), select: undefined });
    if (firstOpenMark(path) >= 0) return derivedFrom(path);
    return `${path.includes("/") ? dirname(path.replace(/(.)\/$/, "$1")) : "."}\n`;
  },
  basename(call) {
    const [path = "", suffix = ""] = call.options().operands;
    const name = basename(path);
    if (firstOpenMark(name) >= 0) return derivedFrom(path);
    return `${suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name}\n`;
  },
  "date uname hostname uuidgen nproc id seq": () => `${FRESH}\n`,
  whoami: ({ world }) => `${world.env("USER") || basename(world.places.home)}\n`,
  which: (call) => `/usr/bin/${call.options().operands[0] ?? ""}\n`,
};
