// The secrets in a text that are sure enough to refuse a write for.
import { secretsIn } from "./find.ts";

export interface Credential {
  /** What it is, without any of it. */
  what: string;
  value: string;
}

export function credentialsIn(text: string): Credential[] {
  const certain = secretsIn(text).filter(({ certain }) => certain);
  // A vendor's format says more than a label.
  return certain.sort((a, b) => Number(a.what === "a secret value") - Number(b.what === "a secret value"))
    .map(({ what, start, end }) => ({ what, value: text.slice(start, end).replace(/\\[nr]|[\s"',]/g, "") }));
}
