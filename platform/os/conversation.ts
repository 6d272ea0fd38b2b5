import { hostEnvironment } from "./host-environment.ts";

const SECONDS = 20;

/** Talks to a program a line at a time. It is ended when `talk` is, or when the time is up. */
export async function converse<Value>(
  [program, ...args]: readonly string[],
  cwd: string,
  talk: (send: (line: string) => Promise<void>, next: () => Promise<string>) => Promise<Value>,
): Promise<Value> {
  const streams = { stdin: "piped", stdout: "piped", stderr: "null" } as const;
  const child = new Deno.Command(program!, { args, cwd, clearEnv: true, env: hostEnvironment(), ...streams }).spawn();
  const [writer, reader] = [child.stdin.getWriter(), child.stdout.pipeThrough(new TextDecoderStream()).getReader()];
  const timer = setTimeout(() => reader.cancel(), SECONDS * 1000);
  let unread = "";
  const next = async (): Promise<string> => {
    while (!unread.includes("\n")) {
      const { value, done } = await reader.read();
      if (done) throw new Error(`${program} ended, or gave no answer in ${SECONDS} seconds`);
      unread += value;
    }
    const line = unread.slice(0, unread.indexOf("\n"));
    unread = unread.slice(line.length + 1);
    return line;
  };
  try {
    return await talk((line) => writer.write(new TextEncoder().encode(`${line}\n`)), next);
  } finally {
    clearTimeout(timer);
    await Promise.allSettled([writer.close(), reader.cancel(), Promise.try(() => child.kill())]);
    child.unref();
  }
}
