// What becomes of lessons when a turn or a session ends.
import { fingerprint } from "../../checks/findings/index.ts";
import { ledgerOf } from "../../checks/gates/ledger.ts";
import type { CheckResult, Failure } from "../../checks/result.ts";
import type { Session } from "../../session/session.ts";
import { UNTRUSTED_FLAG } from "../../session/state.ts";
import type { Offer } from "../compose.ts";
import { goesInFile, writeRulesFile } from "../rules-file.ts";
import { automaticId, noteFailure, noteFix } from "./automatic.ts";
import { grade, isVerdict, verdictsFor } from "./credit.ts";
import { type LessonPolicy, presentUnder } from "./enforced.ts";
import type { Lesson } from "./lesson.ts";
import { bearsOn, forRetry, forSession, isSpecific, type LessonSettings } from "./select.ts";
import { type LessonPorts, markShown } from "./shown.ts";
import type { LessonStores } from "./stores.ts";

/** The checks that run a command. A rail's breach says what to do, and has nothing to be remembered for. */
const GATE_RULES = ["grind", "docs", "ui"];

/** A host reads its rules files before any hook runs, so the next session's lessons must be there already. */
function refreshFiles(session: Session, ports: LessonPorts, stores: LessonStores, policy: LessonPolicy): void {
  const settings = policy.config.intelligence.lessons;
  for (const host of ports.hosts().filter((each) => goesInFile(each, settings.syncRulesFile))) {
    const chosen = session.attempt(
      "choose the lessons",
      () => forSession(stores.read(), settings, presentUnder(policy, stores, host)),
    );
    if (chosen) writeRulesFile(session, ports, host, "lessons", chosen.text);
  }
}

function gradeShown(stores: LessonStores, results: readonly CheckResult[]): void {
  if (!stores.usage.read().pending.some((credit) => verdictsFor(credit, results).length > 0)) return;
  stores.usage.update((usage) => grade(usage, results));
  stores.settleUsage();
}

/** Returns whether a lesson is active after it. */
async function noteGate(
  session: Session,
  stores: LessonStores,
  settings: LessonSettings,
  result: CheckResult,
): Promise<boolean> {
  const { check, facts } = result;
  if (result.status === "fail") {
    if (!isSpecific(result)) return false;
    const id = await automaticId(check, fingerprint(result.findings));
    const untrusted = session.state.read().flags.includes(UNTRUSTED_FLAG);
    const context = { ...stores.present, session: session.key, untrusted, settings };
    return stores.update("project", (records) => noteFailure(records, id, result, context)) === "active";
  }
  if (typeof facts?.mended !== "string") return false;
  const id = await automaticId(check, facts.mended.slice(`${check}:`.length));
  const fix = ledgerOf(session).read().resolutions.find((each) => each.fingerprint === facts.mended);
  return fix !== undefined &&
    stores.update("project", (records) => noteFix(records, id, fix.files, stores.present)) === "active";
}

/** Learns from a stop's results, and offers the lessons that bear on what the agent is sent back for. */
export async function learn(
  session: Session,
  ports: LessonPorts,
  policy: LessonPolicy,
  results: readonly CheckResult[],
  sendBack: readonly Failure[],
): Promise<Offer[]> {
  const settings = policy.config.intelligence.lessons;
  if (!settings.enabled || results.length === 0) return [];
  const stores = ports.lessons();
  session.attempt("grade the lessons", () => gradeShown(stores, results));
  await session.attemptAsync("keep this turn's lessons", async () => {
    const active: boolean[] = [];
    for (const result of results.filter((each) => GATE_RULES.includes(each.rule) && isVerdict(each))) {
      active.push(await noteGate(session, stores, settings, result));
    }
    if (active.includes(true)) refreshFiles(session, ports, stores, policy);
  });
  if (sendBack.length === 0) return [];
  const { lessons, text } = forRetry(
    stores.read().filter(({ tier }) => tier !== "core" || policy.config.intelligence.autopilot),
    sendBack,
    session.key,
    settings,
    presentUnder(policy, stores, session.host),
  );
  const failed = (lesson: Lesson): string => sendBack.find((failure) => bearsOn(lesson, failure))!.check;
  return [{ name: "retry-lessons", text, delivered: () => markShown(session, stores, lessons, { failed }) }];
}

export function gardenLessons(session: Session, ports: LessonPorts, policy: LessonPolicy): void {
  const settings = policy.config.intelligence.lessons;
  if (!settings.enabled || !settings.gardenOnSessionEnd) return;
  const stores = ports.lessons();
  session.attempt("garden the lessons", () => {
    stores.read();
    // Nobody is left to be told, so a damaged file waits for the next session.
    if (stores.damaged.length === 0) stores.garden(settings);
  });
  refreshFiles(session, ports, stores, policy);
}
