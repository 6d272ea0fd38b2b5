import { fingerprint } from "../../checks/findings/index.ts";
import type { Failure } from "../../checks/result.ts";
import { automaticId, noteFailure, noteFix } from "./automatic.ts";
import { grade, isVerdict, verdictsFor } from "./credit.ts";
import type { Lesson } from "./lesson.ts";
import { bearsOn, forRetry, type LessonSettings } from "./select.ts";
import { UNTRUSTED_FLAG } from "../../rails/call/untrusted/rail.ts";
import type { LessonStores } from "../../../platform/context/lesson-files.ts";
import { markShown, storesOf } from "../sources/lessons.ts";
import type { Offer } from "../source.ts";
import { refreshLessonFiles } from "../../../hooks/steps/garden.ts";
import { gateLedger } from "../../checks/gates/runner.ts";
import type { Stop } from "../../checks/turn-end.ts";

/** The checks that run a command. A rail's breach says what to do, and has nothing to be remembered for. */
const GATE_RULES = ["grind", "docs"];

function gradeShown({ results }: Stop, stores: LessonStores): void {
  if (!stores.usage.read().pending.some((credit) => verdictsFor(credit, results).length > 0)) return;
  stores.usage.update((usage) => grade(usage, results));
  stores.settleUsage();
}

async function noteGates({ hook, results }: Stop, stores: LessonStores, settings: LessonSettings): Promise<void> {
  const statuses: unknown[] = [];
  for (const result of results.filter((each) => GATE_RULES.includes(each.rule) && isVerdict(each))) {
    const { check, facts } = result;
    if (result.status === "fail") {
      const id = await automaticId(check, fingerprint(result.findings));
      const untrusted = hook.session.read().flags.includes(UNTRUSTED_FLAG);
      const context = { ...stores.present, session: hook.key, untrusted, settings };
      statuses.push(stores.update("project", (records) => noteFailure(records, id, result, context)));
    } else if (typeof facts?.mended === "string") {
      const id = await automaticId(check, facts.mended.slice(`${check}:`.length));
      const fix = gateLedger(hook.project).read().resolutions.find((each) => each.fingerprint === facts.mended);
      if (fix) statuses.push(stores.update("project", (records) => noteFix(records, id, fix.files, stores.present)));
    }
  }
  if (statuses.includes("active")) refreshLessonFiles(hook, stores, settings);
}

/** Learns from this stop's results, and offers the lessons that bear on what the agent is sent back for. */
export async function learn(stop: Stop, sendBack: readonly Failure[]): Promise<Offer[]> {
  const { hook, config: { intelligence: { lessons: settings } }, results } = stop;
  if (!settings.enabled || results.length === 0) return [];
  const stores = storesOf(hook);
  hook.attempt("grade the lessons", () => gradeShown(stop, stores));
  await hook.attemptAsync("keep this turn's lessons", () => noteGates(stop, stores, settings));
  if (sendBack.length === 0) return [];
  const { lessons, text } = forRetry(stores.read(), sendBack, hook.key, settings, stores.present);
  const failed = (lesson: Lesson): string => sendBack.find((failure) => bearsOn(lesson, failure))!.check;
  return [{ name: "retry-lessons", text, delivered: () => markShown(hook, stores, lessons, { failed }) }];
}
