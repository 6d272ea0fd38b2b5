// Running another program to its end.
import { messageOf } from "../../core/lib/text.ts";
import { hostEnvironment } from "./host-environment.ts";

const GRACE_MS = 200;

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
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  const late = `no answer in ${timeoutSeconds} seconds`;
  // A program may ignore the signal, or leave a child that holds its output open.
  let timer: ReturnType<typeof setTimeout> | undefined;
  const givenUp = new Promise<[]>((resolve) => timer = setTimeout(() => resolve([]), timeoutSeconds * 1000 + GRACE_MS));
  try {
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    const child = new Deno.Command(program!, { args, cwd, env, clearEnv: true, signal, ...streams }).spawn();
    // A program may exit without reading its input.
    const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const [result] = await Promise.race([Promise.all([child.output(), fed]), givenUp]);
    if (!result) return { stdout: "", failure: late };
    const [stdout, stderr] = [result.stdout, result.stderr].map((bytes) => new TextDecoder().decode(bytes).trim());
    if (result.success) return { stdout: stdout! };
    const failure = signal.aborted ? late : stderr || `exit code ${result.code}`;
    return { stdout: stdout!, failure };
  } catch (error) {
    return { stdout: "", failure: messageOf(error) };
  } finally {
    clearTimeout(timer);
  }
}

/** Runs a program on our own terminal, and returns its exit code. */
export async function runAttached(
  [program, ...args]: readonly string[],
  options: Pick<RunOptions, "cwd" | "env">,
): Promise<number> {
  return (await new Deno.Command(program!, { args, ...options, clearEnv: true, stdin: "null" }).spawn().status).code;
}
