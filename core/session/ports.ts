// What every pipeline needs from outside. Each room adds the ports of its own steps.
import type { Capabilities } from "./capabilities.ts";
import type { Draft } from "./record.ts";
import type { World } from "./world.ts";

/** A stored document. Either method throws when the disk fails. */
export interface StateStore<Document> {
  read(): Document;
  update<Value>(change: (document: Document) => Value): Value;
}

/** The program that runs the agent. */
export interface AgentHost {
  /** Written into the hook command and into records. */
  name: string;
  title: string;
  capabilities: Capabilities;
  /** Where in a project the host finds rules files that it always loads, and how one must begin. */
  rulesFile?: { folder: string; extension: string; header: string };
}

export interface SessionPorts {
  world: World;
  /** In milliseconds since the epoch. */
  now(): number;
  /** The commit that is checked out, if there is one. */
  head(): string | undefined;
  /** One of the checkout's documents. */
  store<Document extends object>(name: string, empty: () => Document): StateStore<Document>;
  /** A document that all the repository's worktrees share. */
  repositoryStore<Document extends object>(name: string, empty: () => Document): StateStore<Document>;
  /** The same ports for this project in another worktree. */
  at(root: string): SessionPorts;
  /** A time that is kept without a lock. Zero until it is set. */
  stamp(name: string): { read(): number; set(time: number): void };
  /** Hides the actual values of this machine's secrets. Absent where nothing is stored. */
  hideKnown?(text: string): string;
  append(rows: readonly Draft[]): void;
}
