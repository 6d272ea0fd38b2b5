import { excerpt } from "../../secrets/excerpt.ts";
import { redact } from "../../secrets/redact.ts";
import type { CheckChange } from "../result.ts";

const MAX_CHANGES = 20;
const MAX_LINES = 4;
const MAX_CHARS = 200;

/** Lines are redacted together, since a key spans several. */
function shown(lines: readonly string[]): string[] {
  const text = lines.slice(0, 100).map((line) => line.slice(0, 4096)).join("\n");
  return text ? redact(text).split("\n").slice(0, MAX_LINES).map((line) => excerpt(line, MAX_CHARS)) : [];
}

/** Without repeats, safe to show and store, and with what sends the agent back first. */
export function reported(changes: readonly CheckChange[]): CheckChange[] {
  const distinct = new Map(changes.map((change) => [`${change.file}\0${change.what}`, change]));
  return [...distinct.values()].sort((a, b) => Number(a.kind === "changed") - Number(b.kind === "changed"))
    .slice(0, MAX_CHANGES).map(({ kind, what, test, file, before, after }) => ({
      kind,
      what: excerpt(what, 300),
      ...test && { test: excerpt(test, MAX_CHARS) },
      ...file && { file: excerpt(file, 300) },
      before: shown(before),
      after: shown(after),
    }));
}
