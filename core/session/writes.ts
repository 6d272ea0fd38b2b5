// Which session wrote which file. A snapshot shows what changed, but not who changed it.

export interface Write {
  path: string;
  session: string;
  at: number;
  /** Set once its session has ended. */
  ended?: boolean;
}

export interface WriteLog {
  writes: Write[];
}

export function emptyWriteLog(): WriteLog {
  return { writes: [] };
}

const MAX_WRITES = 400;
const RECENT_MINUTES = 10;

export function withWrites(writes: readonly Write[], paths: readonly string[], session: string, at: number): Write[] {
  const again = new Set(paths);
  const older = writes.filter((write) => write.session !== session || !again.has(write.path));
  return [...older, ...paths.map((path) => ({ path, session, at }))].slice(-MAX_WRITES);
}

/** The files that other sessions wrote from `since` on and this one did not, each with the time of its last write. */
export function writtenByOthers(writes: readonly Write[], session: string, since: number): Map<string, number> {
  const recent = writes.filter(({ at }) => at >= since);
  const own = new Set(recent.filter((write) => write.session === session).map(({ path }) => path));
  return new Map(recent.filter(({ path }) => !own.has(path)).map(({ path, at }) => [path, at]));
}

/** What other live sessions wrote in the last ten minutes, and this one has not written since. */
export function neighboursWrites(writes: readonly Write[], session: string, now: number): Write[] {
  return writes.filter((write) =>
    write.session !== session && !write.ended && now - write.at < RECENT_MINUTES * 60_000 &&
    !writes.some((own) => own.session === session && own.path === write.path && own.at >= write.at)
  );
}
