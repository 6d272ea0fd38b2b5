// Which of a gate's failures are new since an earlier run.
import { counted } from "../../lib/text.ts";
import { withoutNoise } from "../findings/fingerprint.ts";
import { type Finding, MOST_FINDINGS } from "../findings/index.ts";
import { failureKey, needsSameMessage, subjectOf } from "../findings/keys.ts";
import type { GateVerdict } from "./verdict.ts";

export { looksEnvironmental } from "../findings/keys.ts";

/** A tail this short is the whole output. */
const WHOLE_TAIL_CHARS = 4000;

function keysOf({ findings, failures }: GateVerdict): string[] {
  return [...findings.map(failureKey), ...failures?.unlisted ?? []];
}

/** For each key, whether an earlier one stands for it. Each earlier one does so once, and equal messages pair first. */
function matched(keys: readonly string[], earlier: readonly string[]): boolean[] {
  const same = Map.groupBy(earlier, (key) => key);
  const exact = keys.map((key) => same.get(key)?.pop() !== undefined);
  const alike = Map.groupBy([...same.values()].flat().filter((key) => !needsSameMessage(key)), subjectOf);
  return keys.map((key, at) => exact[at] || alike.get(subjectOf(key))?.pop() !== undefined);
}

function saysTheSame(now: GateVerdict, earlier: GateVerdict): boolean {
  if (now.exitCode !== earlier.exitCode) return false;
  if (now.failures && earlier.failures) return now.failures.digest === earlier.failures.digest;
  const [text, earlierText] = [now, earlier].map(({ outputTail, findings }) =>
    [...outputTail.split("\n").map(withoutNoise), ...findings.map(({ name }) => name)].join("\n")
  );
  return now.outputTail.length < WHOLE_TAIL_CHARS && text === earlierText;
}

/** Numbers are left out: a threshold that was missed is still the same failure at another percentage. */
function freshStrays({ failures }: GateVerdict, earlier: GateVerdict): Finding[] {
  const strays = failures?.strays ?? [];
  if (!earlier.failures) return strays.filter(({ message }) => !earlier.outputTail.includes(message));
  const key = (stray: Finding) => failureKey({ ...stray, message: stray.message.replace(/\d[\d.]*/g, "#") });
  const known = matched(strays.map(key), earlier.failures.strays.map(key));
  return strays.filter((_, at) => !known[at]);
}

/** Why more may be new, though every failure that we could name is old. */
function doubtOf(now: GateVerdict, earlier: GateVerdict): string | undefined {
  const [count, earlierCount] = [now.failures?.count, earlier.failures?.count];
  if (count !== undefined && earlierCount !== undefined && count > earlierCount) {
    return `it counts ${counted(count, "failure")}, and counted ${earlierCount} before`;
  }
  if (now.failures?.partial ?? now.findings.length >= MOST_FINDINGS) return "its output is too long to read them all";
  if (now.failures?.opaque ?? !now.findings.some(({ name }) => name)) return "its output is not what it was before";
  if (earlier.testCount !== undefined && now.testCount === undefined) return "it ended before it had counted its tests";
  // Some runners exit with the number of failures.
  if (now.exitCode !== earlier.exitCode && now.exitCode !== count && keysOf(now).length === keysOf(earlier).length) {
    return `it exits with ${now.exitCode}, and did with ${earlier.exitCode} before`;
  }
}

function unnamed(reason: string): Finding {
  return { message: `The check may have a new failure that cannot be named: ${reason}.` };
}

/** `now` failed. Nothing is `fresh` only if all that fails in it is shown to have failed in `earlier` too. */
export function splitFindings(now: GateVerdict, earlier: GateVerdict): { fresh: Finding[]; known: Finding[] } {
  const { findings } = now;
  if (now.exitCode === undefined) return { fresh: [...findings, { message: "The check timed out." }], known: [] };
  if (!earlier.exitCode) {
    return { fresh: findings.length > 0 ? findings : [unnamed(`it exits with ${now.exitCode} in silence`)], known: [] };
  }
  if (saysTheSame(now, earlier)) return { fresh: [], known: findings };

  // A verdict without `failures` does not know its tests' files either.
  const comparable = (verdict: GateVerdict) =>
    now.failures && earlier.failures
      ? verdict
      : { ...verdict, findings: verdict.findings.map((finding) => ({ ...finding, testFile: undefined })) };
  const isKnown = matched(keysOf(comparable(now)), keysOf(comparable(earlier)));
  const fresh = [...findings.filter((_, at) => !isKnown[at]), ...freshStrays(now, earlier)];
  const unlisted = isKnown.slice(findings.length).filter((known) => !known).length;
  if (unlisted > 0) {
    fresh.push({ message: `The check has ${counted(unlisted, "new failure")} beyond the ${findings.length} listed.` });
  }
  const doubt = fresh.length === 0 ? doubtOf(now, earlier) : undefined;
  return { fresh: doubt ? [unnamed(doubt)] : fresh, known: findings.filter((_, at) => isKnown[at]) };
}
