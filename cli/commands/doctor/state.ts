// Whether hooks can keep their state and records. Only trying tells: modes say nothing of a full or read-only disk.
import { ancestors } from "../../../core/lib/paths.ts";
import { messageOf } from "../../../core/lib/text.ts";
import { kindOf, withFile, writeAtomic } from "../../../platform/os/files.ts";
import { withScratch } from "../../../platform/os/setup-files.ts";
import { whyUnsafe } from "../../../platform/session/project-files.ts";
import { shortPath } from "../../kit/format.ts";
import type { Check } from "./check.ts";

async function tryFolder(folder: string): Promise<void> {
  if (kindOf(folder) !== "directory") throw new Error("it is not a folder");
  await withScratch(folder, (scratch) => Promise.resolve(writeAtomic(`${scratch}/trial`, "trial")));
}

function tryRecord(file: string): void {
  if (kindOf(file) !== "file") throw new Error("it is not a regular file");
  withFile(file, { append: true }, () => {});
}

export const state: Check = async ({ machine, project }) => {
  const { harnessDir, privateDir } = project;
  const isSetUp = kindOf(harnessDir) === "directory";
  const unsafe = isSetUp ? whyUnsafe(project, "obs.jsonl") : undefined;
  const records = isSetUp && !unsafe ? `${harnessDir}/state` : privateDir;
  const folders = [`${machine.tlcHome}/state`, `${privateDir}/sessions`, records]
    .flatMap((folder) => [...ancestors(folder)].find(kindOf) ?? []);
  const record = `${records}/obs.jsonl`;
  const problems: string[] = [];
  for (const path of new Set([...folders, ...kindOf(record) ? [record] : []])) {
    try {
      await (path === record ? tryRecord : tryFolder)(path);
    } catch (error) {
      problems.push(`${shortPath(path, machine)}: ${messageOf(error)}. Make it writable, or move it away.`);
    }
  }
  const warnings = unsafe ? [`${unsafe}, so records are kept in ${shortPath(privateDir, machine)}.`] : [];
  if (problems.length > 0) return [{ label: "state", text: "cannot be written", problems, warnings }];
  return unsafe ? [{ label: "state", text: "kept in the machine home", warnings }] : [];
};
