// Lessons made from a gate's failures.
import type { Failure } from "../../checks/result.ts";
import { asText, asTexts, type JsonObject } from "../../lib/json.ts";
import { searchWords } from "../../lib/search-words.ts";
import { listed, sha256 } from "../../lib/text.ts";
import { remember } from "../../session/state.ts";
import { promoteIfDue, removeRecords } from "./garden.ts";
import { countOf, type Lesson, newRecord, readLesson, readLessons } from "./lesson.ts";
import { MAX_INSTRUCTION, tidy } from "./render.ts";
import type { LessonSettings } from "./select.ts";
import type { ValidityContext } from "./validity.ts";

const MAX_TOKENS = 16;
const MAX_SESSIONS = 12;
const MAX_FIX_FILES = 3;
/** Every new failure is a candidate, and a store may never be gardened. */
const MAX_CANDIDATES = 200;

export interface FailureContext extends ValidityContext {
  session: string;
  /** The session has read untrusted content. */
  untrusted: boolean;
  settings: LessonSettings;
}

export async function automaticId(gate: string, fingerprint: string): Promise<string> {
  return `project:${gate}:${(await sha256(`${gate}|${fingerprint}`)).slice(0, 12)}`;
}

/** Without line numbers, which the next edit makes wrong. */
function describe({ findings, headline }: Failure): string {
  const [first] = findings;
  if (!first) return tidy(headline, 200);
  const subject = first.name && first.file ? `${first.name} (${first.file})` : first.name ?? first.file;
  const gist = tidy(subject ? `${subject}: ${first.message}` : first.message, 220);
  return `"${gist}"${findings.length > 1 ? ` and ${findings.length - 1} more` : ""}`;
}

/** Its refs are the files that its text names. */
function restate({ stored, gate }: Lesson, fixedBy: readonly string[], { checkRef, now }: ValidityContext): void {
  const exists = (path: string): boolean => checkRef({ path }) === "present";
  const fixes = fixedBy.filter(exists);
  const fix = fixes.length > 0 ? ` A change to ${listed(fixes, MAX_FIX_FILES)} fixed it.` : "";
  const paths = new Set([...asTexts([stored.failedIn]).filter(exists), ...fixes.slice(0, MAX_FIX_FILES)]);
  Object.assign(stored, {
    instruction: tidy(`The ${gate} gate has failed before with ${asText(stored.failure)}.${fix}`, MAX_INSTRUCTION),
    fixedBy: fixes,
    refs: [...paths].map((path) => ({ path })),
    updatedAt: new Date(now).toISOString(),
  });
}

function candidate(id: string, failure: Failure, { untrusted, now }: FailureContext): JsonObject {
  const text = failure.findings.slice(0, 3).map(({ name, file, message }) => [name, file, message].join(" ")).join(" ");
  const words = searchWords(tidy(text, 1000)).filter((word) => word.length <= 40 && !/^\d/.test(word));
  return newRecord(id, {
    failedGate: failure.check,
    category: "verification",
    triggerTokens: [...new Set(words)].slice(0, MAX_TOKENS),
    instruction: failure.headline,
    source: "project",
    status: "candidate",
    confidence: 0.55,
    priority: 70,
    failure: describe(failure),
    failedIn: failure.findings[0]?.file,
    untrusted: untrusted || undefined,
  }, new Date(now).toISOString());
}

/** Returns the lesson's status afterwards. */
export function noteFailure(records: unknown[], id: string, failure: Failure, context: FailureContext): unknown {
  const all = readLessons(records, "project");
  const known = all.find((lesson) => lesson.id === id);
  const lesson = known ?? readLesson(candidate(id, failure, context), "project")!;
  const { stored } = lesson;
  if (known) {
    stored.hitCount = countOf(stored.hitCount) + 1;
    stored.confidence = Math.min(Math.round(known.confidence * 100 + 8) / 100, 1);
    stored.lastSeenAt = new Date(context.now).toISOString();
    if (known.status === "quarantine") stored.status = "candidate";
  } else {
    const waiting = all.filter(({ automatic, pinned, status }) => automatic && !pinned && status === "candidate");
    removeRecords(records, waiting.sort((a, b) => b.lastSeen - a.lastSeen).slice(MAX_CANDIDATES - 1));
    records.push(stored);
  }
  stored.sessionKeys = remember(asTexts(stored.sessionKeys), [context.session], MAX_SESSIONS);
  stored.failure ??= describe(failure);
  restate(lesson, asTexts(stored.fixedBy), context);
  promoteIfDue(stored, context.settings);
  return stored.status;
}

/** Returns the lesson's status, if there is one for that failure. */
export function noteFix(records: unknown[], id: string, files: readonly string[], present: ValidityContext): unknown {
  const lesson = readLessons(records, "project").find((each) => each.id === id && asText(each.stored.failure));
  if (lesson) restate(lesson, files, present);
  return lesson?.status;
}
