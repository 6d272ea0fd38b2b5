import { startDetached } from "./programs.ts";
import { executable, pathOf, self } from "./self.ts";

/** The arguments that make the running program's executable into `tlc`. */
function asCommand(): string[] {
  const me = self();
  if (me.form === "compiled") return [];
  const run = ["run", "-A", "-q"];
  // The cache that it inherits is the hooks', and holds code for other V8 flags.
  return me.form === "source"
    ? [...run, "--config", pathOf(new URL("deno.json", me.root)), pathOf(new URL("cli.ts", me.root))]
    : [...run, "--no-config", "--no-lock", "--no-npm", "--no-remote", "--no-code-cache", `${me.directory}/cli.js`];
}

/** Starts `tlc <args>` for a project, and does not wait for it. */
export function startInBackground(args: readonly string[], root: string): void {
  startDetached(executable(), { args: [...asCommand(), ...args], cwd: root, env: { TLC_PROJECT_DIR: root } });
}
