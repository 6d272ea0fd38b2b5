// The time limit of a process that must answer before its host gives up on it. Without one, nothing here limits anything.

export const WAIT_SECONDS = 7;
/** Later than the last wait, so that a rule which needs no git can still earn its deny. */
const WORK_SECONDS = 8;

/** Global, because each bundle has its own copy of this module. */
const STARTED = Symbol.for("tlc.deadline");
const shared = globalThis as { [STARTED]?: number };

/** Counts from the start of the process. */
export function startDeadline(): void {
  shared[STARTED] = Date.now() - performance.now();
}

/** When waiting for git or a lock must end, in milliseconds since the epoch. */
export function waitDeadline(): number {
  return (shared[STARTED] ?? Infinity) + WAIT_SECONDS * 1000;
}

export function hasDeadline(): boolean {
  return shared[STARTED] !== undefined;
}

export function isLate(): boolean {
  return Date.now() >= waitDeadline();
}

/** No timer can interrupt a computation, so long ones call this as they go. */
export function checkTime(spareSeconds = 0): void {
  if (Date.now() >= (shared[STARTED] ?? Infinity) + (WORK_SECONDS - spareSeconds) * 1000) {
    throw new Error("out of time");
  }
}
