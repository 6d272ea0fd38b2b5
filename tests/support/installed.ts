// tlc as a user has it: put into a sandbox by the real installer, and reached only by what the installer wired.
import { installSharedBuild } from "./shared-build.ts";

/** Installs for each host whose config directory is named, relative to the sandbox's home. */
export async function install(box, configDirs = [".claude"]) {
  for (const directory of configDirs) Deno.mkdirSync(`${box.home}/${directory}`, { recursive: true });
  // Only the whole installer fills the code cache, which a measurement needs.
  const installer = Deno.env.has("TLC_TEST_WHOLE_INSTALL")
    ? box.script("install.ts", ["--no-compile"])
    : installSharedBuild(box);
  const { code, stdout, stderr } = await installer;
  if (code !== 0) throw new Error(`The installer exited with ${code}:\n${stdout}${stderr}`);
  forgetDenoSetup(box);
  return box;
}

/** Leaves the sandbox with a user's environment: no shared module cache and no Deno settings. */
export function forgetDenoSetup(box) {
  const { PATH, HOME, TMPDIR } = box.env;
  box.env = { PATH, HOME, TMPDIR };
}

export function installedTlc(box, args, options) {
  return box.run([`${box.home}/.local/bin/tlc`, ...args], options);
}

/** The shell command that Claude Code would run for this event. */
export function wiredCommand(box, event) {
  const groups = JSON.parse(box.read(`${box.home}/.claude/settings.json`)).hooks?.[event] ?? [];
  const commands = groups.flatMap((group) => group.hooks.map((hook) => hook.command));
  if (commands.length !== 1) throw new Error(`Expected one ${event} hook, found ${commands.length}.`);
  return commands[0];
}

/** From here on, the sandbox's hooks and commands are the installed ones. `under` is a program to start them from. */
export function useInstalled(box, seconds = 120) {
  box.script = (file, args, { under = [], ...options } = {}) => {
    const words = file === "cli.ts" ? args : ["hook", ...args, file.slice("hooks/".length, -".ts".length)];
    // Only ends a hook that hangs.
    return box.run(["timeout", "-s", "KILL", `${seconds}`, ...under, `${box.home}/.local/bin/tlc`, ...words], options);
  };
  return box;
}
