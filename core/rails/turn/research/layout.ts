// Which file in the folder of experiments is what. Paths start at the project root, which is ".".
import { normalize } from "@std/path/posix/normalize";
import type { Config } from "../../../config/schema.ts";
import { basename } from "../../../lib/paths.ts";

export const PROTOCOL = "protocol.md";
export const MARK = "exploratory.md";

const RESULTS = /^results[_-]|^results?(?:\.|$)/i;
const CODE = /\.(?:pyc?|ipynb|r|rmd|qmd|jl|m|do|[cm]?[jt]sx?|sh|ps1|go|rs|rb|java|c|cpp|h|sql)$/i;
const MARKDOWN = /\.(?:md|markdown)$/i;

export function folderOf({ researchClaims }: Config): string {
  return normalize(researchClaims.folder.trim().replaceAll("\\", "/")).replace(/\/$/, "");
}

export function isIn(folder: string, path: string): boolean {
  return folder === "." || path.startsWith(`${folder}/`);
}

export function parentOf(path: string): string {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : ".";
}

export function under(folder: string, path: string): string {
  return normalize(`${folder}/${path}`);
}

export function isNamed(name: string, path: string): boolean {
  return basename(path).toLowerCase() === name;
}

export function isProgram(path: string): boolean {
  return CODE.test(path);
}

/** For a file of results, the folder that holds it or its `results/`. */
export function holderOf(folder: string, path: string): string | undefined {
  if (!isIn(folder, path) || isProgram(path) || /^(\.|readme\b)/i.test(basename(path))) return undefined;
  if (isNamed(PROTOCOL, path) || isNamed(MARK, path)) return undefined;
  const names = (folder === "." ? path : path.slice(folder.length + 1)).split("/");
  const at = names.findIndex((name) => RESULTS.test(name));
  return at < 0 ? undefined : under(folder, names.slice(0, at).join("/")).replace(/\/$/, "");
}

/** The nearest of these experiments at or above `holder`. */
export function nearest(experiments: ReadonlySet<string>, holder: string): string | undefined {
  if (experiments.has(holder)) return holder;
  return holder === "." ? undefined : nearest(experiments, parentOf(holder));
}

export function isMarkdown(path: string): boolean {
  return MARKDOWN.test(path);
}

/** A protocol holds predictions, which are no claims. */
export function holdsClaims(path: string): boolean {
  return isNamed("claims.jsonl", path) || (isMarkdown(path) && !isNamed(PROTOCOL, path));
}
