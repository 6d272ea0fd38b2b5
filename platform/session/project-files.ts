// The way to every file under a project's `.tlc/`. Whoever wrote the repository may have put a link or a tracked file
// at any name there.
import { basename, dirname, isWithin, relative } from "../../core/lib/paths.ts";
import { isLink, kindOf, makeDirectory, realPath, writeAtomic } from "../os/files.ts";
import { thisMachine } from "../os/system.ts";
import { type Project, projectAt } from "./project.ts";
import { isTracked } from "./tracked.ts";

const MARK = "/.tlc/harness/";

/** Undefined outside a project's `.tlc/`. The machine's own folder is the user's, links and all. */
function rootHolding(path: string): string | undefined {
  const at = path.lastIndexOf(MARK);
  if (at < 0) return undefined;
  const { tlcHome } = thisMachine();
  return at < tlcHome.length && isWithin(tlcHome, path) ? undefined : path.slice(0, at);
}

/** Whether the file is one that a repository could have brought. */
export function isProjectFile(path: string | undefined): boolean {
  return path !== undefined && rootHolding(path) !== undefined;
}

/** The first link on the way from the project's root to the path. */
export function linkOnWayTo(path: string): string | undefined {
  const root = rootHolding(path);
  if (root === undefined) return undefined;
  let current = root;
  for (const name of path.slice(root.length + 1).split("/")) {
    const link = isLink(current += `/${name}`);
    if (link !== false) return link && current;
  }
}

/** Why `real` is no place for a link of the project's to lead. */
export function whyAstray(root: string, real: string): string | undefined {
  if (!isWithin(root, real)) return "leads out of the project";
  return /(^|\/)\.git(\/|$)/i.test(relative(root, real)) ? "leads into .git" : undefined;
}

function extensionOf(path: string): string {
  return basename(path).split(".").at(-1)!.toLowerCase();
}

/** A link may lead to a file of its own type among tlc's settings or, to be read, to one that git tracks. */
export function whyRefused(path: string, use: "read" | "write"): string | undefined {
  const link = linkOnWayTo(path);
  if (link === undefined) return undefined;
  const root = rootHolding(path)!;
  const [real, kind] = [realPath(path), kindOf(path)];
  const refusal = (why: string): string => `the link ${relative(root, link)} ${why}`;
  const astray = whyAstray(root, realPath(link)) ?? whyAstray(root, real);
  if (astray || !kindOf(link)) return refusal(astray ?? "leads nowhere");
  // The files of a folder are each asked about.
  if (use === "read" && kind !== "file") return undefined;
  const target = `leads to ${relative(root, real)}`;
  if (extensionOf(real) !== extensionOf(path)) return refusal(`${target}, which is no .${extensionOf(path)} file`);
  if (kind === "file" && isWithin(`${root}/.tlc`, real) && !isWithin(`${root}${MARK}state`, real)) return undefined;
  if (use === "write") return refusal(target);
  return isTracked(projectAt(root, thisMachine()), real) ? undefined : refusal(`${target}, which git does not track`);
}

function inState({ harnessDir }: Project, name: string): string {
  return `${harnessDir}/state/${name}`;
}

/** Why the state file is not tlc's own. */
function whyTaken(project: Project, name: string): string | undefined {
  const path = inState(project, name);
  const link = linkOnWayTo(path);
  if (link) return `${relative(project.root, link)} is a link`;
  if ((kindOf(dirname(path)) ?? "directory") !== "directory") {
    return `${relative(project.root, dirname(path))} is not a folder`;
  }
  if ((kindOf(path) ?? "file") !== "file") return `${relative(project.root, path)} is not a regular file`;
  return isTracked(project, path) ? `git tracks ${relative(project.root, path)}` : undefined;
}

/** A `*` line, and no exception but plain names of other files. */
function ignores(text: string, name: string): boolean {
  const lines = text.toLowerCase().split(/\r?\n/);
  const spares = (line: string): boolean => /^!\/?[\w.-]+$/.test(line) && !line.includes(name);
  return lines.includes("*") && lines.every((line) => !line.startsWith("!") || spares(line));
}

/** Why nothing may be written to the state file of a project that is set up. */
export function whyUnsafe(project: Project, name: string): string | undefined {
  const taken = whyTaken(project, name);
  if (taken) return taken;
  const [path, ignoreFile] = [inState(project, name), inState(project, ".gitignore")];
  if (isTracked(project, path) === undefined) return "git could not say which files it tracks";
  if (isLink(ignoreFile) !== false) return whyTaken(project, ".gitignore");
  return kindOf(ignoreFile) === "file" && ignores(Deno.readTextFileSync(ignoreFile), name)
    ? undefined
    : `${relative(project.root, ignoreFile)} does not hide every record from git`;
}

/**
 * Where to write a state file, with its folder made. That is the private folder if the project was never set up, or if
 * its own place is unsafe, which `tell` then hears.
 */
export function stateFile(project: Project, name: string, tell?: (message: string) => void): string {
  const path = inState(project, name);
  const isSetUp = kindOf(project.harnessDir) === "directory" || linkOnWayTo(path) !== undefined;
  const unsafe = isSetUp && whyUnsafe(project, name);
  if (unsafe) tell?.(`${unsafe}, so what tlc would write there is kept in ${project.privateDir}.`);
  if (!isSetUp || unsafe) {
    makeDirectory(project.privateDir);
    return `${project.privateDir}/${name}`;
  }
  if (!kindOf(inState(project, ".gitignore"))) {
    makeDirectory(dirname(path));
    writeAtomic(inState(project, ".gitignore"), "*\n");
  }
  return path;
}

/** The state file in the project, to read back or to prune. Undefined if it is not tlc's own. */
export function ownStateFile(project: Project, name: string): string | undefined {
  const path = inState(project, name);
  const isAbsent = linkOnWayTo(path) === undefined && kindOf(path) === undefined;
  return isAbsent || !whyTaken(project, name) ? path : undefined;
}

/** Both places that a state file may be in, the older first: a project's records move into it when it is set up. */
export function statePlaces(project: Project, name: string): string[] {
  return [`${project.privateDir}/${name}`, ownStateFile(project, name) ?? []].flat();
}
