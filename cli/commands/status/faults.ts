import { messageOf } from "../../../core/lib/text.ts";
import { DAY_MS, localTime } from "../../../core/lib/time.ts";
import { now } from "../../../platform/os/system.ts";
import { latestRows } from "../../../platform/records/records.ts";
import type { Section } from "./section.ts";

const RECENT_DAYS = 7;
const MAX_SHOWN = 5;

export const faults: Section = ({ project }) => {
  const since = new Date(now().getTime() - RECENT_DAYS * DAY_MS).toISOString();
  try {
    // Old rows of any kind count as hits, so that the search stops at them.
    const recent = latestRows(project, MAX_SHOWN, (row) => row.kind === "adapter.error" || row.ts < since)
      .filter((row) => row.ts >= since)
      .map((row) => ({ time: row.ts, host: String(row.provider), message: String(row.attrs.message) }));
    const warnings = recent.map(({ time, host, message }) => `${localTime(time)} (${host}) ${message}`);
    const notes = ["If one repeats, run `tlc doctor --fix`, then see `tlc help troubleshooting`."];
    const line = { label: "faults", text: `the latest in the last ${RECENT_DAYS} days`, notes, warnings };
    return { data: { recent, problems: [] }, lines: recent.length > 0 ? [line] : [] };
  } catch (error) {
    const problems = [`the records cannot be read: ${messageOf(error)}. Make that path readable, or delete it.`];
    return { data: { recent: [], problems }, lines: [{ label: "faults", text: "unknown", problems }] };
  }
};
