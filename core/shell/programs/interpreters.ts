// Programs that run code in another language than the shell's.
import type { Call, Program, ProgramTable } from "../call.ts";
import { type Language, runLanguage } from "../code/languages.ts";
import type { ProgramFile } from "../frame.ts";
import { FETCHED, UNKNOWN } from "../marks.ts";
import type { Options } from "../options.ts";
import { runsHarness, tlc } from "./harness.ts";
import { isPackagedTool, programIn } from "./packages.ts";
import { runCode } from "./shells.ts";

function runProgramText(
  call: Call,
  language: Language,
  inline: string | undefined,
  operands: readonly string[],
): string | void {
  const [file = "-", ...rest] = operands;
  if (inline === undefined && file !== "-") {
    if (runsHarness(file, call)) return tlc(call.with({ args: rest }));
    if (/(^|\/)manage\.py$|^artisan$|(^|\/)(rails|rake|console)$/.test(file)) return call.run(operands).output;
  }
  // JavaScript counts the file among its arguments.
  const args = inline === undefined && language !== "JavaScript" ? rest : operands;
  const run = (inner: Call, code: string): void => runLanguage(inner.with({ args }), language, code);
  const code = inline ?? call.contentOf(file);
  if (inline === undefined && file !== "-" && code === UNKNOWN) runFromDisk(call, { given: file, run });
  return runCode(call, code, () => run(call, code));
}

function runFromDisk(call: Call, file: ProgramFile): void {
  const { follower, launches } = call.trace;
  if (call.frame.remote || call.frame.unreachable && follower) return;
  if (follower) follower.program(file, call);
  else launches.push({ path: call.name, call, file });
}

/** With `-n`, what the code does not print is left out of the file. */
function printsNothing({ args }: Call, options: Options, code: string | undefined): boolean {
  const keepsBackup = args.some((arg) => /^-[nlaw\d]*i./.test(arg));
  return code !== undefined && options.has("n") && !options.has("p") && !keepsBackup &&
    !/\b(printf?|say|puts|putc|pp?|(sys)?write|display)\b|<</.test(code);
}

function interpreter(language: Language, codeOptions: string, valued = ""): Program {
  return (call) => {
    // `-pe` is print and evaluate, not `-p` with the code "e".
    const args = call.args.map((arg) => arg === "-pe" && language === "JavaScript" ? "-p" : arg);
    const options = call.with({ args }).options(`${codeOptions} ${valued}`, { stopAtOperand: true, attached: "i" });
    if (options.has("version help check test")) return;
    const inline = options.has(codeOptions) ? options.values(codeOptions).join("\n") : undefined;
    if (language === "script" && options.has("p n i")) {
      for (const file of options.operands) {
        if (!options.has("i")) call.read(file);
        else if (printsNothing(call, options, inline)) call.write(file, "replace", "");
        else call.write(file, "edit");
      }
    }
    // For PHP, what follows `--` is the arguments of a program on stdin.
    const fromStdin = call.name === "php" && inline === undefined && options.beforeDashes === 0;
    return runProgramText(call, language, inline, fromStdin ? ["-", ...options.operands] : options.operands);
  };
}

const python: Program = (call) => {
  const at = call.args.findIndex((arg, index) =>
    /^(-[uBI]?[mc]$|[^-]|-$)/.test(arg) && !/^-[WX]$/.test(call.args[index - 1] ?? "")
  );
  if (!/^-.?m$/.test(call.args[at] ?? "")) return interpreter("Python", "c", "W X")(call);
  const [module = "", ...args] = call.args.slice(at + 1);
  return call.run([module === "json.tool" ? "cat" : programIn(module.replace("_", "-")), ...args]).output;
};

const denoOrBun: Program = (call) => {
  const options = call.options("e p c eval print config cwd", { stopAtOperand: true });
  const [subcommand = "", ...args] = options.operands;
  if (subcommand === "x") return call.run(["npx", ...args]).output;
  // Both run a package's program by name, as the package managers do.
  const named = subcommand === "run"
    ? call.with({ args }).options("", { stopAtOperand: true }).operands
    : options.operands;
  if (named[0]?.startsWith("npm:")) return call.run(["npx", named[0].slice(4), ...named.slice(1)]).output;
  if (call.name === "bun" && isPackagedTool(named[0] ?? "")) return call.run(named).output;
  if (subcommand !== "run" && subcommand !== "eval") {
    return runProgramText(call, "JavaScript", options.value("e p eval print"), options.operands);
  }
  const { operands } = call.with({ args }).options("c config import-map", { stopAtOperand: true });
  return subcommand === "eval"
    ? runProgramText(call, "JavaScript", operands[0], operands.slice(1))
    : runProgramText(call, "JavaScript", undefined, operands);
};

const powershell: Program = (call) => {
  const at = call.args.findIndex((arg, index) =>
    !arg.startsWith("-") && !/^-(ex|ep|wi|wo|wd|in|ou)/i.test(call.args[index - 1] ?? "")
  );
  const option = call.args[at - 1] ?? "";
  let code = at < 0 ? call.stdin ?? UNKNOWN : call.args.slice(at).join(" ");
  if (/^-f/i.test(option)) code = call.contentOf(call.args[at]!);
  else if (/^-(e|ec|enc\w*)$/i.test(option)) code = FETCHED;
  return runCode(call, code, () => runLanguage(call, "PowerShell", code));
};

export const INTERPRETERS: ProgramTable = {
  "python pypy py": python,
  "node nodejs tsx ts-node": interpreter("JavaScript", "e p eval print", "r require import loader"),
  "deno bun": denoOrBun,
  "perl ruby": interpreter("script", "e E", "I M r"),
  php: interpreter("script", "r", "d"),
  "lua luajit rscript julia elixir groovy tclsh swift"(call) {
    const { operands: [file = "-"] } = call.options("", { stopAtOperand: true });
    if (!call.args.includes("-e")) runCode(call, call.contentOf(file), () => {});
  },
  "pwsh powershell": powershell,
  robocopy(call) {
    const args = call.args.map((arg) => `"${arg.replace(/^\/\//, "/")}"`);
    runLanguage(call, "cmd", `robocopy ${args.join(" ")}`);
  },
  cmd(call) {
    const at = call.args.findIndex((arg) => /^\/\/?[ck]$/i.test(arg));
    const rest = call.args.slice(at + 1);
    const code = rest.map((arg) => rest.length > 1 && arg.includes(" ") ? `"${arg}"` : arg).join(" ");
    if (at >= 0) runLanguage(call, "cmd", code);
  },
};
