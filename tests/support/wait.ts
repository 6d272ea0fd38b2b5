// Waiting for an event, so that no test sleeps.

/** Only ends a wait that hangs. */
const GIVE_UP_MS = 90_000;

/** Asks `isDone` now, and again whenever something in `folder` changes. */
export async function until(folder, isDone) {
  const watcher = Deno.watchFs(folder);
  const giveUp = setTimeout(() => watcher.close(), GIVE_UP_MS);
  if (await isDone()) return clearTimeout(giveUp), watcher.close();
  for await (const _ of watcher) if (await isDone()) return clearTimeout(giveUp);
  throw new Error(`Gave up waiting for ${isDone}`);
}

/** Takes a file's lock until it is closed. A script waits for that with `flock <path> true`. */
export function hold(path) {
  const lock = Deno.openSync(path, { create: true, write: true });
  lock.lockSync(true);
  return lock;
}

/** Waits until nobody holds a file's lock, as when its holder has died. */
export async function released(path) {
  const { success } = await new Deno.Command("flock", { args: ["-w", `${GIVE_UP_MS / 1000}`, path, "true"] }).output();
  if (!success) throw new Error(`Gave up waiting for the lock on ${path}`);
}
