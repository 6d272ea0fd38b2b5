// Times in the reader's zone. `toLocaleString` would do, but loading its locale data costs more than `tlc why` does.

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** `2026-01-31 09:05:00` */
export function localTime(time: string | number): string {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return Number.isNaN(shifted.getTime()) ? "at an unknown time" : shifted.toISOString().slice(0, 19).replace("T", " ");
}

export function localDay(time: string | number): string {
  return localTime(time).slice(0, 10);
}
