// Where a report's period begins, and how its times are shown.
import { DAY_MS, HOUR_MS, localDay, localTime } from "../../lib/time.ts";

const UNITS: [RegExp, number][] = [
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, HOUR_MS],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|weeks?)$/, 7 * DAY_MS],
];
const AGE = /^(\d{1,6}(?:\.\d{1,3})?) ?([a-z]+)(?: ago)?$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)(z|[+-]\d\d:\d\d)?)?$/;

/** A date without a zone is the reader's own. Undefined if the text is no time. */
export function parseSince(typed: string, now: number): number | undefined {
  const text = typed.trim().toLowerCase();
  if (text === "today" || text === "yesterday") {
    const midnight = Date.parse(`${localDay(now)}T00:00`);
    return text === "today" ? midnight : Date.parse(`${localDay(midnight - 1)}T00:00`);
  }
  const [, count, unit = ""] = AGE.exec(text) ?? [];
  const size = UNITS.find(([names]) => names.test(unit))?.[1];
  if (size) return Math.max(0, now - Number(count) * size);
  const [, day, clock = "00:00", zone = ""] = DATE.exec(text) ?? [];
  const time = Date.parse(`${day}T${clock}${zone.toUpperCase()}`);
  // `Date` would take the 30th of February for a day in March.
  return !day || Number.isNaN(time) || !new Date(day).toISOString().startsWith(day) ? undefined : time;
}

/** `2026-01-31 09:05` */
export function minute(time: string | number): string {
  return localTime(time).replace(/:\d\d$/, "");
}

/** `2026-01-31 09:05–11:40`, with the second day only if it differs. */
export function span(from: string, to: string): string {
  const [start, end] = [minute(from), minute(to)];
  if (start === end) return start;
  return localDay(from) === localDay(to) ? `${start}–${end.slice(11)}` : `${start} to ${end}`;
}
