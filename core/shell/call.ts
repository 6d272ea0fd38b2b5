// One program being run: what it was given, and the means to say what it would do.
import { hasWildcard } from "../lib/glob.ts";
import { isAbsolute, isWithin, relative, resolve } from "../lib/paths.ts";
import type { World } from "../session/world.ts";
import { kindOfCheck } from "./checks.ts";
import type { EffectDetail, Hazard, Input, LineFilter, Read, Target, Write, WriteMode } from "./effects.ts";
import { expandFilenames } from "./filenames.ts";
import type { Frame } from "./frame.ts";
import { ANY_LINES } from "./lines.ts";
import { firstOpenMark, isFetchedCode, replaceSecrets, shown, UNKNOWN } from "./marks.ts";
import { Options, type OptionStyle } from "./options.ts";
import { lossIn, placeOf, wasPutThere } from "./remote.ts";
import type { ShellResult, ShellState } from "./state.ts";
import { type Invocation, invocationOf } from "./subcommand.ts";
import type { Trace } from "./trace.ts";

/** Describes a program. It returns what the program prints, or a whole outcome, or nothing when that is unknown. */
export type Program = (call: Call) => string | ShellResult | void;

/** Programs by name. A key may hold several names, separated by spaces. */
export type ProgramTable = Record<string, Program>;

/** How a program hands work back to the shell. */
export interface Shell {
  trace: Trace;
  invoke(argv: readonly string[], state: ShellState, frame: Frame): ShellResult;
  /** Runs code in this same shell, as `eval` does. */
  evaluate(code: string, state: ShellState, frame: Frame): ShellResult;
  /** Runs code as a shell of its own, traps included, and returns what it prints. */
  spawn(code: string, state: ShellState, frame: Frame): string;
}

const STDIN_NAMES = ["-", "/dev/stdin", "/dev/fd/0"];
/** Rules ask this machine's git about these, so they must not be given one that happens elsewhere. */
const ON_WORK_TREE = ["delete", "discard", "drop-stash", "drop-branch", "stage", "patch", "switch-branch", "move-head"];
const MAX_CONTENT_CHARS = 1024 * 1024;

export class Call {
  readonly trace: Trace;
  readonly world: World;
  readonly stdin?: string;

  constructor(
    readonly name: string,
    readonly args: readonly string[],
    readonly state: ShellState,
    readonly frame: Frame,
    readonly shell: Shell,
    /** Of the command as it was given, whatever `with` has changed since. */
    readonly invocation: Invocation = invocationOf([name, ...args]),
  ) {
    this.trace = shell.trace;
    this.world = shell.trace.world;
    this.stdin = frame.stdin;
  }

  options(valued = "", style: OptionStyle = {}): Options {
    return new Options(this.args, { valued, ...style });
  }

  /** The same call with something changed, for a program that alters its own surroundings. */
  with(change: { args?: readonly string[]; state?: ShellState; frame?: Partial<Frame> }): Call {
    const frame = { ...this.frame, ...change.frame };
    return new Call(
      this.name,
      change.args ?? this.args,
      change.state ?? this.state,
      frame,
      this.shell,
      this.invocation,
    );
  }

  in(directory: string | undefined): Call {
    return directory === undefined ? this : this.with({ state: { ...this.state, cwd: this.directoryAt(directory) } });
  }

  /** The working directory after a change to this one. It may hold marks. */
  directoryAt(typed: string): string {
    const text = this.frame.remote ? typed : this.world.native?.(typed) ?? typed;
    const { cwd } = this.state;
    if (firstOpenMark(text) === 0) return text;
    // The home there is not known, so it keeps its tilde.
    if (this.frame.remote && /^~(\/|$)/.test(text)) return text;
    if (cwd[0] === "~" && !text.startsWith("/")) return text === "." ? cwd : `${cwd}/${text}`;
    if (firstOpenMark(text + cwd) < 0) return resolve(cwd, text);
    return isAbsolute(text) ? text : `${cwd}/${text}`;
  }

  /** The root of the git repository that it runs in. */
  repository(): string | undefined {
    return this.world.git.rootOf(this.locate(".").path ?? "/");
  }

  /** An exported variable that the command itself set. */
  env(name: string): string | undefined {
    const variable = this.state.variables.get(name);
    return variable?.exported ? variable.values[0] : undefined;
  }

  run(argv: readonly string[]): ShellResult {
    return this.shell.invoke(argv, this.state, this.frame);
  }

  locate(text: string, follow = true): Target {
    const { remote } = this.frame;
    if (!remote) return this.trace.locate(text, this.state.cwd, follow);
    const path = this.directoryAt(text);
    const mount = [...remote.mounts].find(([inside]) => isWithin(inside, path));
    if (mount) return this.trace.locate(`${mount[1]}/${relative(mount[0], path)}`, "/", follow);
    return { given: shown(text), remote: true };
  }

