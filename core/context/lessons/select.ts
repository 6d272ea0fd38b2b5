// Which lessons are shown: ranking, and packing into a budget.
import type { Failure } from "../../checks/result.ts";
import type { Config } from "../../config/schema.ts";
import { asTexts } from "../../lib/json.ts";
import { STAGNATION } from "./built-in.ts";
import { countOf, type Lesson, namesGate } from "./lesson.ts";
import { tellLesson, tidy } from "./render.ts";
import { type ValidityContext, withheldFor } from "./validity.ts";

export type LessonSettings = Config["intelligence"]["lessons"];

export interface Selection {
  lessons: Lesson[];
  /** Empty when there are none. */
  text: string;
}

export const HOUR = 3_600_000;

/** What is left of its confidence. Only recurrence renews it: being shown must not make a lesson rank higher. */
export function strengthOf(lesson: Lesson, { decayLambda }: LessonSettings, now: number): number {
  const hours = lesson.automatic && !lesson.pinned ? Math.max(now - lesson.lastSeen, 0) / HOUR : 0;
  return lesson.confidence * Math.exp(-decayLambda * hours);
}

/** Pins first, then by score. Of equals, the newest. */
function ranked(
  lessons: readonly Lesson[],
  settings: LessonSettings,
  now: number,
  bearing: (lesson: Lesson) => number = () => 0,
): Lesson[] {
  const scored = lessons.map((lesson) => {
    const boost = lesson.tier === "project" && !lesson.foreign ? settings.projectBoost : 1;
    const relevance = 0.25 + lesson.priority / 200 + bearing(lesson);
    return { lesson, score: relevance * strengthOf(lesson, settings, now) * boost };
  });
  return scored.reverse().sort(({ lesson: a, score: aScore }, { lesson: b, score: bScore }) =>
    Number(b.pinned) - Number(a.pinned) || bScore - aScore || b.priority - a.priority || b.lastSeen - a.lastSeen
  ).map(({ lesson }) => lesson);
}

/** Whole lessons, until one does not fit. The first always does. A last line counts the rest. */
export function pack(
  heading: string,
  best: readonly Lesson[],
  { count, chars }: { count: number; chars: number },
  present: ValidityContext,
): Selection {
  if (count < 1 || chars === 0) return { lessons: [], text: "" };
  const due = best.filter((lesson) => !withheldFor(lesson, present));
  const ending = (shown: number): string =>
    shown < due.length ? `\n(${due.length - shown} more left out for lack of room: \`tlc lessons\`.)` : "";
  const lessons: Lesson[] = [];
  let text = heading;
  for (const lesson of due.slice(0, count)) {
    const longer = `${text}\n${tellLesson(lesson)}`;
    if (lessons.length > 0 && longer.length > chars) break;
    lessons.push(lesson);
    text = longer;
  }
  return { lessons, text: lessons.length > 0 ? text + ending(lessons.length) : "" };
}

export function isStanding({ status, tier }: Lesson): boolean {
  return status === "active" && tier !== "core";
}

/** An automatic lesson is about one failure, so it waits for that failure or for a prompt about it. */
export function forSession(all: readonly Lesson[], settings: LessonSettings, present: ValidityContext): Selection {
  const general = all.filter((lesson) => isStanding(lesson) && (!lesson.automatic || lesson.pinned));
  const budget = { count: settings.maxInjectSession, chars: settings.maxCharsSession };
  return pack("Lessons from earlier work:", ranked(general, settings, present.now), budget, present);
}

/** The tests, rules and places that a failure names. */
function subjectsOf({ findings }: Failure): string[] {
  return findings.flatMap(({ name, file, message }) =>
    name ?? file ?? /\S{1,120}\.\w{1,10}(?=:\d)/.exec(message)?.[0] ?? []
  );
}

export function isSpecific(failure: Failure): boolean {
  return subjectsOf(failure).length > 0;
}

export function bearsOn({ gate, automatic, pinned, tier, instruction }: Lesson, failure: Failure): boolean {
  if (gate === STAGNATION) return failure.category === "stagnation";
  if (!namesGate(gate, failure.check)) return false;
  if (tier === "core") return !failure.report || (failure.rule === "grind" && isSpecific(failure));
  return !automatic || pinned || subjectsOf(failure).some((subject) => instruction.includes(tidy(subject, 120)));
}

/** A candidate must have recurred, and must tell this session something that it has not just read. */
function isWorthARetry({ status, stored }: Lesson, session: string): boolean {
  if (status !== "candidate") return status === "active";
  const sessions = asTexts(stored.sessionKeys);
  return countOf(stored.hitCount) > 1 && !(sessions.length === 1 && sessions[0] === session);
}

export function forRetry(
  all: readonly Lesson[],
  failures: readonly Failure[],
  session: string,
  settings: LessonSettings,
  present: ValidityContext,
): Selection {
  const gates = failures.map(({ check }) => check).join(" ").toLowerCase();
  const seen = failures.flatMap(({ findings }) => findings)
    .map(({ name = "", file = "", message }) => `${name} ${file} ${message}`).join(" ").toLowerCase();
  const bearing = ({ tokens }: Lesson): number =>
    1.2 + (tokens.some((token) => gates.includes(token)) ? 0.35 : 0) +
    0.2 * tokens.filter((token) => seen.includes(token)).length;
  const eligible = all.filter((lesson) =>
    failures.some((failure) => bearsOn(lesson, failure)) && isWorthARetry(lesson, session)
  );
  const budget = { count: settings.maxInjectRetry, chars: settings.maxCharsRetry };
  return pack("Lessons:", ranked(eligible, settings, present.now, bearing), budget, present);
}
