import { addTallies, gradeOf } from "../../../core/context/lessons/credit.ts";
import { countOf, type Lesson } from "../../../core/context/lessons/lesson.ts";
import { dataReason, MAX_INSTRUCTION, renderLesson, tidy } from "../../../core/context/lessons/render.ts";
import { forSession } from "../../../core/context/lessons/select.ts";
import { withheldFor } from "../../../core/context/lessons/validity.ts";
import { asText, asTexts, type JsonObject } from "../../../core/lib/json.ts";
import { counted } from "../../../core/lib/text.ts";
import { enforcersFor } from "../../../core/policy/enforcers.ts";
import { lessonFiles } from "../../../platform/context/lesson-files.ts";
import { warn } from "../../kit/progress.ts";
import { columns } from "../../kit/table.ts";
import { findLesson, type LessonsContext, noteIfOff, readAll, report } from "./context.ts";

const WITHHELD = {
  "path-missing": "a ref's file is gone",
  "symbol-missing": "a ref's symbol is gone",
  enforced: "that rule is on",
  pending: "it is not valid yet",
  expired: "it has expired",
  invalid: "a date of its validity cannot be read",
};

export function describe({ present }: LessonsContext, lesson: Lesson): JsonObject {
  const { stored, tier, status, pinned } = lesson;
  const texts = ["instruction", "avoid", "prefer", "preRetryCheck"]
    .map((field) => [field, tidy(asText(stored[field]) ?? "", MAX_INSTRUCTION)]);
  const standing = { withheld: withheldFor(lesson, present) ?? null, data: dataReason(lesson) ?? null };
  return { ...stored, ...Object.fromEntries(texts), tier, status, pinned, ...standing, ...gradeOf(lesson) };
}

function withCounts(context: LessonsContext): Lesson[] {
  const all = readAll(context);
  addTallies(all, context.stores.usage.read());
  return all;
}

function history(lesson: Lesson): string {
  if (lesson.tier === "core") return "built in";
  const [shown, helped, neutral] = ["injected", "helped", "neutral"].map((of) => countOf(lesson.stored[`${of}Count`]));
  const result = gradeOf(lesson).grade === "unproven" ? "unproven" : `helped ${helped}, neutral ${neutral}`;
  return `shown ${counted(shown!, "time")}; ${result}`;
}

function entry({ present, policy }: LessonsContext, lesson: Lesson, atStart = false): string[] {
  const withheld = withheldFor(lesson, present);
  const state = withheld ? `; withheld: ${WITHHELD[withheld]}` : atStart ? "; opens each session" : "";
  const { enforcer } = lesson;
  const standing = !enforcersFor(policy).some(({ id }) => id === enforcer)
    ? ", which is no rule here"
    : present.enforced?.includes(enforcer!)
    ? ""
    : ", which is off";
  const rule = enforcer ? `; enforced by ${tidy(enforcer, 60)}${standing}` : "";
  return [`${tidy(lesson.id, 120)} (${history(lesson)}${rule}${state})`, `  ${renderLesson(lesson).slice(2)}`];
}

export function list(context: LessonsContext): void {
  const { stores, settings, flags } = context;
  const all = withCounts(context);
  const listed = all.filter(({ status }) => flags.all || status === "active");
  const atStart = new Set(settings.enabled ? forSession(all, settings, context.present).lessons : []);
  const hidden = all.length - listed.length;
  if (stores.malformed > 0) {
    warn(`skipped ${counted(stores.malformed, "record")} with no id or no instruction. See \`tlc lessons path\`.`);
  }
  noteIfOff(context);
  const lessons = listed.map((lesson) => describe(context, lesson));
  const lines = listed.flatMap((lesson) => entry(context, lesson, atStart.has(lesson)));
  if (hidden > 0) lines.push("", `Candidates or in quarantine: ${hidden}. --all lists them.`);
  report(context, { enabled: settings.enabled, malformed: stores.malformed, lessons }, lines);
}

export function show(context: LessonsContext, id: string): void {
  const lesson = findLesson(withCounts(context), id);
  const { stored, refs, tokens } = lesson;
  const { present } = context.stores;
  const sessions = asTexts(stored.sessionKeys).length;
  const rows = [
    ...refs.map((ref) => ["Ref", `${ref.path}${ref.symbol ? `:${ref.symbol}` : ""} (${present.checkRef(ref)})`]),
    ["Tokens", tokens.join(", ")],
    ["Valid from", asText(stored.validFrom)],
    ["Valid until", asText(stored.validTo)],
    ["Seen", sessions > 0 ? `${counted(countOf(stored.hitCount), "time")} in ${counted(sessions, "session")}` : ""],
    ["Last seen", asText(stored.lastSeenAt)],
  ].flatMap(([label, value]) => value ? [[label!, tidy(value, MAX_INSTRUCTION)]] : []);
  report(context, describe(context, lesson), [...entry(context, lesson), ...columns(rows)]);
}

export function path(context: LessonsContext): void {
  const { pathOf } = lessonFiles(context.project, context.machine, warn);
  const paths = { project: pathOf("project"), global: pathOf("global") };
  report(context, paths, columns(Object.entries(paths), ""));
}
