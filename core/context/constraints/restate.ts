// Constraints as the model reads them, and what a summary has kept of them.
import type { Constraint } from "./constraint.ts";

/** An older one is still enforced. */
const MAX_RESTATED = 12;

export function quoted({ clause, allowed }: Constraint): string {
  const since = allowed.map(({ act, on }) => on === undefined ? act : `${act} ${on}`).join(", ");
  return `"${clause}"${since && ` (but allowed: ${since})`}`;
}

export function restate(constraints: readonly Constraint[]): string {
  return constraints.length === 0 ? "" : [
    "The user said this earlier in the session, in these words. It holds unless they have since said otherwise:",
    ...constraints.slice(-MAX_RESTATED).map((constraint) => `- ${quoted(constraint)}`),
  ].join("\n");
}

function literal(phrase: string): string {
  return phrase.replace(/^@|\/$/g, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function survivors(constraints: readonly Constraint[], summary: string): Constraint[] {
  const text = summary.toLowerCase().replace(/[`"“”]/g, "").replace(/\s+/g, " ");
  const holds = (phrase: string): boolean =>
    new RegExp(`(?<![a-z0-9])${literal(phrase)}(?:e?s|t?ing|t?ed)?(?![a-z0-9])`).test(text);
  return constraints.filter(({ phrases }) => phrases.every(holds));
}
