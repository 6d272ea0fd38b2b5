// Pairs each earlier test with what it has become.
import type { Finding } from "../findings/index.ts";
import { type Block, testsIn } from "./blocks.ts";
import { namesIn, textOf } from "./lines.ts";
import { callsIn, isPlumbing } from "./signs.ts";
import type { Edit } from "./types.ts";

export interface TestHistory {
  edit: Edit;
  old: Block;
  /** Absent if it is gone. */
  now?: Block;
}

/** Renames are searched for among this many tests on each side, which keeps the time linear. */
const MAX_RENAMES = 200;
const MIN_LIKENESS = 0.4;

function vocabulary({ lines }: Block): { words: Set<string>; calls: Set<string> } {
  const words = namesIn(textOf(lines, "text").slice(0, 4000)).filter((name) => !isPlumbing(name));
  return { words: new Set(words), calls: callsIn(lines.slice(0, 200)) };
}

function pairRenamed(gone: TestHistory[], fresh: Block[], vanished: ReadonlySet<string>): void {
  const candidates = new Map(fresh.slice(0, MAX_RENAMES).map((block) => [block, vocabulary(block)]));
  for (const history of gone.slice(0, MAX_RENAMES)) {
    const old = vocabulary(history.old);
    const subjects = old.calls.difference(vanished);
    let best = MIN_LIKENESS;
    for (const [block, { words, calls }] of candidates) {
      if (subjects.size > 0 && subjects.isDisjointFrom(calls)) continue;
      const likeness = 2 * old.words.intersection(words).size / (old.words.size + words.size);
      if (likeness >= best) [best, history.now] = [likeness, block];
    }
  }
}

export function historiesOf(edits: readonly Edit[], vanished: ReadonlySet<string>): TestHistory[] {
  const files = edits.filter(({ role }) => role === "test");
  const histories: TestHistory[] = files.flatMap((edit) =>
    testsIn(edit.path, edit.before).map((old) => ({ edit, old }))
  );
  const fresh = new Set(files.flatMap(({ path, after }) => testsIn(path, after)));
  const sameness = [
    ({ path, key }: Block) => `${path}\0${key}`,
    ({ lines }: Block) => namesIn(textOf(lines, "text")).join(" "),
    ({ name }: Block) => name,
  ];
  for (const keyOf of sameness) {
    const byKey = Map.groupBy([...fresh].reverse(), keyOf);
    for (const history of histories.filter(({ now }) => !now)) {
      history.now = byKey.get(keyOf(history.old))?.pop();
      if (history.now) fresh.delete(history.now);
    }
  }
  pairRenamed(histories.filter(({ now }) => !now), [...fresh], vanished);
  return histories;
}

/** The earlier test that a failure comes from. Runners put suites before a name, and parameters after it. */
export function historyBehind(
  { name, file, testFile, line }: Finding,
  histories: readonly TestHistory[],
): TestHistory | undefined {
  const inFile = histories.filter(({ edit }) => edit.path === (testFile ?? file));
  const parts = new Set(name?.split(/ [>›] |::|[./[ ]/));
  const isNamed = ({ old }: TestHistory): boolean =>
    name === old.name || name?.endsWith(` ${old.name}`) || (/^test/i.test(old.name) && parts.has(old.name)) ||
    name?.endsWith(`::${old.name}`) === true;
  const holdsLine = ({ edit, old: { lines } }: TestHistory): boolean =>
    edit.path === file && edit.earlier === undefined && line !== undefined && lines[0]!.number <= line &&
    line <= lines.at(-1)!.number;
  return inFile.find(holdsLine) ?? inFile.find(isNamed) ?? histories.find(isNamed);
}
