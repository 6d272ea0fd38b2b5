import { listNames } from "./files.ts";
import { self } from "./self.ts";
import { sizeOf } from "./setup-files.ts";

const LONG_LOG_BYTES = 128 * 1024;

/** Deno compiles parts of itself when they are first used, and caches those too. This script uses ours. */
export const FIRST_USES = `new Deno.Command("");
await new Promise((resume) => setTimeout(resume));
AbortSignal.timeout(0);
await crypto.subtle.digest("SHA-256", new TextEncoder().encode(new TextDecoder().decode()));`;

function logsIn(directory: string): string[] {
  return listNames(directory).filter((name) => name.endsWith("-wal")).map((name) => `${directory}/${name}`);
}

/**
 * Folds the write-ahead logs of Deno's cache databases into them. A short process exits before SQLite does this, and
 * every later start then reads the whole log again.
 */
export async function settleDenoCache(directory: string): Promise<void> {
  const { DatabaseSync } = await import("node:sqlite");
  for (const log of logsIn(directory)) {
    const database = new DatabaseSync(log.slice(0, -"-wal".length));
    try {
      database.exec("PRAGMA busy_timeout = 2000; PRAGMA wal_checkpoint(TRUNCATE)");
    } finally {
      database.close();
    }
  }
}

/** For an installed hook, whose cache has grown since the install or was deleted. */
export async function settleOwnCache(): Promise<void> {
  const directory = self().form === "bundle" ? Deno.env.get("DENO_DIR") : undefined;
  if (directory && logsIn(directory).some((log) => (sizeOf(log) ?? 0) > LONG_LOG_BYTES)) {
    await settleDenoCache(directory);
  }
}
