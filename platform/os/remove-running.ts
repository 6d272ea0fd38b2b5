import { basename, dirname } from "../../core/lib/paths.ts";

const TRIES = 2000;

/**
 * Windows deletes neither a running program nor its open files. So cmd deletes these folders of `parent` once this
 * process has ended, which closes cmd's input, and then `parent` if it is empty. The names must need no quotes.
 */
export function removeAfterExit(parent: string, names: readonly string[]): void {
  const folders = names.map((name) => `${basename(parent)}\\${name}`);
  const removals = folders.map((folder) => `(for /l %i in (1,1,${TRIES}) do if exist ${folder} rd /s /q ${folder})`);
  new Deno.Command("cmd", {
    args: ["/d", "/q", "/s", "/c", `"set /p ended=& ${removals.join("& ")}& rd ${basename(parent)}"`],
    windowsRawArguments: true,
    cwd: dirname(parent),
    detached: true,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn().unref();
}
