// What every pipeline needs from outside. Each room adds the ports of its own steps.
import type { Capabilities } from "./capabilities.ts";
import type { Draft } from "./record.ts";
import type { World } from "./world.ts";

/** A stored document. Either method throws when the disk fails. */
export interface StateStore<Document> {
  read(): Document;
  update<Value>(change: (document: Document) => Value): Value;
}

/** How a host loads our reviewer. */
export interface AgentFiles {
  /** Among the user's own subagents. */
  file(host: { home: string; env(name: string): string | undefined }): string;
  format: "markdown" | "toml";
  /** The lines by which the host itself keeps a subagent from writing. */
  readOnly: readonly string[];
  /** The folders and settings in a project that can define a subagent too. */
  inProject: readonly string[];
  /** Set where a subagent's last message may be reported only as the result of its spawn. */
  repliesInResult?: boolean;
  /** Set where a subagent cannot read a file that git ignores, and a hook can rewrite its prompt. */
  briefAsPrompt?: boolean;
}

/** The program that runs the agent. */
export interface AgentHost {
  /** Written into the hook command and into records. */
  name: string;
  title: string;
  capabilities: Capabilities;
  /** Where in a project the host finds rules files that it always loads, and how one must begin. */
  rulesFile?: { folder: string; extension: string; header: string };
  /** Absent where no subagent can be added, or its last message is not reported. */
  agents?: AgentFiles;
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
