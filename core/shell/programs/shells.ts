// Shell code from an argument, from stdin, or from a file that this same command wrote.
import { basename } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { isFetchedCode, UNKNOWN } from "../marks.ts";
import { words } from "../options.ts";
import { childState, type ShellState } from "../state.ts";
import { runsHarness, tlc } from "./harness.ts";

export function runCode(call: Call, code: string, run: () => string | void): string | void {
  if (code !== UNKNOWN && !call.runsUnseen(code)) return run();
}

export function runShellCode(
  call: Call,
  code: string,
  parameters?: readonly string[],
  modes: Pick<Partial<ShellState>, "errexit" | "pipefail"> = {},
): string | void {
  return runCode(
    call,
    code,
    () => call.shell.spawn(code, { ...childState(call.state, parameters), ...modes }, call.frame),
  );
}

export function interpreterIn(script: string): string | undefined {
  const [program = "", ...args] = words(/^#!(.{1,200})/.exec(script)?.[1] ?? "");
  return basename(program) === "env" ? args.find((arg) => !/^-|=/.test(arg)) : basename(program) || undefined;
}

export function runScriptFile(path: string, call: Call): string | void {
  const code = call.contentOf(path);
  // A download with no script extension is a program, and running one is no different from installing it.
  if (isFetchedCode(code) && !/\.(sh|bash|py|js|mjs|rb|pl|ps1)$|install/.test(path)) return;
  const interpreter = interpreterIn(code) ?? "sh";
  return call.run([interpreter, path, ...call.args]).output;
}

const shell: Program = (call) => {
  const args = call.args.map((arg) => /^\+[a-zA-Z]+$/.test(arg) ? `-${arg.slice(1)}` : arg);
  const options = call.with({ args }).options("o O rcfile init-file", { stopAtOperand: true });
  if (options.has("n version help")) return;
  const [first = "-", ...rest] = options.operands;
  const modes = { errexit: options.has("e"), pipefail: options.values("o").includes("pipefail") };
  if (options.has("c")) return runShellCode(call, first, rest.length > 0 ? rest : [call.name], modes);
  const file = options.has("s") ? "-" : first;
  if (file !== "-" && runsHarness(file, call)) return tlc(call.with({ args: rest }));
  const inner = file === "-" ? call.with({ frame: { stdin: undefined } }) : call;
  return runShellCode(
    inner,
    call.contentOf(file),
    options.has("s") ? [call.name, ...options.operands] : [first, ...rest],
    modes,
  );
};

export const SHELLS: ProgramTable = {
  "sh bash zsh dash ksh ash fish": shell,
};
