// Text that a repository supplies reaches the model only in this form.
import { clip, printable } from "../lib/text.ts";
import { excerpt } from "../secrets/excerpt.ts";
import { redact } from "../secrets/redact.ts";

/** Redacted, labelled, and quoted on one line that nothing in it can end, so that it cannot pass for tlc's words. */
export function quoteRepository(text: string, limit = Infinity): string {
  return `[from the repository] ${printable(JSON.stringify(clip(redact(text), limit)))}`;
}

/** A setting that tlc names in a sentence of its own. Anything but one short word is quoted, whoever set it. */
export function asWord(value: string): string {
  const shown = excerpt(value, 120);
  return /^[^\s"`\\]+$/.test(shown) ? shown : JSON.stringify(shown);
}

/** A name that a repository chose for a rule, as one word. */
export function asRuleName(name: string): string {
  return clip(redact(name).replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-"), 60);
}
