import { assertEquals } from "@std/assert";
import { SOURCE_PARTS } from "../../../cli/setup/source-digest.ts";
import { readReply, REPO, Sandbox } from "../../support/sandbox.ts";
import { installSharedBuild } from "../../support/shared-build.ts";

/** A sandbox whose home has these hosts' config directories. */
export class Home extends Sandbox {
  constructor(hosts = ["claude", "cursor"]) {
    super();
    for (const host of hosts) Deno.mkdirSync(`${this.home}/.${host}`);
    this.claude = `${this.home}/.claude/settings.json`;
    this.cursor = `${this.home}/.cursor/hooks.json`;
    this.launcher = `${this.tlcHome}/runtime/tlc`;
    this.bin = `${this.home}/.local/bin/tlc`;
  }

  tryInstall(options) {
    return installSharedBuild(this, options);
  }

  async install(options) {
    return succeeded(await this.tryInstall(options));
  }

  /** The whole installer, which takes seconds. */
  fromSource(flags = [], options) {
    return this.script("install.ts", ["--no-compile", ...flags], options);
  }

  /** Runs the installed `tlc`. */
  installed(args, options) {
    return this.run([this.bin, ...args], options);
  }

  json(path) {
    return JSON.parse(this.read(path));
  }

  list(directory) {
    return this.exists(directory) ? [...Deno.readDirSync(directory)].map(({ name }) => name).sort() : [];
  }

  /** Sends a command, as text, through the entry in Claude Code's settings, with nothing in the environment. */
  async throughWiredHook(command, file = this.claude) {
    const entry = this.json(file).hooks.PreToolUse.at(-1).hooks[0].command;
    const stdin = JSON.stringify(this.payload("claude", "PreToolUse-bash", { tool_input: { command } }));
    const result = succeeded(await this.run(["env", "-i", "/bin/sh", "-c", entry], { stdin }));
    return { ...result, ...readReply(result.stdout) };
  }

  /** A copy of the source, to change or delete. */
  async checkout() {
    const copy = `${this.root}/checkout`;
    Deno.mkdirSync(copy);
    succeeded(await this.run(["cp", "-R", ...SOURCE_PARTS, copy], { cwd: REPO }));
    const install = (options) =>
      this.run([Deno.execPath(), "run", "-A", `${copy}/install.ts`, "--no-compile"], options);
    return { path: copy, install };
  }
}

export function succeeded(result) {
  assertEquals(result.code, 0, result.stdout + result.stderr);
  return result;
}

/** Every file below a directory, with what a rewrite would change. */
export function snapshot(directory) {
  return Object.fromEntries([...Deno.readDirSync(directory)].flatMap(({ name, isDirectory }) => {
    const path = `${directory}/${name}`;
    const { size, mtime, mode, ino } = Deno.lstatSync(path);
    return isDirectory ? Object.entries(snapshot(path)) : [[path, { size, mtime, mode, ino }]];
  }));
}

/** Serves a folder on loopback as a raw git host does: every file as plain text, and no listings. */
export function serve(folder) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    const body = await Deno.readFile(folder + decodeURIComponent(new URL(url).pathname)).catch(() => undefined);
    return new Response(body, { status: body ? 200 : 404, headers: { "content-type": "text/plain; charset=utf-8" } });
  });
  let stopped;
  const stop = () => stopped ??= server.shutdown();
  return { url: `http://127.0.0.1:${server.addr.port}`, stop, [Symbol.asyncDispose]: stop };
}
