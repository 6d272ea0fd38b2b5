import { shortHash } from "../../lib/text.ts";
import type { Finding } from "./types.ts";
import { showsValue } from "./values.ts";

/** What differs between two runs of one failure. Bare numbers stay, since they are usually the asserted values. */
const NOISE: readonly RegExp[] = [
  /(?:\/private)?(?:\/var\/folders|\/var\/tmp|\/tmp|\/dev\/shm|[\\/]Temp)[\\/][^\s"'`),]*/g,
  /\b(?:tmp[\w-]{6,40}|pytest-\d{1,9}|go-build\d{1,12})\b/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
  /\b0x[\da-f]{9,16}\b|\bat 0x[\da-f]{1,16}\b/gi,
  // A time on the minute was written by the test, not read from a clock.
  /(?:\b\d{4}[-/]\d\d[-/]\d\d[T ]|\b)\d\d:\d\d:(?!00(?:\.0{1,9})?[Z"'])\d\d(?:[.,]\d{1,9})?/g,
  // So was a duration in quotes.
  /(?<![\w."'])(?:\d{1,4}m)?\d{1,12}(?:\.\d{1,9})? ?(?:[nµμum]?s|secs?|(?:milli)?seconds?)\b/g,
  /(?<=localhost|\d\.\d{1,3}\.\d{1,3}\.\d{1,3}|::1?\]?):\d{1,5}\b/g,
  /\b(?:port|pid|process|thread|goroutine|worker|seed|node)[ :=#]{1,3}\d{1,20}\b/gi,
  /(?<=\.[a-z]{1,6})(?::\d{1,9}(?::\d{1,9})?|\(\d{1,9},\d{1,9}\))|\(\d{1,9}:\d{1,9}\)|\bline \d{1,9}/g,
];

/** Whole lines that come and go with the day or a cache: a package manager's news, and a build's progress. */
const CHATTER: readonly RegExp[] = [
  /^(?:npm (?:notice|warn|WARN)\b|npm (?:error|ERR!) (?:A complete log| +\S+debug[\d-]*\.log)|\[notice\] |! Corepack )/,
  /^ *(?:[╭╰]─+[╮╯]|│ *│|│ +(?:Update available!|Changelog: |To update, run|Run ".{1,80}" to update).*)$/,
  /^ +(?:Compiling|Checking|Downloaded) [\w-]+ v\d|^ +(?:Blocking waiting|Downloading crates|Updating crates)|^go: downloading /,
];

export function isChatter(line: string): boolean {
  return CHATTER.some((pattern) => pattern.test(line));
}

const COMPARISON = /^…|\b(?:want|got|expected)\b/i;
const AHEAD_OF_CLIP = 80;

export function withoutNoise(line: string): string {
  const masked = NOISE.reduce((rest, noise) => rest.replace(noise, "#"), line);
  // Where a noisy line is clipped moves with the length of the noise.
  return masked !== line && line.endsWith("…") ? masked.slice(0, AHEAD_OF_CLIP) : masked;
}

/** Of the detail only the compared values count, so editing the failing line to no effect is still the same failure. */
function identity({ name = "", file = "", message, detail = "" }: Finding): string {
  const values = detail.split("\n").map((line) => line.trim())
    .filter((line) => showsValue(line) || COMPARISON.test(line));
  return [name, file, message, ...values].map(withoutNoise).join("\n");
}

/** Equal for two runs that fail the same tests with the same values. */
export function fingerprint(findings: readonly Finding[]): string {
  return shortHash(findings.map(identity).sort().join("\0"));
}
