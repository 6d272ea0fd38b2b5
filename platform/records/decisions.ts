// The latest decisions, in a time that does not grow with the record however rare they are in it.
import { type Decision, decisionIn } from "../../core/records/decision.ts";
import { kindOf } from "../os/files.ts";
import { lineAt, linesFrom, lineStillAt, markOf, openLines } from "../os/lines.ts";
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

function spare<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

function decisionStarts(file: Deno.FsFile, store: Store<Index>, count: number): number[] {
  const index = count <= INDEXED && kindOf(store.path) ? spare(() => store.read()) : undefined;
  const known = index && lineStillAt(file, index.mark);
  const starts = known ? index.starts : [];
  const from = known?.end ?? 0;
  let last = known;
  for (last of linesFrom(file, from)) if (decisionIn(last.text)) starts.push(last.start);
  if (last && last.end - from > WORTH_SAVING_BYTES) {
    const fresh = { mark: markOf(last), starts: starts.slice(-INDEXED) };
    spare(() => store.update((stored) => Object.assign(stored, fresh)));
  }
  return starts.slice(-count);
}

/** Newest first. */
export function latestDecisions(project: Project, count: number): Decision[] {
  return signalFiles(project).flatMap((path, place) => {
    const file = openLines(path);
    if (!file) return [];
    try {
      const store = new Store<Index>(`${project.privateDir}/decisions-${place}.json`, () => ({ mark: "", starts: [] }));
      return decisionStarts(file, store, count).reverse()
        .flatMap((start) => decisionIn(lineAt(file, start)?.text ?? "") ?? []);
    } finally {
      file.close();
    }
  }).sort((a, b) => a.time < b.time ? 1 : a.time > b.time ? -1 : 0).slice(0, count);
}
