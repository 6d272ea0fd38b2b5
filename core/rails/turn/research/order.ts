// Whether an experiment's protocol, as it is now, was committed before its results.
import type { Addition, ResearchFiles, Revision } from "../../research-files.ts";
import type { TurnFacts } from "../../stop-rail.ts";
import { type Experiment, wording } from "./experiments.ts";
import { holderOf, isNamed, nearest, parentOf, PROTOCOL, under } from "./layout.ts";

export interface Disorder {
  kind: "uncommitted" | "late" | "changed" | "unknown";
  message: string;
}

export const LATE: Disorder = { kind: "late", message: "its results came before its protocol was committed" };
const UNCOMMITTED: Disorder = { kind: "uncommitted", message: "it has results, and no committed protocol" };

function changedFrom(commit: string, path: string): Disorder {
  return { kind: "changed", message: `its protocol is no longer the one in \`git show ${commit}:./${path}\`` };
}

/** The commits with results that follow no other such commit. Branches that were merged may each have one. */
function firstResults(research: ResearchFiles, folders: readonly string[], others: ReadonlySet<string>): Addition[] {
  const all = new Set([...others, ...folders]);
  const isOwn = (path: string): boolean =>
    folders.some((folder) => {
      const holder = holderOf(folder, path);
      return holder !== undefined && nearest(all, holder) === folder;
    });
  let rest = research.additions(folders).filter(({ paths }) => paths.some(isOwn));
  const firsts: Addition[] = [];
  while (rest.length > 0) {
    firsts.push(rest.shift()!);
    const later = rest.length > 0 ? research.descendants(firsts.at(-1)!.commit) : undefined;
    rest = rest.filter(({ commit }) => !later?.has(commit));
  }
  return firsts;
}

/** Where HEAD has the protocol. A move may not be committed yet. */
function committedPath(research: ResearchFiles, path: string, text: string | undefined): string {
  if (text === undefined || research.textAt("HEAD", path) !== undefined) return path;
  return research.removed().find((old) => isNamed(PROTOCOL, old) && wording(research.textAt("HEAD", old)) === text) ??
    path;
}

/** Commits alone would pass a protocol that was written to fit results which lay there uncommitted. */
function wereThereFirst(facts: TurnFacts, { results, written }: Experiment, { at }: Revision): boolean {
  if (at + 1000 <= facts.turnStartedAt() || at > facts.now) return false;
  const fresh = new Set(written);
  const wasThere = new Set(facts.changes.filter(({ status }) => status === "modified").map(({ path }) => path));
  return results.some((path) =>
    wasThere.has(path) || !fresh.has(path) || facts.modifiedAt(`${facts.root}/${path}`)! < at
  );
}

/** `others` are the folders of all the experiments, some of which may lie inside this one. */
export function disorderOf(
  facts: TurnFacts,
  experiment: Experiment,
  others: ReadonlySet<string>,
): Disorder | undefined {
  const { research, startCommit } = facts;
  const { folder, protocol, results } = experiment;
  if (facts.head() === undefined) return results.length > 0 ? UNCOMMITTED : undefined;
  if (!protocol && results.length === 0) return undefined;
  const content = protocol ? research.read(protocol) : undefined;
  if (content && "unread" in content) return { kind: "unknown", message: `its protocol ${content.unread}` };
  const text = wording(content?.text);
  const path = committedPath(research, protocol ?? under(folder, PROTOCOL), text);
  const revisions = research.revisions(path);
  const paths = [...new Set([path, ...revisions.map(({ path }) => path)])];
  const versionIn = (commit: string): { path: string; text?: string } | undefined =>
    paths.map((path) => ({ path, text: wording(research.textAt(commit, path)) })).find(({ text }) => text);
  if (revisions.length === 0) return results.length > 0 ? UNCOMMITTED : undefined;

  const firsts = firstResults(research, [...new Set([folder, ...paths.map(parentOf)])], others);
  if (firsts.length === 0 && results.length === 0) return undefined;
  const bases = firsts.map(({ commit, isCutOff }) => commit.slice(0, 12) + (isCutOff ? "" : "~"));
  for (const base of firsts.length > 0 ? bases : ["HEAD"]) {
    const version = versionIn(base);
    if (!version) return base === "HEAD" ? UNCOMMITTED : LATE;
    if (version.text !== text) return changedFrom(base, version.path);
  }
  if (firsts.some(({ isCutOff }) => isCutOff)) {
    return {
      kind: "unknown",
      message: "this clone is too shallow to show which came first. Run `git fetch --unshallow`",
    };
  }
  const latest = revisions.find(({ isMove }) => !isMove);
  if (!latest || !wereThereFirst(facts, experiment, latest)) return undefined;
  // Results that were committed before the turn have been judged by their commit.
  if (startCommit && firsts.length > 0 && experiment.committed.length === 0) return undefined;
  const atStart = startCommit ? versionIn(startCommit) : undefined;
  if (atStart?.text === text) return undefined;
  return atStart ? changedFrom(startCommit.slice(0, 12), atStart.path) : LATE;
}
