// Splits a turn's changes into the checks and the code that they check.
import { matchesPath } from "../../lib/glob.ts";
import { basename, isWithin } from "../../lib/paths.ts";
import { isAmongTests } from "../test-files.ts";
import { docTestSides } from "./doc-tests.ts";
import { difference, namesIn } from "./lines.ts";
import { manifestSides } from "./manifests.ts";
import { isBuildFile, isManifest, isSourceCode, roleOf } from "./roles.ts";
import { rustTestSides } from "./rust-tests.ts";
import { type Scripts, scriptsBehind } from "./scripts.ts";
import { addedSuppressions } from "./suppressions.ts";
import type { EarlierChecks, Edit, Variant } from "./types.ts";

export interface CheckSide {
  /** Tests and their data. */
  tests: Edit[];
  /** Config, scripts and suppressions. */
  config: Edit[];
  /** Names that the changed source no longer holds. */
  vanished: ReadonlySet<string>;
  behind: { before: Scripts; after: Scripts };
}

type File = Omit<Edit, "role">;

const BUILD_SWITCH = /skip|exclude|ignore|enabled|filter|onlyIf|threshold|minimum|NoWarn|AsErrors|add_test/i;

const MAX_IGNORE_LINES = 100;

const isGitIgnore = (path: string): boolean => basename(path) === ".gitignore";
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Files of packages that the turn created. Those bring their own tests and config, and had no checks before. */
function inNewPackages(files: readonly File[], directory: string): Set<File> {
  const folders = new Set(
    files.filter(({ path, status, after }) =>
      status === "added" && isManifest(path) && !isAmongTests(path) && /\bname"? ?[:=]/.test(after)
    ).map(({ path }) => folderOf(path)).filter((folder) => folder.length > directory.length + 1),
  );
  const isInside = (path: string): boolean =>
    [...path.matchAll(/\//g)].some(({ index }) => folders.has(path.slice(0, index + 1)));
  return new Set(files.filter(({ path, status }) => status === "added" && isInside(path)));
}

/** Many linters skip what git ignores, even a tracked file. */
function hidesSource({ path, before, after }: File, files: readonly File[]): boolean {
  const folder = folderOf(path);
  const source = files.filter((file) => isSourceCode(file.path) && file.status !== "deleted");
  return difference(before, after).after.slice(0, MAX_IGNORE_LINES).some((line) => {
    const pattern = `${folder}${/\/./.test(line) ? "" : "**/"}${line}`;
    return source.some((file) => matchesPath(pattern, file.path));
  });
}

function configEdit(file: File): Edit[] {
  const { path, status, before, after } = file;
  if (isBuildFile(path) && !Object.values(difference(before, after)).flat().some((line) => BUILD_SWITCH.test(line))) {
    return [];
  }
  const sides = isManifest(path) && status !== "deleted" ? manifestSides(path, before, after) : {};
  return sides ? [{ ...file, role: "config", ...sides }] : [];
}

function testEdit(file: File): Edit[] {
  const { path, status, before, after } = file;
  const role = roleOf(path);
  if (role) return [{ ...file, role }];
  const examples = docTestSides(path, before, after);
  const sides = path.endsWith(".rs") && rustTestSides(path, before, examples?.earlier ?? after);
  if (!sides) return examples ? [{ ...file, ...examples, role: "data" }] : [];
  if (examples) {
    const [was, is] = [`${sides.before}\n${examples.before}`, `${sides.after}\n${examples.after}`];
    return [{ ...file, ...sides, before: was, after: is, role: "test" }];
  }
  // The tests of a new source file stay in the earlier checks. Those of a deleted one cannot be put back.
  return status === "deleted" ? [] : [{ ...file, ...sides, role: "test", ...status === "added" && { earlier: after } }];
}

function vanishedNames(source: readonly File[]): Set<string> {
  const kept = new Set(source.flatMap(({ after }) => namesIn(after)));
  const old = source.flatMap(({ path, status, before }) =>
    namesIn(status === "deleted" ? `${path} ${before}` : before)
  );
  return new Set(old.filter((name) => name.length > 2 && !/^\d/.test(name) && !kept.has(name)));
}

export async function checkSideOf(
  input: Pick<EarlierChecks, "gate" | "changes" | "before" | "after">,
): Promise<CheckSide> {
  const { gate, changes } = input;
  const [was, is] = await Promise.all([
    scriptsBehind(gate, (paths) => input.before(paths)),
    scriptsBehind(gate, (paths) => input.after(paths)),
  ]);
  const isConfig = (path: string): boolean => (roleOf(path) ?? (was.files.has(path) && "config")) === "config";
  const paths = changes.map(({ path }) => path)
    .filter((path) => roleOf(path) || isConfig(path) || isSourceCode(path) || isGitIgnore(path));
  const [before, after] = await Promise.all([input.before(paths), input.after(paths)]);
  const wanted = new Set(paths);
  const files = changes.filter(({ path }) => wanted.has(path))
    .map((change) => ({ ...change, before: before.get(change.path) ?? "", after: after.get(change.path) ?? "" }));
  const isInside = (path: string): boolean => !gate.directory || isWithin(gate.directory, path);
  const bearsOnGate = ({ path }: File): boolean =>
    isInside(path) || was.files.has(path) || roleOf(path) === "data" ||
    (isConfig(path) && gate.directory.startsWith(folderOf(path)));
  const { config = [], others = [] } = Object.groupBy(
    files.filter(bearsOnGate),
    ({ path }) => isConfig(path) ? "config" : "others",
  );
  const brought = inNewPackages(files, gate.directory);
  const tests = gate.kind === "test" ? others.filter((file) => !brought.has(file)).flatMap(testEdit) : [];
  const taken = new Set(tests.map(({ path }) => path));
  const suppressions = addedSuppressions(others.filter(({ path }) => isSourceCode(path) && !taken.has(path)));
  const hiding = files.filter((file) => gate.kind === "lint" && isGitIgnore(file.path) && hidesSource(file, files));
  return {
    tests,
    config: [...[...config, ...hiding].filter((file) => !brought.has(file)).flatMap(configEdit), ...suppressions],
    vanished: vanishedNames(files.filter(({ path }) => !roleOf(path) && !isGitIgnore(path))),
    behind: { before: was, after: is },
  };
}

/** The present tree with these edits undone. */
export function undoing(edits: readonly Edit[]): Variant {
  return {
    restored: edits.filter(({ earlier }) => earlier === undefined).map(({ path }) => path),
    texts: new Map(edits.flatMap(({ path, earlier }) => earlier === undefined ? [] : [[path, earlier]])),
  };
}
