// A lesson, read from a record in harness-toolkit's format.
import { asText, asTexts, isObject, type JsonObject } from "../../lib/json.ts";

export type Tier = "core" | "global" | "project";

export const ANY_GATE = "any";
export const IN_SESSION = "authored-in-session";

export interface Ref {
  path: string;
  symbol?: string;
}

function bounded(value: unknown, most: number, fallback: number): number {
  return typeof value === "number" ? Math.min(Math.max(value, 0), most) : fallback;
}

export function countOf(value: unknown): number {
  return bounded(value, Number.MAX_SAFE_INTEGER, 0);
}

/** `path` or `path:symbol` */
export function parseRef(text: string): Ref {
  const colon = text.indexOf(":");
  const symbol = colon < 0 ? "" : text.slice(colon + 1);
  return { path: colon < 0 ? text : text.slice(0, colon), ...symbol ? { symbol } : {} };
}

function readRef(value: unknown): Ref {
  if (typeof value === "string") return parseRef(value);
  // A ref that cannot be read never resolves, which withholds its lesson.
  return isObject(value) ? { path: asText(value.path) ?? "", symbol: asText(value.symbol) } : { path: "" };
}

/** Any field but the id and the instruction may be missing or wrong. What ranking does not need is read on demand. */
export class Lesson {
  readonly id: string;
  readonly instruction: string;
  readonly status: "candidate" | "active" | "quarantine";
  /** Made from a gate's failure. Only these fade. */
  readonly automatic: boolean;
  readonly pinned: boolean;
  readonly confidence: number;
  readonly priority: number;
  readonly lastSeen: number;

  constructor(
    /** The record itself. Changes are made to it, so that fields we do not know survive. */
    readonly stored: JsonObject,
    readonly tier: Tier,
    /** It comes from a file that the repository tracks, so a stranger may have written it. */
    readonly foreign: boolean = false,
  ) {
    const { status = "active" } = stored;
    this.id = stored.id as string;
    this.instruction = stored.instruction as string;
    this.status = status === "active" || status === "candidate" ? status : "quarantine";
    this.automatic = stored.source === "project";
    this.pinned = stored.pinned === true && !foreign;
    this.confidence = bounded(stored.confidence, 1, 0.8);
    this.priority = bounded(stored.priority, 100, 80);
    this.lastSeen = Date.parse(asText(stored.lastSeenAt) ?? "") || 0;
  }

  get gate(): string {
    return asText(this.stored.failedGate) ?? ANY_GATE;
  }

  /** The id of a rule that does what the lesson asks. */
  get enforcer(): string | undefined {
    return asText(this.stored.enforced_by)?.trim();
  }

  get tokens(): string[] {
    return asTexts(this.stored.triggerTokens);
  }

  get refs(): Ref[] {
    const { refs } = this.stored;
    return Array.isArray(refs) ? refs.map(readRef) : refs ? [readRef(refs)] : [];
  }
}

function isLesson(record: unknown): record is JsonObject {
  return isObject(record) && asText(record.id) !== undefined && Boolean(asText(record.instruction)?.trim());
}

/** Undefined for a record with no id or no instruction. */
export function readLesson(record: unknown, tier: Tier): Lesson | undefined {
  return isLesson(record) ? new Lesson(record, tier) : undefined;
}

export function readLessons(records: readonly unknown[], tier: Tier, foreign = false): Lesson[] {
  return records.filter(isLesson).map((record) => new Lesson(record, tier, foreign));
}

/** Of lessons with one id, the first stands. */
export function distinct(lessons: readonly Lesson[]): Lesson[] {
  const seen = new Set<string>();
  return lessons.filter(({ id }) => !seen.has(id) && seen.add(id));
}

/** With every field that harness-toolkit expects. */
export function newRecord(id: string, fields: JsonObject, time: string): JsonObject {
  return {
    id,
    scope: "gate-execution",
    failedGate: ANY_GATE,
    category: "authored",
    triggerTokens: [],
    instruction: "",
    avoid: "",
    prefer: "",
    preRetryCheck: "",
    source: "manual",
    tier: "project",
    status: "active",
    confidence: 0.8,
    hitCount: 1,
    priority: 80,
    pinned: false,
    refs: [],
    sessionKeys: [],
    injectedCount: 0,
    gradeableCount: 0,
    helpedCount: 0,
    neutralCount: 0,
    firstSeenAt: time,
    lastSeenAt: time,
    lastAccessedAt: time,
    updatedAt: time,
    ...fields,
  };
}

/** `test` also stands for `test in packages/api`, and `ship` for `ship-gate`. */
export function namesGate(name: string, check: string): boolean {
  return check === name || check === `${name}-gate` || check.startsWith(`${name} in `);
}
