// Running a command that may hang, flood its output or leave children behind.
import type { GateRun } from "../../core/checks/gates/verdict.ts";
import type { GateCommand } from "../../core/config/gates.ts";
import { messageOf } from "../../core/lib/text.ts";
import { hostEnvironment } from "./host-environment.ts";
import { IS_WINDOWS } from "./system.ts";

const KEPT_BYTES = 256 * 1024;
const CHUNK_BYTES = 64 * 1024;
/** How long output may still arrive after the command has ended. A child that left the group keeps the pipe open. */
const DRAIN_MS = 250;
const CANNOT_START = 127;

/** The first and last bytes of a stream, in fixed memory. */
class HeadAndTail {
  private readonly head = new Uint8Array(KEPT_BYTES);
  private readonly ring = new Uint8Array(KEPT_BYTES);
  private total = 0;

  add(chunk: Uint8Array): void {
    while (chunk.length > 0) {
      const at = this.total % KEPT_BYTES;
      const part = chunk.subarray(0, KEPT_BYTES - at);
      (this.total < KEPT_BYTES ? this.head : this.ring).set(part, at);
      this.total += part.length;
      chunk = chunk.subarray(part.length);
    }
  }

  text(): string {
    const decoder = new TextDecoder();
    const decode = (bytes: Uint8Array): string => decoder.decode(bytes, { stream: true });
    const head = decode(this.head.subarray(0, this.total));
    const omitted = this.total - 2 * KEPT_BYTES;
    if (omitted <= 0) return head + decode(this.ring.subarray(0, Math.max(0, this.total - KEPT_BYTES)));
    const at = this.total % KEPT_BYTES;
    return `${head}\n[${omitted} bytes left out]\n${decode(this.ring.subarray(at))}${
      decode(this.ring.subarray(0, at))
    }`;
  }
}

async function drain(reader: ReadableStreamBYOBReader, into: HeadAndTail): Promise<void> {
  // One buffer, handed back and forth, so that memory does not wait on the garbage collector.
  for (let buffer = new ArrayBuffer(CHUNK_BYTES);;) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) return;
    into.add(value);
    buffer = value.buffer;
  }
}

function argvFor(command: GateCommand): string[] {
  if (IS_WINDOWS) return typeof command === "string" ? ["cmd", "/d", "/s", "/c", `"${command}"`] : [...command];
  // One pipe for both streams keeps their order.
  const argv = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
  return ["/bin/sh", "-c", 'exec "$@" 2>&1', "sh", ...argv];
}

/** Returns what kills the command and all that it started. On POSIX that also happens if we are killed first. */
function guard(pid: number): () => Promise<unknown> {
  const silent = { stdout: "null", stderr: "null" } as const;
  if (IS_WINDOWS) {
    return () => new Deno.Command("taskkill", { args: ["/t", "/f", "/pid", `${pid}`], ...silent }).output();
  }
  const args = ["-c", `read _; kill -s KILL -- -${pid}`];
  const watcher = new Deno.Command("/bin/sh", { args, stdin: "piped", detached: true, ...silent }).spawn();
  watcher.ref();
  return () => watcher.stdin.close().then(() => watcher.status);
}

async function within<Value>(milliseconds: number, work: Promise<Value>): Promise<Value | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await Promise.race([
      work,
      new Promise<undefined>((end) => timer = setTimeout(() => end(undefined), milliseconds)),
    ]);
  } finally {
    clearTimeout(timer);
  }
}

export interface GateProcess {
  command: GateCommand;
  cwd: string;
  seconds: number;
  variables: Record<string, string>;
}

export async function runGateProcess({ command, cwd, seconds, variables }: GateProcess): Promise<GateRun> {
  const started = performance.now();
  const [program, ...args] = argvFor(command);
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command(program!, {
      args,
      cwd,
      clearEnv: true,
      env: { ...hostEnvironment(), ...variables },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
      detached: !IS_WINDOWS,
      windowsRawArguments: typeof command === "string",
    }).spawn();
  } catch (error) {
    return { exitCode: CANNOT_START, output: `not found: ${messageOf(error)}`, durationMs: 0 };
  }
  child.ref();
  const killAll = guard(child.pid);
  const output = new HeadAndTail();
  const readers = [child.stdout, child.stderr].map((stream) => stream.getReader({ mode: "byob" }));
  const drained = Promise.allSettled(readers.map((reader) => drain(reader, output)));
  const status = await within(Math.min(seconds * 1000, 2 ** 31 - 1), child.status);
  const durationMs = Math.round(performance.now() - started);
  await killAll();
  await within(DRAIN_MS, drained);
  await Promise.allSettled(readers.map((reader) => reader.cancel()));
  return { exitCode: status?.code, output: output.text(), durationMs };
}
