// Finds a project's lint and test commands by reading its files. Nothing is run.
import type { Files } from "../../session/world.ts";
import { commandText } from "../gates.ts";
import { type Candidate, CHECK_KINDS, type CheckKind } from "./candidate.ts";
import { ECOSYSTEMS } from "./ecosystems/index.ts";
import { Folder } from "./folder.ts";

const MAX_DEPTH = 2;

/** A manifest in one of these is not a part of the product. */
const NOT_A_PART =
  /^(examples?|samples?|demos?|templates?|docs?|tests?|e2e|spec|(__)?fixtures(__)?|testdata|deps|external)$/i;

export interface Check {
  kind: CheckKind;
  /** From the project root. Empty for the root itself. */
  directory: string;
  command: string[];
  source: string;
}

export interface Detection {
  checks: Check[];
  /** What was seen and passed over, one sentence each. */
  notes: string[];
}

function inspect(folder: Folder, directory: string, kinds: readonly CheckKind[]): Detection {
  const located = (source: string): string => directory ? `${directory}/${source}` : source;
  const notes = ECOSYSTEMS.flatMap(({ manifests = [] }) => manifests)
    .filter((name) => folder.has(name) && !folder.json(name))
    .map((name) => `Skipped ${located(name)}: it cannot be read as a JSON object.`);
  const offers = ECOSYSTEMS.map((ecosystem) => ecosystem.candidates(folder));
  const checks: Check[] = [];
  for (const kind of kinds) {
    const best: Candidate[] = [];
    for (const offer of offers) {
      for (const candidate of offer.filter((offered) => offered.kind === kind)) {
        if (candidate.flaw) {
          notes.push(`Skipped ${located(candidate.source)}: ${candidate.flaw}.`);
          continue;
        }
        best.push(candidate);
        break;
      }
    }
    const chosen = best.find(({ declared }) => declared) ?? best[0];
    if (!chosen) continue;
    checks.push({ kind, directory, command: chosen.command, source: located(chosen.source) });
    for (const { command, source } of best.filter((other) => other !== chosen)) {
      notes.push(`Also found, and not used: \`${commandText(command)}\` (${located(source)}).`);
    }
  }
  return { checks, notes };
}

/** A folder with no test command of its own is searched for parts that have one, and for the lint that it lacks. */
function search(folder: Folder, path: string[], kinds: readonly CheckKind[]): Detection[] {
  const own = inspect(folder, path.join("/"), kinds);
  const lacking = kinds.filter((kind) => !own.checks.some((check) => check.kind === kind));
  if (!lacking.includes("test") || path.length === MAX_DEPTH) return [own];
  const parts = [...folder.children()].filter(([name]) => !NOT_A_PART.test(name));
  return [own, ...parts.flatMap(([name, child]) => search(child, [...path, name], lacking))];
}

/** `root` must be a real path. */
export function detect(root: string, files: Files, { windows = false } = {}): Detection {
  const found = search(new Folder(files, root, windows), [], CHECK_KINDS);
  return { checks: found.flatMap(({ checks }) => checks), notes: found.flatMap(({ notes }) => notes) };
}
