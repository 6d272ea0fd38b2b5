// What a replay comes to, in memory that does not grow with the number of calls.
import { shortHash } from "../../lib/text.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import type { Lost, PastVerdict } from "./verdict.ts";

const REMEMBERED_CALLS = 100_000;
const VERDICTS = ["deny", "ask", "depends"] as const;

export interface Example {
  call: string;
  /** Null where the verdict depends on what is gone. */
  reason: string | null;
  time: string | null;
  host: string;
  project: string;
  transcript: string;
  line: number;
}

export interface Group {
  rule: string;
  verdict: PastVerdict["verdict"];
  dependsOn: Lost | null;
  count: number;
  examples: Example[];
}

export class Tally {
  readonly counts = { calls: 0, pass: 0, deny: 0, ask: 0, depends: 0, repeated: 0 };
  private readonly groups = new Map<string, Group>();
  private recent = new Set<number>();
  private older = new Set<number>();

  constructor(private readonly maxExamples: number) {}

  /** False for a copy of a recent call, as a forked session holds. */
  isNew(identity: string): boolean {
    const key = parseInt(shortHash(identity).slice(3), 16);
    if (this.recent.has(key) || this.older.has(key)) return this.counts.repeated++, false;
    if (this.recent.add(key).size >= REMEMBERED_CALLS) [this.older, this.recent] = [this.recent, new Set()];
    return true;
  }

  add(ruling: PastVerdict | undefined, example: Omit<Example, "reason">): void {
    this.counts.calls++;
    this.counts[ruling?.verdict ?? "pass"]++;
    if (!ruling) return;
    const { rule, verdict } = ruling;
    const dependsOn = "lost" in ruling ? ruling.lost : null;
    const key = `${rule} ${verdict} ${dependsOn}`;
    const group = this.groups.get(key) ?? { rule, verdict, dependsOn, count: 0, examples: [] };
    this.groups.set(key, group);
    group.count++;
    if (group.examples.length >= this.maxExamples) return;
    const call = excerpt(example.call, 300);
    if (group.examples.some((other) => other.call === call)) return;
    group.examples.push({ ...example, call, reason: "seen" in ruling ? excerpt(ruling.seen, 400) : null });
  }

  /** Refusals first, and the commonest first among them. */
  byRule(): Group[] {
    return [...this.groups.values()].sort((a, b) =>
      VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || b.count - a.count || a.rule.localeCompare(b.rule)
    );
  }
}
