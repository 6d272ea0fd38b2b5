// The run's resident processes, shared by all test files. Each serves one call at a time, so calls that overlap
// race for real locks in separate processes.
import { DENO_RUN, REPO } from "./hermetic.ts";

/** One for each test file that runs at once, and some for the calls that race. */
const SIZE = navigator.hardwareConcurrency + 3;

/** Writes a whole message, and ends it. */
export async function send(connection, ...parts) {
  for (const part of parts) {
    let bytes = typeof part === "string" ? new TextEncoder().encode(part) : part;
    while (bytes.length > 0) bytes = bytes.subarray(await connection.write(bytes));
  }
  await connection.closeWrite();
}

export async function receive(connection) {
  const chunks = [];
  const buffer = new Uint8Array(64 * 1024);
  for (let count; (count = await connection.read(buffer)) !== null;) chunks.push(buffer.slice(0, count));
  return chunks.length === 1 ? chunks[0] : await new Blob(chunks).bytes();
}

let waited = 0;

/** The first resident that is free, or else a turn at one that is not. It is ours until `lock` is closed. */
async function reserve() {
  const open = (index) => {
    const path = `${Deno.env.get("TLC_TEST_RUN")}/resident-${index}`;
    return { socket: `${path}.sock`, lock: Deno.openSync(`${path}.lock`, { create: true, write: true }) };
  };
  for (let index = 0; index < SIZE; index++) {
    const slot = open(index);
    if (slot.lock.tryLockSync(true)) return slot;
    slot.lock.close();
  }
  const slot = open(waited++ % SIZE);
  await slot.lock.lock(true);
  return slot;
}

async function start(socket) {
  await Deno.remove(socket).catch(() => {});
  const [program, ...flags] = DENO_RUN;
  const args = [...flags, `${REPO}/tests/support/resident.ts`, socket];
  const child = new Deno.Command(program, { args, stdin: "null", stdout: "piped" }).spawn();
  const reader = child.stdout.getReader();
  await reader.read();
  await reader.cancel();
  child.unref();
}

/** Calls `main(args)` of a file of the checkout, and gives `{ code, stdout, stderr }` as its process would. */
export async function callMain(file, args, { cwd, env, stdin = "" }) {
  const { socket, lock } = await reserve();
  using _ = lock;
  const connect = () => Deno.connect({ transport: "unix", path: socket });
  using connection = await connect().catch(() => start(socket).then(connect));
  const entry = new URL(`../../${file}`, import.meta.url).href;
  await send(connection, `${JSON.stringify({ entry, args, cwd, env })}\n`, stdin);
  const reply = await receive(connection);
  if (reply.length === 0) throw new Error(`${file} crashed the process that ran it. Its error is printed above.`);
  return JSON.parse(new TextDecoder().decode(reply));
}
