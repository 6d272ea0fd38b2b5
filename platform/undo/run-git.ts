// Git as a child that can be given input, run beside others, and stopped at a deadline.
import { hasDeadline } from "../os/deadline.ts";
import { GitFailure } from "../os/git.ts";
import { runTimed } from "../os/timed-process.ts";

export class OutOfTime extends Error {
  constructor() {
    super("the snapshot of the work tree did not finish in time, and the next one will go on from where it stopped");
  }
}

export interface GitCall {
  cwd: string;
  env: Record<string, string>;
  /** Milliseconds since the epoch. */
  deadline: number;
  input?: Uint8Array;
}

/** Git's variables would point us at another repository. Only those that say where its own files are get through. */
export function isRepositoryVariable(name: string): boolean {
  return name.startsWith("GIT_") && !/^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/.test(name);
}

export async function gitOutput(args: readonly string[], { cwd, ...call }: GitCall): Promise<Uint8Array> {
  const command = { program: "git", args: ["-C", cwd, ...args], grouped: hasDeadline(), ...call };
  const ended = await runTimed(command).catch((error) => {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new Error("git was not found on PATH, and snapshots of the work tree need it");
  });
  if (!ended) throw new OutOfTime();
  if (ended.code !== 0) throw new GitFailure(ended.code, new TextDecoder().decode(ended.output));
  return ended.output;
}

/** `Promise.all` that waits for every child even when one fails, so that none outlives the lock. */
export async function together<Tasks extends readonly unknown[] | []>(
  tasks: Tasks,
): Promise<{ -readonly [Key in keyof Tasks]: Awaited<Tasks[Key]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
