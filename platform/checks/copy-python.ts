// Keeps Python in a scratch copy, whichever environment the command turns out to use.
import { commandText, type GateCommand } from "../../core/config/gates.ts";
import { dirname } from "../../core/lib/paths.ts";
import { listNames, lstat, makeDirectory } from "../os/files.ts";
import { hostEnvironment } from "../os/host-environment.ts";
import { runProgram } from "../os/programs.ts";
import type { Copy } from "./copy.ts";
import { siteCustomize } from "./sitecustomize.ts";

/** They find their environment by the project's path, and would make a new, empty one for the copy. */
const MANAGER = /\b(poetry|pipenv|hatch) (run|test)\b/;
const MANIFEST = /^(pyproject\.toml|setup\.(py|cfg))$/;

function notesOf(copy: Copy): string {
  return `${copy.folder}/python`;
}

export function checkEnvironmentManager(command: GateCommand, hasEnvironment: boolean): void {
  const manager = MANAGER.exec(commandText(command))?.[1];
  if (manager === "hatch" || manager && !hasEnvironment && !hostEnvironment().VIRTUAL_ENV) {
    throw new Error(`${manager} keeps the project's environment outside the repository`);
  }
}

/** Returns the variables that make every Python load our `sitecustomize`. */
export function pythonVariables(copy: Copy, pythonPath: string | undefined): Record<string, string> {
  makeDirectory(notesOf(copy));
  Deno.writeTextFileSync(`${notesOf(copy)}/sitecustomize.py`, siteCustomize(copy.original, copy.root));
  return { PYTHONPATH: [notesOf(copy), pythonPath].filter(Boolean).join(":"), UV_NO_SYNC: "1" };
}

/** Why the run that has just ended may have used today's code. */
export async function pythonDoubt(
  copy: Copy,
  command: GateCommand,
  cwd: string,
  variables: Record<string, string>,
): Promise<string | undefined> {
  const noted = (name: string): boolean => lstat(`${notesOf(copy)}/${name}`) !== undefined;
  if (noted("escaped")) return "Python reached from the copy into the project's own files";
  if (noted("installs")) return "the command installs into a Python environment outside the repository";
  const text = commandText(command);
  if (noted("started") || !/py/i.test(text) && !listNames(cwd).some((name) => MANIFEST.test(name))) return undefined;
  // The command may have set its own PYTHONPATH, or used -I. Would one of its likely Pythons have needed us?
  const named = text.match(/\/[^\s'"]*\/bin\/[^\s'"/]+/g) ?? [];
  const env = { ...hostEnvironment(), ...variables };
  for (const python of ["python3", "python", ...named.map((program) => `${dirname(program)}/python`)]) {
    await runProgram([python, "-c", ""], { cwd, env, timeoutSeconds: 5 });
  }
  return noted("repointed") ? "an editable install outside the repository leads to the project's own files" : undefined;
}
