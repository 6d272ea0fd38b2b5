// The environment of a command in a scratch copy: the host's, with no path into the original.
import { attempt } from "../../core/lib/attempt.ts";
import { basename } from "../../core/lib/paths.ts";
import { lstat, makeDirectory } from "../os/files.ts";
import { hostEnvironment } from "../os/host-environment.ts";
import { pythonVariables } from "./copy-python.ts";
import type { Copy } from "./copy.ts";

const REPOSITORY_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)$/;

/** The links in a folder, or in its npm scopes, that lead into the original, each with its place in the copy. */
function linksBack(copy: Copy, folder: string): [string, string][] {
  if (!folder.startsWith("/") || folder.startsWith(copy.folder)) return [];
  return (attempt(() => [...Deno.readDirSync(folder)]) ?? []).flatMap(({ name, isSymlink }): [string, string][] => {
    const path = `${folder}/${name}`;
    if (!isSymlink) return name.startsWith("@") ? linksBack(copy, path) : [];
    const target = copy.counterpart(path);
    return target ? [[path, target]] : [];
  });
}

/** Puts the copy's programs ahead of links to the original's, such as `npm link` makes. */
function searchPath(copy: Copy, path: string): string {
  return path.split(":").flatMap((folder, place) => {
    const [links, shims] = [linksBack(copy, folder), `${copy.folder}/path-${place}`];
    if (links.length === 0) return [folder];
    makeDirectory(shims);
    for (const [link, target] of links) Deno.symlinkSync(target, `${shims}/${basename(link)}`);
    return [shims, folder];
  }).join(":");
}

export function variablesFor(copy: Copy, cwd: string): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const [name, value] of Object.entries(hostEnvironment())) {
    if (REPOSITORY_VARIABLE.test(name)) throw new Error(`${name} would lead git to the project's own repository`);
    variables[name] = copy.repointPaths(value);
  }
  if (variables.NODE_PATH?.split(":").some((folder) => linksBack(copy, folder).length > 0)) {
    throw new Error("a link on NODE_PATH leads to the project's own files");
  }
  if (variables.PATH) variables.PATH = searchPath(copy, variables.PATH);
  // Cargo's target folder may be shared, by a variable or by its config.
  const crate = [copy.root, cwd].find((folder) => lstat(`${folder}/Cargo.toml`));
  if (crate || variables.CARGO_TARGET_DIR) variables.CARGO_TARGET_DIR = `${crate ?? cwd}/target`;
  return {
    ...variables,
    ...pythonVariables(copy, variables.PYTHONPATH),
    PWD: cwd,
    pnpm_config_verify_deps_before_run: "false",
    HARNESS_GATE_REPORT: `${copy.folder}/gate-report.json`,
  };
}
