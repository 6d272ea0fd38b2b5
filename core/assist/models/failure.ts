import { excerpt } from "../../secrets/excerpt.ts";

/** Each way that a call can fail, and the one thing to change. */
const FIXES = {
  "no-key": "Set its key.",
  "unknown-member": "See `tlc help second-opinions` for the names.",
  missing: "Install it, or take it off the panel.",
  "bad-url": "Give the endpoint's whole URL.",
  "plain-http": "Use https, or a server on this machine.",
  redirect: "If you trust that address, name it as the endpoint.",
  network: "Check the endpoint and your connection.",
  timeout: "Allow more time, or ask a faster model.",
  key: "Check the key.",
  credit: "Add credit to the account.",
  "rate-limit": "Try again later.",
  server: "Try again later, or ask another model.",
  rejected: "Check the model's name and the size of the request.",
  filtered: "Reword the request, or ask another model.",
  "malformed-reply": "Check that the endpoint speaks this API.",
  empty: "Try again, or ask another model.",
  truncated: "Ask for less at once.",
  unstructured: "Ask a more capable model.",
  "cli-exit": "Run it by hand, and see that it is signed in.",
};

export type FailureKind = keyof typeof FIXES;

export interface Failure {
  failure: FailureKind;
  /** One line, safe to show. */
  detail: string;
}

export function fail(failure: FailureKind, detail: string): Failure {
  return { failure, detail: excerpt(detail.trim(), 300).replace(/\.$/, "") };
}

export function explain({ failure, detail }: Failure): string {
  return `${failure}: ${detail}. ${FIXES[failure]}`;
}
