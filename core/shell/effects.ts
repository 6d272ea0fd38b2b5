// What a call would do, whichever program or tool does it. Rules check these, never the command's text.
import { ancestors, isWithin } from "../lib/paths.ts";
import type { PatchFormat } from "../session/patch.ts";
import type { UnsavedFile } from "../session/world.ts";
import type { CheckKind } from "./checks.ts";
import type { Masking } from "./masking.ts";
import type { ShellState } from "./state.ts";

export interface Target {
  /** The operand, as the command gave it. */
  given: string;
  /** A real path. Absent when it could be anywhere. */
  path?: string;
  /** Set when the target is not `path` itself but those entries under it that pass this test. */
  select?(path: string): boolean;
  /** An unknown part of the operand could be empty, which leaves all of `path`. */
  loose?: boolean;
  /** On another machine, or inside a container. */
  remote?: boolean;
}

export type WriteMode = "replace" | "append" | "edit" | "permissions";

/** Harm that is not to one file. */
export type Hazard =
  | "rewrites-history"
  | "controls-machine"
  | "runs-unseen-code"
  | "changes-policy"
  | "skips-checks"
  | "destroys-infrastructure"
  | "destroys-remote"
  | "publishes"
  | "removes-protection";

/** Commands of ours that trust what they write when the user runs them, and so must know when an agent does. */
export type AgentCommand = "init" | "task";

export type UnsavedKind = "staged" | "unstaged" | "untracked" | "ignored";

/** The changes of these kinds at or below a path. */
export interface Changes {
  kinds: readonly UnsavedKind[];
  under: string;
}

/** Which lines of its input a program lets through. */
export interface LineFilter {
  keeps(lines: readonly string[], at: number): boolean;
  /** Set when only lines that match one of these come through. */
  patterns?: readonly string[];
  /** Set when only lines at or near a match of one of these come through. */
  around?: readonly string[];
  /** Set when the lines are JSON, and this path picks from it. */
  query?: string;
  /** It counts lines, so it means nothing after a filter that may overstate. */
  byPosition?: boolean;
  /** Of a `name=value` line, only the name comes through. */
  namesOnly?: boolean;
}

/** Where text that may be a secret came from. */
export type Secret =
  /** A secret store or a credential helper. */
  | { from: "command" }
  /** `inherited` says whether it is a secret, unless one of the loaded `files` sets it. */
  | { from: "variable"; name: string; inherited: boolean; files: readonly string[] }
  | { from: "file"; read: Read }
  /** All about a container, in JSON. Its variables are a small part. */
  | { from: "description"; lines: readonly LineFilter[] }
  | {
    from: "settings";
    lines: readonly LineFilter[];
    /** For this machine's environment: the variables that the call gave a secret, and the files that it loaded. */
    local?: { holders: readonly string[]; files: readonly string[] };
    /** The only files that its secrets could come from. */
    drawsOn?: readonly string[];
    /** Its lines are not `name=value`. */
    isTable?: boolean;
  };

export interface Read {
  kind: "read";
  target: Target;
  /** Set when a directory is read through: which of its files. */
  recursive?: (path: string) => boolean;
  /** The filters that its lines go through, in order. Absent when the program does not work by lines. */
  lines?: readonly LineFilter[];
  /** Its lines have been reworked, so a later filter says nothing of them. */
  sealed?: boolean;
  /** Where the content goes, when that is a file. */
  into?: Target;
  /** The content is used, but no value in it is shown. */
  concealed?: boolean;
}

/** A search and replace. `before` is absent when only a pattern says what goes. */
export interface Replacement {
  before?: string;
  after: string;
}

export interface Write {
  kind: "write";
  target: Target;
  mode: WriteMode;
  content?: string;
  recursive?: boolean;
  copyOf?: Target;
  /** The redirection that does it, such as `> out.txt`. */
  redirect?: string;
  /** What inline code did to the text on its way here. */
  replaced?: readonly Replacement[];
  /** For a copy or an archive that lands here: whether it puts something else in place of this file's unsaved work. */
  covers?(file: UnsavedFile): boolean;
}

/** Git throws away these kinds of uncommitted change. */
export interface Discard {
  kind: "discard";
  pathspecs: string[];
  kinds: UnsavedKind[];
  only?: Target[];
  /** What goes in the submodules at those paths. `ifConfigured` leaves it to `submodule.recurse`. */
  submodules?: { kinds: UnsavedKind[]; ifConfigured?: boolean };
  /** Edits to assume-unchanged files go, whatever `kinds` says. */
  assumedUnchanged?: boolean;
}

/** Text that a command is given, or the real path of the file that it takes it from. */
export type Input = string | { path: string };

