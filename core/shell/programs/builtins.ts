// The builtins that change the shell's own state.
import { ancestors, basename, isAbsolute } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { getopts, settled, truthOf } from "../conditions.ts";
import type { Frame } from "../frame.ts";
import { FRESH, isKnown, leadingSelection, reworked, secretMarksIn, UNKNOWN } from "../marks.ts";
import { valuesOf } from "../parameters.ts";
import { environmentOf } from "../secret-output.ts";
import { either, type ShellResult, type ShellState, succeeded, withLoaded, withVariable } from "../state.ts";

function changeDirectory(call: Call, text: string, directories = call.state.directories): ShellResult {
  const { state, trace } = call;
  const cwd = call.directoryAt(text);
  const moved = withVariable({ ...state, cwd, directories }, "OLDPWD", [state.cwd]);
  const madeHere = [...trace.madeDirectories].some((made) => isAbsolute(made) && [...ancestors(made)].includes(cwd));
  const certain = madeHere || leadingSelection(cwd) || cwd.endsWith(FRESH) || (isKnown(cwd) && trace.isDirectory(cwd));
  return certain || trace.follower?.trusts ? succeeded(moved) : { ok: [moved], failed: [state], output: "" };
}

function leave(scope: keyof Frame["exits"]): Program {
  return ({ frame, state }) => {
    frame.exits[scope].push(state);
    return either([]);
  };
}

function showVariables(call: Call): string {
  const names = call.options().operands;
  if (names.length === 0) return environmentOf(call);
  return `${UNKNOWN}${secretMarksIn(...names.flatMap((name) => valuesOf(name, call.state, call.trace)))}\n`;
}

const declare: Program = (call) => {
  const options = call.options();
  const listsAll = call.args.every((arg) => arg === "-x") && /^(export|declare|typeset)$/.test(call.name);
  if (options.has("p") || listsAll) return showVariables(call);
  const exported = call.name === "export" ? !options.has("n") : options.has("x") || undefined;
  return succeeded(options.operands.reduce((state: ShellState, operand) => {
    const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    if (name === undefined || (value === undefined && !state.variables.has(name))) return state;
    return withVariable(state, name, value === undefined ? state.variables.get(name)!.values : [value], exported);
  }, call.state));
};

const set: Program = (call) => {
  if (call.args.length === 0) return showVariables(call);
  let { state } = call;
  for (const [index, arg] of call.args.entries()) {
    const previous = call.args[index - 1] ?? "";
    if (/^[-+]\w*o$/.test(previous)) {
      if (arg === "errexit" || arg === "pipefail") state = { ...state, [arg]: previous[0] === "-" };
    } else if (/^[-+]\w*e/.test(arg)) state = { ...state, errexit: arg[0] === "-" };
    else if (arg === "--" || !/^[-+]/.test(arg)) {
      return succeeded({ ...state, parameters: ["bash", ...call.args.slice(arg === "--" ? index + 1 : index)] });
    }
  }
  return succeeded(state);
};

const read: Program = (call) => {
  const options = call.options("d n N p t u i a");
  const names = options.operands.length > 0 ? options.operands : [options.value("a") ?? "REPLY"];
  const line = call.stdin?.split("\n")[0] ?? UNKNOWN;
  const value = names.length === 1 && !options.has("a") ? line : reworked(line);
  return either([names.reduce((state, name) => withVariable(state, name, [value]), call.state)]);
};

/** Only presence is certain: an earlier program may have made a missing file, but we see what it would remove. */
const test: Program = (call) => {
  const args = call.name === "[" ? call.args.slice(0, -1) : call.args;
  const truth = call.trace.follower && truthOf(args);
  if (truth !== undefined) return settled(truth, call.state);
  const [operator, operand, extra] = args.slice(args[0] === "!" ? 1 : 0);
  if (!/^-[efd]$/.test(operator ?? "") || !operand || extra !== undefined || !isKnown(operand)) return "";
  const kind = call.world.files.kind(call.locate(operand).path ?? "");
  const present = operator === "-e" ? kind !== undefined : kind === (operator === "-d" ? "directory" : "file");
  if (!present || call.trace.removesFiles) return "";
  return args[0] === "!" ? { ok: [], failed: [call.state], output: "" } : succeeded(call.state);
};

function evaluate(call: Call, code: string): ShellResult | void {
  if (!call.runsUnseen(code)) return call.shell.evaluate(code, call.state, call.frame);
}

/** Any variable may have come from a file whose text is not known. */
const source: Program = (call) => {
  const [file] = call.args;
  if (file === undefined) return;
  const code = call.contentOf(file);
  if (code !== UNKNOWN) return evaluate(call, code);
  call.read(file, { concealed: true });
  return either([withLoaded(call.state, basename(file).includes("env") ? call.locate(file).path : undefined)]);
};

export const BUILTINS: ProgramTable = {
  cd(call) {
    const [given] = call.options().operands;
    const variable = given === undefined ? "HOME" : given === "-" ? "OLDPWD" : undefined;
    return changeDirectory(call, variable ? valuesOf(variable, call.state, call.trace)[0]! : given!);
  },
  pushd: (call) =>
    changeDirectory(call, call.options().operands[0] ?? UNKNOWN, [call.state.cwd, ...call.state.directories]),
  popd({ state }) {
    const [cwd, ...directories] = state.directories;
    return cwd === undefined ? either([state]) : succeeded({ ...state, cwd, directories });
  },
  "export declare typeset local readonly": declare,
  unset: (call) =>
    succeeded(call.options().operands.reduce((state, name) => withVariable(state, name, [""], false), call.state)),
  set,
  shift: ({ state, args }) => succeeded({ ...state, parameters: state.parameters?.toSpliced(1, Number(args[0] ?? 1)) }),
  read,
  getopts: (call) => call.trace.follower && getopts(call),
  "mapfile readarray"(call) {
    const lines = (call.stdin ?? UNKNOWN).split(/[\n\0]/).filter(Boolean);
    return succeeded(withVariable(call.state, call.options("d n O s u C c").operands[0] ?? "MAPFILE", lines));
  },
  exit: leave("shell"),
  return: leave("function"),
  "break continue": leave("loop"),
  "true :": ({ state }) => succeeded(state),
  false: ({ state }) => ({ ok: [], failed: [state], output: "" }),
  "test [": test,
  "sleep wait": () => "",
  eval: (call) => evaluate(call, call.args.join(" ")),
  "source .": source,
  trap(call) {
    const [code = "-"] = call.options().operands;
    return succeeded(code === "-" ? call.state : { ...call.state, traps: [...call.state.traps, code] });
  },
  printenv: showVariables,
};
