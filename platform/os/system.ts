// The process's own surroundings: environment, clock and standard streams.
import { dirname, portable, resolve } from "../../core/lib/paths.ts";
import { realPath, writeAll } from "./files.ts";

export const IS_WINDOWS: boolean = Deno.build.os === "windows";

export function env(name: string): string | undefined {
  return Deno.env.get(name);
}

export function now(): Date {
  return new Date();
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

export function currentDirectory(): string {
  return portable(Deno.cwd());
}

/** Differs between any two installed builds. */
export function buildId(): string {
  return `${Deno.execPath()} ${dirname(Deno.mainModule)}`;
}

export function commandLine(): string[] {
  return Deno.args;
}

export interface Machine {
  home: string;
  /** `$TLC_HOME` or `~/.tlc/harness`: the runtime, the machine config and state. */
  tlcHome: string;
  /** Where the `tlc` command is put. */
  binDir: string;
  env(name: string): string | undefined;
}

export function thisMachine(): Machine {
  const given = IS_WINDOWS ? env("USERPROFILE") || env("HOME") : env("HOME");
  // With no home, paths in it must still name nothing, and must not mean the filesystem root.
  const home = realPath(resolve("/", given || "/nonexistent"));
  const chosen = (name: string, fallback: string): string => {
    const value = env(name);
    return value ? resolve(value.startsWith("/") ? "/" : currentDirectory(), value) : `${home}/${fallback}`;
  };
  return { home, tlcHome: chosen("TLC_HOME", ".tlc/harness"), binDir: chosen("TLC_BIN_DIR", ".local/bin"), env };
}

/** Keeps at most `limit` bytes. The rest is drained, so that the writer sees no broken pipe. */
export function readStdin(limit: number): { bytes: Uint8Array; overflowed: boolean } {
  let bytes = new Uint8Array(64 * 1024);
  let length = 0;
  while (length < limit) {
    if (length === bytes.length) {
      const grown = new Uint8Array(Math.min(length * 4, limit));
      grown.set(bytes);
      bytes = grown;
    }
    const count = Deno.stdin.readSync(bytes.subarray(length));
    if (count === null) return { bytes: bytes.subarray(0, length), overflowed: false };
    length += count;
  }
  let overflowed = false;
  for (const spare = new Uint8Array(1024 * 1024); Deno.stdin.readSync(spare) !== null;) overflowed = true;
  return { bytes, overflowed };
}

export function writeStdout(text: string): void {
  writeAll(Deno.stdout, text);
}

export function writeStderr(text: string): void {
  writeAll(Deno.stderr, text);
}

export function exit(code: number): never {
  Deno.exit(code);
}
