import { relative } from "../../lib/paths.ts";
import { counted } from "../../lib/text.ts";
import { emptyWriteLog, neighboursWrites, type Write } from "../../session/writes.ts";
import { writtenBy } from "../../shell/written.ts";
import type { RailContext } from "../rail.ts";
import type { ToolRail } from "../tool-rail.ts";

const MAX_READS = 100;

interface Reads {
  reads: { path: string; at: number; call?: string }[];
}

const noReads = (): Reads => ({ reads: [] });

function recentWrites({ shared, session, now }: RailContext): Write[] {
  return neighboursWrites(shared("writes", emptyWriteLog).read().writes, session, now);
}

const THEIRS = { write: "src/a.ts", text: "theirs", byAnotherSession: true };

export const editCollision: ToolRail = {
  id: "edit-collision",
  summary: "Writing a file that another live session wrote in the last ten minutes, without reading it again.",
  switch: "always on",
  isOn: () => true,
  watches: () => ["contested"],
  check(facts) {
    const paths = writtenBy(facts.analysis, facts.root);
    const theirs = paths.length === 0 ? [] : recentWrites(facts).filter(({ path }) => paths.includes(path));
    if (theirs.length === 0) return [];
    // A read that the host makes as part of this very edit has not been shown to the model.
    const reads = facts.own("reads", noReads).read().reads.filter(({ call }) =>
      call === undefined || call !== facts.call.id
    );
    return theirs.filter((write) => !reads.some(({ path, at }) => path === write.path && at >= write.at)).map((
      { path, at },
    ) => ({
      verdict: "ask",
      seen: `Another session wrote ${relative(facts.root, path)} ${
        counted(Math.ceil((facts.now - at) / 60_000), "minute")
      } ago.`,
      instead: "Read the file again, then make your edit on top of what it holds now.",
    }));
  },
  after: {
    watches: () => ["contested"],
    note(facts) {
      const theirs = new Set(recentWrites(facts).map(({ path }) => path));
      const read = facts.analysis.effects.flatMap((effect) =>
        effect.kind === "read" && theirs.has(effect.target.path!) ? [effect.target.path!] : []
      );
      if (read.length === 0 || facts.failed) return;
      const reads = read.map((path) => ({ path, at: facts.now, call: facts.call.id }));
      facts.own("reads", noReads).update((log) => log.reads = [...log.reads, ...reads].slice(-MAX_READS));
    },
  },
  examples: {
    config: {},
    catches: [
      { earlier: [THEIRS], call: { write: "src/a.ts", text: "ours" } },
      { earlier: [{ read: "src/a.ts" }, THEIRS], call: { shell: "sed -i s/a/b/ src/a.ts" } },
    ],
    passes: [
      { earlier: [THEIRS, { read: "src/a.ts" }], call: { write: "src/a.ts", text: "ours" } },
      { earlier: [THEIRS, { shell: "cat src/a.ts" }], call: { write: "src/a.ts", text: "ours" } },
      { earlier: [THEIRS], call: { write: "src/b.ts", text: "ours" } },
      { earlier: [{ write: "src/a.ts", text: "ours" }], call: { write: "src/a.ts", text: "again" } },
    ],
  },
};
