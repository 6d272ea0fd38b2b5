// What `tlc status` already finds: config errors, untrusted gates, a pause, divergence, drift and faults.
import { SECTIONS } from "../status/sections.ts";
import type { Check } from "./check.ts";

/** Checks of their own go further with these. */
const EXTENDED = ["runtime", "hosts"];

export const FROM_STATUS: Record<string, Check> = Object.fromEntries(
  Object.entries(SECTIONS).filter(([id]) => !EXTENDED.includes(id)).map(([id, section]): [string, Check] => [
    id,
    async (context) => (await section(context)).lines.map((line) => ({ ...line, always: id === "config" })),
  ]),
);
