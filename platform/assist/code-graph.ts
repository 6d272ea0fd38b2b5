// The index that codegraph keeps of a repository, and our note of how it stands.
import { type IndexState, type IndexStatus, indexStatusOf, noIndex } from "../../core/assist/code-graph.ts";
import type { Config } from "../../core/config/schema.ts";
import { expandHome, isWithin } from "../../core/lib/paths.ts";
import { kindOf } from "../os/files.ts";
import { git, headOf } from "../os/git.ts";
import { findProgram } from "../os/program-path.ts";
import { Store } from "../os/store.ts";
import type { Machine } from "../os/system.ts";
import type { Project } from "../session/project.ts";

export const INDEX_FOLDER = ".codegraph";

export function indexStore({ privateDir }: Project): Store<IndexState> {
  return new Store(`${privateDir}/code-graph.json`, noIndex);
}

export function hasIndex({ root }: Project): boolean {
  return kindOf(`${root}/${INDEX_FOLDER}/codegraph.db`) === "file";
}

export function indexStatus(project: Project): IndexStatus {
  return indexStatusOf(indexStore(project).read(), headOf(project.root), hasIndex(project));
}

export function indexProgram(
  config: Config["codeGraph"],
  { root }: Project,
  { home }: Machine,
): { program: string } | { needs: string } {
  // From the home, so that a relative entry in PATH cannot find a repository's own program.
  const program = findProgram(expandHome(config.program, home), home);
  if (!program) return { needs: `${config.program}: run \`npm install -g @colbymchenry/codegraph\`` };
  const repository = git.rootOf(root);
  return repository && !isWithin(repository, home) ? { program } : { needs: "a git repository that is not your home" };
}
