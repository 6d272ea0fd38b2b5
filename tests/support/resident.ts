// `resident.ts <socket>`: calls the `main` of one entry after another, each as if the process had been started for it.
// Starting Deno and loading the source cost many times what a hook does, so a run pays for them only a few times.
import { RUNNER_LOCK } from "./hermetic.ts";
import { receive, send } from "./pool.ts";

const EXIT = Symbol("exit");
const clock = performance.now.bind(performance);

function replaceEnvironment(env) {
  for (const name of Object.keys(Deno.env.toObject())) Deno.env.delete(name);
  for (const [name, value] of Object.entries(env)) Deno.env.set(name, value);
}

/** Returns a function that gives what has been written since. */
function capture(stream) {
  const chunks = [];
  stream.writeSync = (bytes) => (chunks.push(bytes.slice()), bytes.length);
  return () => new Blob(chunks).text();
}

function feed(input) {
  Deno.stdin.readSync = (buffer) => {
    const chunk = input.subarray(0, buffer.length);
    buffer.set(chunk);
    input = input.subarray(chunk.length);
    return chunk.length || null;
  };
}

async function call({ entry, args, cwd, env }, input) {
  const { main } = await import(entry);
  Deno.chdir(cwd);
  replaceEnvironment(env);
  feed(input);
  const [stdout, stderr] = [capture(Deno.stdout), capture(Deno.stderr)];
  // A hook's deadline counts from the start of its process.
  const started = clock();
  performance.now = () => clock() - started;
  delete globalThis[Symbol.for("tlc.deadline")];
  Error.stackTraceLimit = 10;
  const { promise: exited, resolve } = Promise.withResolvers();
  Deno.exit = (code) => {
    resolve(code);
    throw EXIT;
  };
  const ended = Promise.try(main, args).catch((error) => {
    if (error !== EXIT) Deno.stderr.writeSync(new TextEncoder().encode(`error: ${Deno.inspect(error)}\n`));
    return 1;
  });
  const code = await Promise.race([exited, ended]) ?? 0;
  return { code, stdout: await stdout(), stderr: await stderr() };
}

// The lock comes free when the run ends, however it ends.
const { exit } = Deno;
Deno.openSync(`${Deno.env.get("TLC_TEST_RUN")}/${RUNNER_LOCK}`).lock().then(() => exit(0));

const listener = Deno.listen({ transport: "unix", path: Deno.args[0] });
console.log("listening");
for await (const connection of listener) {
  const request = await receive(connection);
  const end = request.indexOf(10);
  const header = JSON.parse(new TextDecoder().decode(request.subarray(0, end)));
  await send(connection, JSON.stringify(await call(header, request.subarray(end + 1))));
  connection.close();
}
