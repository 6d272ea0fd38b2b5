import type { Folder } from "../../session/folder.ts";

export interface Package {
  /** As the workspace's tool and other packages name it. */
  name: string;
  /** From the workspace's root. */
  directory: string;
  /** The names that its manifest depends on, in any way. */
  needs: string[];
}

/** What narrowing one command can ask. */
export interface Workspace {
  root: Folder;
  /** From `root`. */
  changed: readonly string[];
  /** The changed packages and all that depend on them. Undefined when the change may reach further. */
  affected<Member extends Package>(packages: readonly Member[]): Member[] | undefined;
}

export interface Narrowed {
  /** Each runs if the one before it passed. Text is a step as it was written, and a list is one of ours. */
  steps: (string | string[])[];
  packages: string[];
}

/** `start` and all that `next` leads to from there. */
export function closure<Item>(start: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const reached = new Set(start);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return reached;
}

export function withDependencies<Member extends Package>(some: readonly Member[], all: readonly Member[]): Member[] {
  const named = new Map(all.map((member) => [member.name, member]));
  return [...closure(some, ({ needs }) => needs.flatMap((name) => named.get(name) ?? []))];
}
