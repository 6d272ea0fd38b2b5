// Reading stored snapshots. Objects never change, so this needs no lock.
import { joinFields } from "../../core/undo/names.ts";
import type { Difference, EntryKind } from "../../core/undo/snapshots.ts";
import { GitFailure } from "../os/git.ts";
import type { SnapshotStore } from "./snapshot-store.ts";

const KINDS: Record<string, EntryKind> = { 100644: "file", 100755: "executable", 120000: "symlink", 160000: "stub" };
const MAX_TEXT_BYTES = 1024 * 1024;
const NEWLINE = 10;

export function isTreeId(text: string): boolean {
  return /^[0-9a-f]{40}$/.test(text);
}

export class NotStored extends Error {
  constructor(...trees: string[]) {
    super(`the snapshot ${trees.map((tree) => tree.slice(0, 8)).join(" or ")} is no longer stored`);
  }
}

function lines(requests: readonly string[]): Uint8Array {
  return new TextEncoder().encode(requests.map((request) => `${request}\n`).join(""));
}

export async function differences(store: SnapshotStore, from: string, to: string): Promise<Difference[]> {
  if (from === to) return [];
  if (!isTreeId(from) || !isTreeId(to)) throw new NotStored(from, to);
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to, "--"];
  const fields = await store.fields(args).catch((error) => {
    throw error instanceof GitFailure ? new NotStored(from, to) : error;
  });
  return Array.from({ length: fields.length / 2 }, (_, index) => {
    const [before, after] = fields[2 * index]!.slice(1).split(" ");
    return { path: fields[2 * index + 1]!, from: KINDS[before!], to: KINDS[after!] };
  });
}

export interface Entry {
  path: string;
  mode: string;
  kind: EntryKind;
  id: string;
  bytes: number;
}

/** Every file of a snapshot. */
export async function listEntries(store: SnapshotStore, tree: string): Promise<Entry[]> {
  if (!isTreeId(tree)) throw new NotStored(tree);
  const fields = await store.fields(["ls-tree", "-r", "-z", "--long", tree]).catch((error) => {
    throw error instanceof GitFailure ? new NotStored(tree) : error;
  });
  return fields.map((field) => {
    const tab = field.indexOf("\t");
    const [mode, , id, size] = field.slice(0, tab).split(/ +/);
    return { path: field.slice(tab + 1), mode: mode!, kind: KINDS[mode!]!, id: id!, bytes: Number(size) || 0 };
  });
}

/** A later entry displaces an earlier one that is in its way. The caller holds the lock. */
export function writeTree(store: SnapshotStore, entries: readonly Entry[]): Promise<string> {
  return store.withScratch(async (index) => {
    const input = joinFields(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`));
    await store.git(["update-index", "-z", "--index-info"], { index, input });
    return await store.line(store.writeTree, { index, own: true });
  });
}

/** The files of `from` that are under another name in `to`, by git's measure of likeness. */
export async function renames(store: SnapshotStore, from: string, to: string): Promise<Map<string, string>> {
  const fields = await store.fields(["diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", from, to]);
  return new Map(Array.from({ length: fields.length / 3 }, (_, at) => [fields[3 * at + 1]!, fields[3 * at + 2]!]));
}

/** Those of the trees whose top object exists, once each. */
export async function storedTrees(store: SnapshotStore, trees: readonly string[]): Promise<string[]> {
  const input = lines([...new Set(trees)].filter(isTreeId));
  const answers = await store.line(["cat-file", "--batch-check"], { input });
  return answers.split("\n").filter((answer) => answer.includes(" tree ")).map((answer) => answer.slice(0, 40));
}

/** Whether every object of the snapshot can be opened. */
export async function isWhole(store: SnapshotStore, tree: string): Promise<boolean> {
  try {
    // Asking for sizes makes git open each object.
    const entries = await store.fields(["ls-tree", "-r", "-z", "--long", tree]);
    return !entries.some((entry) => /^\d+ blob \w+ +BAD\t/.test(entry));
  } catch (error) {
    if (error instanceof GitFailure) return false;
    throw error;
  }
}

export async function readTexts(
  store: SnapshotStore,
  tree: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  // Requests are lines, since `-z` is too new to rely on; and a leading dot segment would be fatal to them all.
  const asked = paths.filter((path) => !/[\n\r\0]|^\.\.?\//.test(path));
  if (asked.length === 0) return texts;
  if (!isTreeId(tree)) throw new NotStored(tree);
  const output = await store.git(["cat-file", "--batch"], { input: lines(asked.map((path) => `${tree}:${path}`)) });
  const decoder = new TextDecoder();
  let offset = 0;
  for (const path of asked) {
    const start = output.indexOf(NEWLINE, offset) + 1;
    const header = /^[0-9a-f]{40} (blob|tree) (\d+)\n$/.exec(decoder.decode(output.subarray(offset, start)));
    offset = header ? start + Number(header[2]) + 1 : start;
    if (header?.[1] !== "blob") continue;
    const content = output.subarray(start, offset - 1);
    if (content.length <= MAX_TEXT_BYTES && !content.includes(0)) texts.set(path, decoder.decode(content));
  }
  return texts;
}