/** Text that goes into history or to a forge. Only a pull request has a `title`: an issue's counts as a `body`. */
export interface Message {
  kind: "commit message" | "tag message" | "trailer" | "title" | "body";
  paragraphs: Input[];
}

export interface Push {
  kind: "push";
  remote: string;
  /** `branch` is `HEAD` for the current one, and absent when it could be any. */
  refs: { branch?: string; forced: boolean }[];
  /** Every local branch is pushed. */
  all?: boolean;
}

/** What git or a forge's command line does, beside any loss. A dry run has none of these. */
export type RepositoryEffect =
  /** No `pathspecs` is the whole work tree. `adds` are the kinds of new file that it takes in. */
  | { kind: "stage"; pathspecs: string[]; adds: UnsavedKind[] }
  | { kind: "commit"; messages: Message[] }
  | Push
  /** One is opened, or marked as ready. */
  | { kind: "pull-request"; messages: Message[] }
  /** The text of a merge, a tag, an issue, a release or a comment. */
  | { kind: "message"; messages: Message[] }
  | { kind: "new-branch"; branch: string }
  /** `branch` is absent when it is not known. */
  | { kind: "switch-branch"; branch?: string }
  /** Another commit may be checked out afterwards. A `commit` says so itself. */
  | { kind: "move-head" };

export type EffectDetail =
  | RepositoryEffect
  /** Its paths start at `cwd`. `file` takes the place of them all. */
  | { kind: "patch"; input: Input; format: PatchFormat; file?: string; reversed?: boolean }
  | Read
  | Write
  | { kind: "delete"; target: Target; recursive: boolean; movedTo?: Target }
  | Discard
  | { kind: "drop-stash"; entry: string | "all"; madeHere: boolean }
  /** With `movedTo`, the branch stays, and keeps that revision's commits. */
  | { kind: "drop-branch"; branch: string; movedTo?: string }
  /** The call's own output holds this. A secret that is only captured, stored or handed on has no such effect. */
  | { kind: "reveal"; secret: Secret }
  | { kind: "connect"; address: string }
  | { kind: "agent-command"; command: AgentCommand }
  | {
    kind: "run";
    argv: string[];
    stdin?: string;
    masking?: Masking;
    /** Those that the call itself has set by then. */
    variables: ShellState["variables"];
    /** It only describes itself, or says what it would do. */
    dryRun?: boolean;
    check?: CheckKind;
  }
  | { kind: "hazard"; hazard: Hazard; what: string };

export type Effect = EffectDetail & {
  /** The command that has this effect, then each wrapper around it. */
  by: readonly (readonly string[])[];
  /** That command's subcommand, or nothing. */
  subcommand: string;
  /** Where that command runs, if known. */
  cwd?: string;
  /** The other machine or the container that it runs in. */
  place?: string;
  /** Kinds of change that an earlier step of the same call has committed or stashed. */
  saved: readonly UnsavedKind[];
  /** The same, for changes that were committed by path. */
  committed?: readonly Changes[];
  /** On a branch that, as things stand, would not be taken. */
  unreachable?: boolean;
  /** The script on disk that holds the command, as a message names it. */
  script?: string;
};

export type Run = Extract<Effect, { kind: "run" }>;

export interface Analysis {
  effects: Effect[];
  /** Why some of the call could not be examined. */
  gaps: string[];
  /** What the scripts on disk that it starts would do. Only the floor looks. */
  scripts?: Scripts[];
}

export interface ScriptReading {
  /** Gives a file's text, in place of the disk. */
  head?(path: string): string | undefined;
  /** Takes each `cd` to succeed, and no variable to be empty by mistake. */
  trusts?: boolean;
}

export interface Scripts {
  /**
   * Loads the readers that they need. Without it, what needs one is a gap. From then on, the programs in other languages
   * that pass `isOwn` are read too.
   */
  load(isOwn?: (path: string) => boolean): Promise<void>;
  read(reading?: ScriptReading): Analysis;
}

/** Finds the effects of a command, which is Bash unless said otherwise. */
export type ReadCommand = (command: string, cwd: string, dialect?: "bash" | "powershell") => Analysis;

/** The run of the command that has this effect, and all the effects before it. */
export function runBehind({ by }: Effect, effects: readonly Effect[]): { run: Run; earlier: Effect[] } {
  const at = effects.findIndex((effect) => effect.kind === "run" && effect.by === by);
  return { run: effects[at] as Run, earlier: effects.slice(0, at) };
}

/** Whether acting on the target reaches this path. */
export function reaches({ path: root, select }: Target, recursive: boolean, path: string): boolean {
  if (root === undefined || !isWithin(root, path)) return false;
  if (!select) return recursive || path === root;
  if (!recursive) return select(path);
  for (const entry of ancestors(path)) {
    if (select(entry)) return true;
    if (entry === root) break;
  }
  return false;
}
