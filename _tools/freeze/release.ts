// An earlier version, taken from git's history and installed by its own installer.
import { useInstalled } from "../../tests/support/installed.ts";
import { REPO } from "../../tests/support/sandbox.ts";

/** The commit's full id. Undefined in a checkout that lacks it, such as a shallow or an exported one. */
export function findCommit(name) {
  const args = ["-C", REPO, "rev-parse", "--verify", "--quiet", `${name}^{commit}`];
  const { success, stdout } = new Deno.Command("git", { args }).outputSync();
  return success ? new TextDecoder().decode(stdout).trim() : undefined;
}

/** From here on, the sandbox's hooks and commands are that version's. */
export async function installRelease(box, commit) {
  const source = `${box.root}/release`;
  for (const folder of [source, `${box.home}/.claude`]) Deno.mkdirSync(folder);
  const steps = [
    ["git", "-C", REPO, "archive", `--output=${source}.tar`, commit, "--", ".", ":!tests"],
    ["tar", "-xf", `${source}.tar`, "-C", source],
    [
      Deno.execPath(),
      "run",
      "-A",
      "--no-check",
      `--config=${source}/deno.json`,
      `${source}/install.ts`,
      "--no-compile",
    ],
  ];
  for (const argv of steps) {
    const { code, stdout, stderr } = await box.run(argv);
    if (code !== 0) throw new Error(`${argv.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  }
  return useInstalled(box);
}
