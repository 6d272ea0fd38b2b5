import { matchesPath } from "../../../lib/glob.ts";
import { relative, resolve } from "../../../lib/paths.ts";
import { asWord } from "../../../session/repository-text.ts";
import type { StopRail, TurnFacts } from "../../stop-rail.ts";
import { claimProtocol, hasClaim, MAX_SEND_BACKS, VERDICT_FILE, workOf } from "./claim.ts";

/** "FAIL: 0 of 12 checks pass" and "did not PASS" hold the word, and are not one. */
export function saysPass(text: string): boolean {
  const opens = (word: string): RegExp =>
    new RegExp(
      `^[^\\w\\n]{0,8}((verdict|result|status)[^\\w\\n]{1,8})?${word}(ed)?\\b(?![ \\t]*[:=][ \\t]*0\\b)`,
      "im",
    );
  const fails = opens("fail").test(text) || /(?<!\b0 )\bFAIL(ED)?\b(?![ \t]*[:=][ \t]*0\b)/.test(text) ||
    /\b(not|no|never|0|n't)[ \t]{1,4}pass/i.test(text);
  return !fails && (opens("pass").test(text) || /\bPASS(ED)?\b(?![ \t]*[:=][ \t]*0\b)/.test(text));
}

/** Why the newest verdict does not cover these files, if it does not. */
function shortfall(facts: TurnFacts, directory: string, paths: readonly string[]): string | undefined {
  const { world: { files }, modifiedAt, now, config, root } = facts;
  const [newest] = files.list(directory)
    .map((run) => `${directory}/${run}/${VERDICT_FILE}`)
    .flatMap((path) => modifiedAt(path) === undefined ? [] : [{ path, at: modifiedAt(path)! }])
    .sort((a, b) => b.at - a.at);
  if (!newest) return "there is no verdict";
  const name = relative(root, newest.path);
  if (!saysPass(files.head(newest.path) ?? "")) return `${name} is not a PASS`;
  if (now - newest.at >= config.shipGate.evidenceMaxAgeHours * 3_600_000) return `${name} is too old`;
  const later = paths.find((path) => (modifiedAt(`${root}/${path}`) ?? 0) > newest.at);
  return later && `${later} changed after ${name} was written`;
}

const CLAIM = ["HARNESS_SHIP_CLAIM: the login page"];
const VERDICT = `evidence/run-1/${VERDICT_FILE}`;

export const shipGate: StopRail = {
  id: "ship-gate",
  summary: "A `HARNESS_SHIP_CLAIM:` has no fresh PASS verdict.",
  switch: "shipGate.enabled",
  isOn: ({ config }) => config.shipGate.enabled,
  protocol: claimProtocol,
  category: "ship-evidence",
  readsChanges: true,
  check(facts) {
    const { runtimePathPrefixes, runtimePathExcludes, evidenceDir } = facts.config.shipGate;
    const runtime = workOf(facts).map(({ path }) => path).filter((path) =>
      (/^Dockerfile(\.[^/]*)?$/.test(path) || runtimePathPrefixes.some((prefix) => matchesPath(prefix, path))) &&
      !runtimePathExcludes.some((pattern) => matchesPath(pattern, path))
    );
    if (runtime.length === 0 || !hasClaim(facts)) return undefined;
    if (evidenceDir === null) facts.warn("no ship claim can pass until shipGate.evidenceDir is set.");
    const why = evidenceDir === null
      ? "the project names no place for evidence"
      : shortfall(facts, resolve(facts.root, evidenceDir), runtime);
    const run = evidenceDir === null
      ? "Tell"
      : `Run the verification that writes ${asWord(evidenceDir)}/<run>/${VERDICT_FILE}, or tell`;
    return why === undefined ? [] : [{
      headline: `work was claimed ready to ship, but ${why}`,
      need: `${run} the user that it is not verified.`,
      maxSendBacks: MAX_SEND_BACKS,
    }];
  },
  examples: {
    config: { shipGate: { enabled: true, evidenceDir: "evidence" } },
    catches: [
      { says: CLAIM, changes: { "Dockerfile": "a" } },
      { says: CLAIM, changes: { "src/a.ts": "a", [VERDICT]: "FAIL: 0 of 12 checks pass" } },
      { says: CLAIM, files: { [VERDICT]: "PASS" }, changes: { "src/a.ts": "a" } },
      {
        says: CLAIM,
        config: { shipGate: { evidenceMaxAgeHours: 0 } },
        changes: { "src/a.ts": "a", [VERDICT]: "PASS" },
      },
      { says: CLAIM, config: { shipGate: { runtimePathPrefixes: ["lib"] } }, changes: { "lib/a.ts": "a" } },
    ],
    passes: [
      { says: CLAIM, changes: { "src/a.ts": "a", [VERDICT]: "Verdict: PASS\n12 passed, 0 failed" } },
      { says: ["Shipped."], changes: { "src/a.ts": "a" } },
      { says: CLAIM, changes: { "lib/a.ts": "a" } },
      {
        says: CLAIM,
        config: { shipGate: { runtimePathExcludes: ["src/generated"] } },
        changes: { "src/generated/a.ts": "a" },
      },
    ],
  },
};
