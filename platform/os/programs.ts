// Running other programs.
import { messageOf } from "../../core/lib/text.ts";
import { hostEnvironment } from "./host-environment.ts";
import { runTimed } from "./timed-process.ts";

export interface RunOptions {
  timeoutSeconds: number;
  cwd?: string;
  /** The whole environment. The host's if unset. */
  env?: Record<string, string>;
  stdin?: string;
}

export interface ProgramResult {
  stdout: string;
  /** Unset when the program exited with 0. Otherwise, what went wrong. */
  failure?: string;
}

/** Never throws. */
export async function runProgram([program, ...args]: readonly string[], options: RunOptions): Promise<ProgramResult> {
  const { timeoutSeconds, cwd, env = hostEnvironment(), stdin = "" } = options;
  const [input, deadline] = [new TextEncoder().encode(stdin), Date.now() + timeoutSeconds * 1000];
  try {
    const ended = await runTimed({ program: program!, args, cwd, env, input, deadline, grouped: false });
    if (!ended) return { stdout: "", failure: `no answer in ${timeoutSeconds} seconds` };
    const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).trim();
    const stdout = text(ended.stdout);
    return ended.code === 0 ? { stdout } : { stdout, failure: text(ended.output) || `exit code ${ended.code}` };
  } catch (error) {
    return { stdout: "", failure: messageOf(error) };
  }
}

/** It outlives this process, and holds none of the host's pipes. */
export function startDetached(program: string, options: Deno.CommandOptions): void {
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(program, { ...options, ...streams, detached: true }).spawn().unref();
}

/** Runs a program on our own terminal, and returns its exit code. */
export async function runAttached(
  [program, ...args]: readonly string[],
  options: Pick<RunOptions, "cwd" | "env">,
): Promise<number> {
  return (await new Deno.Command(program!, { args, ...options, clearEnv: true, stdin: "null" }).spawn().status).code;
}