  emit(detail: EffectDetail): void {
    const { cwd, saved, committed } = this.state;
    if (detail.kind === "delete" || detail.kind === "discard") this.trace.removesFiles = true;
    const { remote } = this.frame;
    const here = remote ? this.locate(".").path : firstOpenMark(cwd) < 0 ? cwd : undefined;
    if (remote && detail.kind !== "hazard" && ("target" in detail ? detail.target.remote : here === undefined)) {
      const loss = lossIn(remote, detail, (given) => this.directoryAt(given.replace(/^…/, UNKNOWN)));
      if (loss) this.trace.spend(this.trace.effects.length >> 6);
      if (loss && !wasPutThere(detail, this.trace.effects)) {
        this.hazard("destroys-remote", `${loss} ${placeOf(remote)}`);
      }
      if (ON_WORK_TREE.includes(detail.kind)) return;
    }
    const { subcommand, dryRun } = this.invocation;
    this.trace.effects.push({
      ...detail,
      ...detail.kind === "run" && { dryRun, check: dryRun ? undefined : kindOfCheck(detail.argv) },
      subcommand,
      by: this.frame.by,
      cwd: here,
      ...remote && { place: shown(remote.name) },
      saved,
      committed,
      unreachable: this.frame.unreachable,
    });
  }

  /** What a file would hold, as far as this command has decided that. */
  contentOf(text: string): string {
    if (STDIN_NAMES.includes(text)) return this.stdin ?? UNKNOWN;
    if (text === "/dev/null") return "";
    return this.trace.contents.size > 0 ? this.trace.contents.get(this.locate(text).path ?? "") ?? UNKNOWN : UNKNOWN;
  }

  /** Where the text of this file, or of `-`, is to be found. Nothing is read yet. */
  input(name: string): Input {
    const fromStdin = STDIN_NAMES.includes(name);
    // A lone mark is the whole of a file that was piped or redirected in.
    if (fromStdin && this.stdin?.length !== 1) return this.stdin ?? "";
    const path = (fromStdin ? this.frame.piped?.at(-1)?.target : this.locate(name))?.path;
    return path === undefined ? "" : { path };
  }

  read(text: string, how: Omit<Read, "kind" | "target"> = {}): string {
    if (text !== "" && !STDIN_NAMES.includes(text)) this.emit({ kind: "read", target: this.locate(text), ...how });
    return this.contentOf(text);
  }

  write(
    text: string,
    mode: WriteMode,
    content = UNKNOWN,
    origin?: Pick<Write, "copyOf" | "replaced" | "redirect" | "covers">,
  ): void {
    if (text === "" || text === "-") return;
    const target = this.locate(text);
    this.emit({ kind: "write", target, mode, content, ...origin });
    if (target.path === undefined || target.select || target.loose || mode === "edit") return;
    const before = mode === "append" ? this.trace.contents.get(target.path) ?? "" : "";
    this.trace.contents.set(target.path, (before + content).slice(0, MAX_CONTENT_CHARS));
  }

  delete(text: string, recursive: boolean, movedTo?: Target): void {
    if (text === "") return;
    const target = this.locate(text, false);
    // A wildcard under a mounted directory matches this machine's files.
    const targets = this.frame.remote && target.path && hasWildcard(text)
      ? expandFilenames(target.path, "/", this.trace).map((path) => this.trace.locate(path, "/", false))
      : [target];
    for (const target of targets) this.emit({ kind: "delete", target, recursive, movedTo });
  }

  makeDirectory(text: string): void {
    this.trace.madeDirectories.add(this.directoryAt(text));
  }

  /** `what` follows the command's name in a sentence: "restarts the machine". */
  hazard(hazard: Hazard, what: string): void {
    const { remote } = this.frame;
    if (remote?.kind === "container" && !/^(destroys-|publishes|removes-)/.test(hazard)) return;
    const elsewhere = remote && hazard === "controls-machine";
    this.emit({ kind: "hazard", hazard: elsewhere ? "destroys-infrastructure" : hazard, what: shown(what) });
  }

  destroys(what: string): void {
    this.hazard("destroys-infrastructure", what);
  }

  /** Whether code that is about to run cannot be followed because it was fetched. That is noted as a hazard. */
  runsUnseen(code: string): boolean {
    const fetched = isFetchedCode(code);
    if (fetched) this.hazard("runs-unseen-code", "runs downloaded or decoded code that nobody has read");
    return fetched;
  }

  /** Notes that only these lines of stdin come through. Returns the call with that input. */
  narrowInput(filter: LineFilter): Call {
    const { piped = [] } = this.frame;
    for (const read of piped) {
      if (!read.lines || read.sealed) continue;
      const countsRight = read.lines.length === 0 && piped.length === 1;
      read.lines = [...read.lines, filter.byPosition && !countsRight ? ANY_LINES : filter];
    }
    const stdin = this.stdin && replaceSecrets(this.stdin, (index) => {
      const { secret, by } = this.trace.secrets[index] ?? {};
      if (!secret) return UNKNOWN;
      return this.trace.secret(
        "lines" in secret ? { ...secret, lines: [...secret.lines, filter] } : secret,
        by,
      );
    });
    return this.with({ frame: { stdin } });
  }

  /** Marks what the earlier stages of this pipeline read as used but not shown. */
  concealInput(): void {
    for (const read of this.frame.piped ?? []) read.concealed = true;
  }
}
