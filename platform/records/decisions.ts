// The latest decisions, in a time that does not grow with the record however rare they are in it.
import { attempt } from "../../core/lib/attempt.ts";
import { compareText } from "../../core/lib/text.ts";
import { type Decision, decisionIn } from "../../core/records/decision.ts";
import { kindOf } from "../os/files.ts";
import { fromFile, lineAt, linesFrom, lineStillAt, markOf } from "../os/lines.ts";
import { Store } from "../os/store.ts";
import type { Project } from "../session/project.ts";
import { signalFiles } from "./record-reader.ts";

const INDEXED = 1000;
/** Reading this much costs less than saving the index. */
const WORTH_SAVING_BYTES = 128 * 1024;

/** Where the last decisions start, up to the marked line. It is a cache: without it they are only slower to find. */
interface Index {
  mark: string;
  starts: number[];
}

function decisionStarts(file: Deno.FsFile, store: Store<Index>, count: number): number[] {
  const index = count <= INDEXED && kindOf(store.path) ? attempt(() => store.read()) : undefined;
  const known = index && lineStillAt(file, index.mark);
  const starts = known ? index.starts : [];
  const from = known?.end ?? 0;
  let last = known;
  for (last of linesFrom(file, from)) if (decisionIn(last.text)) starts.push(last.start);
  if (last && last.end - from > WORTH_SAVING_BYTES) {
    const fresh = { mark: markOf(last), starts: starts.slice(-INDEXED) };
    attempt(() => store.update((stored) => Object.assign(stored, fresh)));
  }
  return starts.slice(-count);
}

/** Newest first. */
export function latestDecisions(project: Project, count: number): Decision[] {
  return signalFiles(project).flatMap((path, place) => {
    const store = new Store<Index>(`${project.privateDir}/decisions-${place}.json`, () => ({ mark: "", starts: [] }));
    const decisionsIn = (file: Deno.FsFile): Decision[] =>
      decisionStarts(file, store, count).reverse().flatMap((start) =>
        decisionIn(lineAt(file, start)?.text ?? "") ?? []
      );
    return [...fromFile(path, decisionsIn)];
  }).sort((a, b) => compareText(b.time, a.time)).slice(0, count);
}
