// One gate at a time in a checkout: two test runs would fight over its files and ports.
import { readHead, writeAll } from "../os/files.ts";
import { takeLock } from "../os/locks.ts";
import type { Project } from "../session/project.ts";

/** Returns the holder's name if it stays taken. */
export async function takeGateLock(
  { privateDir }: Project,
  name: string,
  seconds: number,
): Promise<{ close(): void } | string> {
  const path = `${privateDir}/grind.lock`;
  const file = await takeLock(path, seconds * 1000);
  if (!file) return readHead(path) || "another session";
  file.truncateSync();
  writeAll(file, name);
  return file;
}
