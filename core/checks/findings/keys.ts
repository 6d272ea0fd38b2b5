// Compact names for failures, by which two runs are compared.
import { shortHash } from "../../lib/text.ts";
import { withoutNoise } from "./fingerprint.ts";
import type { Finding } from "./types.ts";

const MISSING =
  /\b(?:cannot|can't|could not|couldn't|failed to|unable to) (?:find|resolve|load|open|locate|import)\b|\bno (?:such file|module named|required module)|\bnot (?:found|installed|a git repository|in std)\b|\b(?:does not|doesn't) exist\b|\bunresolved import\b|MODULE_NOT_FOUND|ENOENT|EACCES|EROFS|\bpermission denied\b|(?:NotFound|Import|Load)(?:Error|Exception)\b|\bNotFound\b|\bCommand failed: git\b|'git'.{0,200}exit status/i;

const SUBJECT_CHARS = 12;

/** Whether the failure could come of a file, module or repository that is missing where the check ran. */
export function looksEnvironmental({ message }: Finding): boolean {
  return MISSING.test(message);
}

/** Its test or rule and its file, then a mark, then its message. The mark is `!` when only that message is the same. */
export function failureKey(finding: Finding): string {
  const { name = "", testFile, file = "", message } = finding;
  const subject = shortHash(`${name}\0${withoutNoise(testFile ?? file)}`).slice(0, SUBJECT_CHARS);
  return `${subject}${!name || looksEnvironmental(finding) ? "!" : "."}${shortHash(withoutNoise(message)).slice(0, 8)}`;
}

/** The part of a key that any failure of the same test or rule shares. */
export function subjectOf(key: string): string {
  return key.slice(0, SUBJECT_CHARS);
}

export function needsSameMessage(key: string): boolean {
  return key[SUBJECT_CHARS] === "!";
}
