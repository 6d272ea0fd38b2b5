// Writes a snapshot's files into a scratch copy, and gives it a repository of its own.
import { attempt } from "../../core/lib/attempt.ts";
import { isBelow } from "../../core/lib/paths.ts";
import { lstat, makeDirectory, readText, remove } from "../os/files.ts";
import { branchOf, commonDirOf, gitDirOf, GitFailure } from "../os/git.ts";
import { listEntries } from "../undo/objects.ts";
import { gitOutput } from "../undo/run-git.ts";
import type { SnapshotStore } from "../undo/snapshot-store.ts";
import { signatureOf, stubId } from "../undo/update.ts";
import type { Copy } from "./copy.ts";

export async function copySnapshot(copy: Copy, store: SnapshotStore, tree: string): Promise<void> {
  const entries = await listEntries(store, tree);
  for (const { bytes } of entries) copy.count(bytes);
  const options = { index: `${copy.folder}/index`, workTree: copy.root };
  await store.git(["read-tree", tree], options);
  await store.git(["checkout-index", "--all"], options);
  for (const { path, kind, id } of entries) {
    const [from, to] = [`${copy.original}/${path}`, `${copy.root}/${path}`];
    if (kind === "symlink") {
      const target = Deno.readLinkSync(to);
      remove(to);
      copy.link(path, target);
    } else if (kind === "stub") {
      const info = lstat(from);
      if (stubId(signatureOf(info)) !== id) throw new Error(`${path} has changed, and no snapshot holds its content`);
      copy.count(info!.size);
      remove(to);
      Deno.copyFileSync(from, to);
    }
  }
  const naming = await store.fields(["grep", "-lzIF", "-e", copy.original], options).catch((error) => {
    if (error instanceof GitFailure && error.code === 1) return [];
    throw error;
  });
  for (const path of naming) copy.repointFile(path, (text) => repointSource(copy, text));
}

/** In a repository at `/app`, source that says `/app/login` means a route, unless there is such a file. */
function repointSource(copy: Copy, text: string): string {
  if (copy.original.lastIndexOf("/") > 0) return copy.repoint(text);
  return text.replace(/[\w.@~)}\]:/-]+/g, (word) => {
    const isFile = isBelow(copy.original, word) && lstat(word) !== undefined;
    return isFile ? copy.repoint(word) : word;
  });
}

/** It reads the user's objects and has their refs, with HEAD where it then was. It has no remote and no hook. */
export async function copyRepository(copy: Copy, store: SnapshotStore): Promise<void> {
  const git = async (cwd: string, ...args: string[]): Promise<string> => {
    const call = { cwd, env: store.hostEnv, deadline: store.deadline };
    return new TextDecoder().decode(await gitOutput(["-c", "core.fsmonitor=", ...args], call));
  };
  const { head } = copy.seen;
  const [common, own] = [commonDirOf(gitDirOf(copy.original)), `${copy.root}/.git`];
  const branch = `refs/heads/${branchOf(copy.original) ?? "main"}`;
  const refs = (await git(copy.original, "for-each-ref", "--format=%(objectname) %(refname)")).split("\n")
    .filter((line) => line && !line.endsWith(` ${branch}`)).concat(head ? `${head} ${branch}` : []);
  const identity = await git(copy.original, "config", "--local", "--get-regexp", "^user\\.(name|email)$").catch(() =>
    ""
  );
  for (const name of ["objects/info", "refs/heads", "info"]) makeDirectory(`${own}/${name}`);
  const files = {
    HEAD: `ref: ${branch}\n`,
    config: head?.length === 64 ? "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n" : "",
    "packed-refs": refs.map((line) => `${line}\n`).join(""),
    "objects/info/alternates": `${common}/objects\n`,
    "info/exclude": attempt(() => readText(`${common}/info/exclude`)),
    shallow: readText(`${common}/shallow`),
  };
  for (const [name, text] of Object.entries(files)) if (text) Deno.writeTextFileSync(`${own}/${name}`, text);
  for (const [, key, value] of identity.matchAll(/^(\S+) (.*)$/gm)) await git(copy.root, "config", key!, value!);
  if (head) await git(copy.root, "-c", "core.hooksPath=/dev/null", "read-tree", head);
}
