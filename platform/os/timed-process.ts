// A program that is stopped at a deadline, with everything that it started.

export interface TimedCommand {
  program: string;
  args: string[];
  cwd?: string;
  env: Record<string, string>;
  input?: Uint8Array;
  /** Milliseconds since the epoch. */
  deadline: number;
  /** In a process group of its own, which can be killed whole but does not get the terminal's Ctrl-C. */
  grouped: boolean;
}

export interface Ended {
  code: number;
  /** Standard output after a success, and standard error after a failure. */
  output: Uint8Array;
}

/** Undefined at the deadline. Its text also runs in the worker below, so it may use nothing else of this module. */
export async function runTimed(command: TimedCommand): Promise<Ended & { stdout: Uint8Array } | undefined> {
  const { program, args, cwd, env, input, deadline } = command;
  if (Date.now() >= deadline) return undefined;
  const detached = command.grouped && Deno.build.os !== "windows";
  const streams = { stdin: input ? "piped" : "null", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, detached, ...streams }).spawn();
  const kill = (): void => {
    try {
      if (detached) Deno.kill(-child.pid, "SIGKILL");
      else child.kill("SIGKILL");
    } catch {
      // Nothing of it is left.
    }
  };
  const collect = async (stream: ReadableStream<Uint8Array>): Promise<Uint8Array> => {
    const chunks = await Array.fromAsync(stream);
    const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
    let filled = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, filled);
      filled += chunk.length;
    }
    return bytes;
  };
  const finish = async (): Promise<Ended & { stdout: Uint8Array }> => {
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
    const writer = input && child.stdin.getWriter();
    // The program may leave early, and its exit code then says why.
    await writer?.write(input!).then(() => writer.close()).catch(() => {});
    const { code } = await child.status;
    // What it left running would hold the pipes open.
    if (detached) kill();
    return { code, stdout: await stdout, output: await (code === 0 ? stdout : stderr) };
  };
  // The first `setTimeout` loads Node's timers, which takes as long as git does.
  const late = AbortSignal.timeout(Math.min(Math.max(0, deadline - Date.now()), 2 ** 31 - 1));
  const { promise: expired, resolve } = Promise.withResolvers<undefined>();
  const expire = (): void => resolve(undefined);
  late.addEventListener("abort", expire);
  try {
    const ended = await Promise.race([finish(), expired]);
    if (ended) return ended;
    kill();
    await child.status;
    return undefined;
  } finally {
    late.removeEventListener("abort", expire);
  }
}

/** The worker's reply, in shared memory: three integers (the state, the exit code, the length), then the output. */
const LAYOUT = { headerBytes: 12, waiting: 0, ended: 1, late: 2, failed: 3 };
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
/** For the worker to kill the program and say so. */
const GRACE_MS = 300;

interface Request {
  command: TimedCommand;
  memory: SharedArrayBuffer;
}

/** The whole of the worker. */
function serve(run: typeof runTimed, layout: typeof LAYOUT): void {
  globalThis.addEventListener("message", async (event) => {
    const { command, memory } = (event as MessageEvent<Request>).data;
    const header = new Int32Array(memory, 0, 3);
    const reply = (state: number, { code, output }: Ended): void => {
      memory.grow(Math.max(memory.byteLength, layout.headerBytes + output.length));
      new Uint8Array(memory, layout.headerBytes, output.length).set(output);
      header.set([code, output.length], 1);
      Atomics.store(header, 0, state);
      Atomics.notify(header, 0);
    };
    try {
      const ended = await run(command);
      reply(ended ? layout.ended : layout.late, ended ?? { code: 0, output: new Uint8Array() });
    } catch (error) {
      reply(layout.failed, { code: 0, output: new TextEncoder().encode((error as Error).message) });
    }
  });
}

let runner: { worker: Worker; memory: SharedArrayBuffer } | undefined;

/**
 * `runTimed` for a caller that cannot await. Deno's `outputSync` has no time limit, so a worker thread runs the program
 * while this one sleeps. The worker lasts until the process calls `exit`.
 */
export function runTimedSync(command: TimedCommand): Ended | undefined {
  if (Date.now() >= command.deadline) return undefined;
  const source = `(${serve})(${runTimed}, ${JSON.stringify(LAYOUT)})`;
  const { worker, memory } = runner ??= {
    worker: new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" }),
    memory: new SharedArrayBuffer(LAYOUT.headerBytes, { maxByteLength: MAX_OUTPUT_BYTES }),
  };
  const header = new Int32Array(memory, 0, 3);
  Atomics.store(header, 0, LAYOUT.waiting);
  worker.postMessage({ command, memory } satisfies Request);
  const limit = command.deadline + GRACE_MS;
  // The wake-up for the last reply may come only now.
  while (Atomics.load(header, 0) === LAYOUT.waiting && Date.now() < limit) {
    Atomics.wait(header, 0, LAYOUT.waiting, limit - Date.now());
  }
  const state = Atomics.load(header, 0);
  if (state === LAYOUT.waiting || state === LAYOUT.late) return undefined;
  const output = new Uint8Array(memory, LAYOUT.headerBytes, header[2]).slice();
  if (state === LAYOUT.failed) throw new Error(new TextDecoder().decode(output));
  return { code: header[1]!, output };
}
