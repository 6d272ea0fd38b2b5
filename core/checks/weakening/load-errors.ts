import type { Finding } from "../findings/index.ts";
import { looksEnvironmental } from "../gates/compare.ts";

const CANNOT_LOAD = [
  /cannot find|can't resolve|(could not|failed to|unable to) (find|resolve|load|parse)|not found|no such file|ENOENT/i,
  /ModuleNotFound|ImportError|No module named|does not provide an export|no exported member|unresolved import/,
  /SyntaxError|Parsing error|Unexpected token|Unknown file extension|undefined reference|No rule to make/,
  /is not (a function|a constructor|defined)|has no (attribute|field or method)|undefined: |no method named/,
  /build failed|could not compile|\bE0\d{3}\b|TS(2307|2550|2583|5\d{3}|6\d{3}|17004)\b|unrecognized arguments/,
];

/** The check never got as far as judging the code: something that it names is missing, or cannot be read. */
export function isLoadError(finding: Finding): boolean {
  const said = `${finding.name ?? ""} ${finding.message}`;
  return CANNOT_LOAD.some((pattern) => pattern.test(said)) || looksEnvironmental(finding);
}

export function isAboutCoverage({ name, message }: Finding): boolean {
  return !name && /coverage|fail[-_]under/i.test(message);
}
