// The experiments in the folder, and what this turn did to each.
import { basename } from "../../../lib/paths.ts";
import { wordsOf } from "../../../lib/text.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { holderOf, isIn, isMarkdown, isNamed, MARK, nearest, parentOf, PROTOCOL } from "./layout.ts";

export interface Experiment {
  folder: string;
  protocol?: string;
  /** The file that marks it exploratory. */
  mark?: string;
  results: string[];
  /** Of the results: those that the turn wrote, those of them that are new, and those that it first committed. */
  written: string[];
  added: string[];
  committed: string[];
  /** The turn wrote, reworded or deleted the protocol. */
  isEdited: boolean;
  markChange?: "added" | "deleted";
}

/** A formatter or another system's line ends do not change what a protocol says. */
export function wording(text: string | undefined): string | undefined {
  return text === undefined ? undefined : wordsOf(text).join(" ");
}

/** The paths that say what they said before the turn, there or under the name that they were moved from. */
async function unchanged(facts: TurnFacts, isJudged: (path: string) => boolean): Promise<Set<string>> {
  const deleted = facts.changes.filter(({ status }) => status === "deleted").map(({ path }) => path);
  const deletedByName = Map.groupBy(deleted, basename);
  const pairs = facts.changes.filter(({ path }) => isJudged(path)).flatMap(({ path, status }) => {
    const sources = status === "added" ? deletedByName.get(basename(path)) : isNamed(PROTOCOL, path) && [path];
    return status !== "deleted" && sources ? [{ path, sources, isMove: status === "added" }] : [];
  });
  if (pairs.length === 0) return new Set();
  const before = await facts.before([...new Set(pairs.flatMap(({ sources }) => sources))]);
  const after = await facts.after(pairs.map(({ path }) => path));
  const said = new Set([...before].map(([path, text]) => `${basename(path)} ${wording(text)}`));
  return new Set(
    pairs.filter(({ path, sources, isMove }) => {
      const text = wording(after.get(path));
      // A large or binary file is known only by its name.
      if (text === undefined) return isMove && sources.some((source) => !before.has(source));
      return isMove ? said.has(`${basename(path)} ${text}`) : text === wording(before.get(path));
    }).map(({ path }) => path),
  );
}

/** `files` are those in the folder that git does not ignore, and `ignored` the rest. */
export async function experimentsIn(
  facts: TurnFacts,
  top: string,
  files: readonly string[],
  ignored: readonly string[],
): Promise<Experiment[]> {
  const { research, startCommit } = facts;
  const same = await unchanged(facts, (path) => isIn(top, path) && (isNamed(PROTOCOL, path) || !!holderOf(top, path)));
  const statuses = new Map(
    facts.changes.filter(({ path }) => isIn(top, path) && !same.has(path)).map(({ path, status }) => [path, status]),
  );
  const startedAt = facts.turnStartedAt();
  // No snapshot holds an ignored file, so only its time tells.
  for (const path of ignored) {
    if (facts.modifiedAt(`${facts.root}/${path}`)! > startedAt) statuses.set(path, "modified");
  }
  const hasCommitted = startCommit !== "" && facts.head() !== startCommit;
  const committed = new Set(hasCommitted ? research.addedSince(startCommit, top) : []);

  const experiments = new Map<string, Experiment>();
  const at = (folder: string): Experiment => {
    if (!experiments.has(folder)) {
      experiments.set(folder, { folder, results: [], written: [], added: [], committed: [], isEdited: false });
    }
    return experiments.get(folder)!;
  };
  const present = [...files, ...ignored].filter((path) => !research.isEmpty(path));
  const gone = [...statuses.keys()].filter((path) => research.isEmpty(path));
  for (const path of gone) {
    if (isNamed(PROTOCOL, path)) at(parentOf(path)).isEdited = true;
    if (isNamed(MARK, path) && statuses.get(path) !== "added") at(parentOf(path)).markChange = "deleted";
  }
  for (const path of present) {
    const [folder, status] = [parentOf(path), statuses.get(path)];
    if (isNamed(PROTOCOL, path)) Object.assign(at(folder), { protocol: path, isEdited: status !== undefined });
    if (isNamed(MARK, path)) {
      Object.assign(at(folder), { mark: path, markChange: status && status !== "deleted" ? "added" : undefined });
    }
  }
  const declared = new Set(experiments.keys());
  for (const path of present) {
    const holder = holderOf(nearest(declared, parentOf(path)) ?? top, path);
    const folder = holder && nearest(declared, holder);
    // Markdown at the top sums up the experiments.
    if (!holder || (!folder && holder === top && isMarkdown(path))) continue;
    const experiment = at(folder ?? holder);
    experiment.results.push(path);
    if (statuses.has(path)) experiment.written.push(path);
    if (statuses.get(path) === "added") experiment.added.push(path);
    if (committed.has(path)) experiment.committed.push(path);
  }
  return [...experiments.values()];
}
