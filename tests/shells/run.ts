// `deno task test:shells`: checks against the real PowerShell, zsh and fish, which `micromamba` takes from conda-forge.
// Arguments go to `deno test`, so `--filter` narrows the run.
import { exists } from "../../platform/os/setup-files.ts";
import { runHermetically } from "../support/hermetic.ts";
import { cacheDirectory } from "../support/packages.ts";

const prefix = `${cacheDirectory()}/shells`;
if (!["pwsh", "zsh", "fish"].every((shell) => exists(`${prefix}/bin/${shell}`))) {
  const args = ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge"];
  const { success } = await new Deno.Command("micromamba", { args: [...args, "powershell", "zsh", "fish"] })
    .spawn().status;
  if (!success) throw new Error("micromamba could not install the shells.");
}
const files = ["readers", "completions", "hook-command"].map((name) => `tests/shells/${name}.ts`);
const test = [Deno.execPath(), "test", "-A", "--no-check", ...files, ...Deno.args];
Deno.exit(await runHermetically(test, { TLC_TEST_SHELLS: prefix }));
