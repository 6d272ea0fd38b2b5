// The record of one analysis: the effects found, and the files that earlier steps of the command would have made.
import { escapeGlob, globMatcher } from "../lib/glob.ts";
import { absolute, ancestors, basename, dirname, isAbsolute, join, relative, resolve } from "../lib/paths.ts";
import { messageOf } from "../lib/text.ts";
import type { World } from "../session/world.ts";
import type { Call } from "./call.ts";
import type { Analysis, Effect, Secret, Target } from "./effects.ts";
import type { Follower, ProgramFile } from "./frame.ts";
import {
  firstOpenMark,
  FRESH,
  leadingSelection,
  replaceMarks,
  replaceSecrets,
  secretMark,
  secretMarksIn,
  selectionMark,
  shown,
  UNKNOWN,
} from "./marks.ts";

const MAX_STEPS = 200_000;
/** So that what was read in time can still earn a deny. */
const SECONDS_FOR_RULES = 1;
const MAX_PATH_CHARS = 4096;
/** These name a descriptor of whichever process opens them, so resolving them here would give ours. */
export const PER_PROCESS = /^\/(dev\/(std\w+$|fd\/|tty$)|proc\/(self|thread-self)\/)/;

/** Known by its name, since each bundle has its own copy of the class. */
export class LimitExceeded extends Error {
  override readonly name = "LimitExceeded";
}

export class Trace implements Analysis {
  readonly effects: Effect[] = [];
  readonly gaps: string[] = [];
  readonly madeDirectories = new Set<string>();
  readonly madeLinks = new Map<string, string>();
  readonly contents = new Map<string, string>();
  /** Variables that the command sets on some path. On any other path they are empty, not inherited. */
  readonly assigned = new Set<string>();
  /** What inline code has printed, until the command that runs it takes it. */
  readonly printed: string[] = [];
  readonly secrets: { secret: Secret; by: Effect["by"] }[] = [];
  /** Each command that was run, by the word that named it. */
  launches: { path: string; call: Call; file?: ProgramFile }[] = [];
  /** Set when this is the record of the scripts that a call starts. */
  follower?: Follower;
  maxSteps = MAX_STEPS;
  pushedStash = false;
  removesFiles = false;
  private readonly selections: Target[] = [];
  private readonly arrivals = new Map<string, Set<string>>();
  private steps = 0;

  constructor(readonly world: World) {}

  spend(steps = 1): void {
    this.world.checkTime?.(SECONDS_FOR_RULES);
    if ((this.steps += steps) > this.maxSteps) {
      throw new LimitExceeded(`it takes over ${this.maxSteps} steps to follow`);
    }
  }

  isDirectory(path: string): boolean {
    return this.madeDirectories.has(path) || this.world.files.kind(path) === "directory";
  }

  /** With what earlier steps have moved there. */
  namesIn(directory: string): string[] {
    const { files } = this.world;
    const arrived = this.arrivals.size > 0 ? this.arrivals.get(files.real(directory)) : undefined;
    return arrived ? [...new Set([...files.list(directory), ...arrived])] : files.list(directory);
  }

  noteArrival(path: string): void {
    this.arrivals.set(dirname(path), (this.arrivals.get(dirname(path)) ?? new Set<string>()).add(basename(path)));
  }

  /** The text that stands for these paths in a command's output. */
  select(target: Target): string {
    return target.path === undefined ? UNKNOWN : selectionMark(this.selections.push(target) - 1);
  }

  /** The text that stands for this secret. `by` is the command that gave it. */
  secret(secret: Secret, by: Effect["by"] = []): string {
    this.spend();
    return secretMark(this.secrets.push({ secret, by }) - 1);
  }

  /** Notes the secrets in text that the agent gets to see. */
  reveal(text: string): void {
    replaceSecrets(secretMarksIn(text), (index) => {
      const found = this.secrets[index];
      if (found) this.effects.push({ kind: "reveal", ...found, subcommand: "", saved: [] });
      return "";
    });
  }

  /** Where an operand points. `rm link` removes the link itself, so a delete does not `follow` the last name. */
  locate(typed: string, cwd: string, follow = true): Target {
    this.spend();
    const text = this.world.native?.(typed) ?? typed;
    const whole = isAbsolute(text) || firstOpenMark(text) === 0 || leadingSelection(text) ? text : join(cwd, text);
    const given = shown(text);
    const selection = leadingSelection(whole);
    if (selection) return this.extend(this.selections[selection.index], selection.rest);
    if (whole.length > MAX_PATH_CHARS) return { given };
    const mark = firstOpenMark(whole);
    if (mark < 0) return { given, path: this.real(absolute("/", whole), follow) };

    const slash = whole.lastIndexOf("/", mark);
    const names = whole.slice(slash + 1).split("/");
    if (slash < 0 || names.includes("..")) return { given };
    const path = this.real(absolute("/", whole.slice(0, slash + 1)), true);
    const pattern = replaceMarks(escapeGlob(names[0]!), "*");
    if (/^[*.]+$/.test(pattern)) return { given, path, loose: true };
    const matches = globMatcher(pattern);
    return { given, path, select: (entry) => dirname(entry) === path && matches(basename(entry)) };
  }

  private extend(base: Target | undefined, suffix: string): Target {
    if (base?.path === undefined || suffix.split("/").includes("..")) return { given: "…" };
    const tail = resolve("/", `x${suffix}`).slice(2);
    if (tail === "" || firstOpenMark(tail) >= 0 || tail.includes("*")) return base;
    const select = (path: string): boolean =>
      path.endsWith(tail) && (base.select?.(path.slice(0, -tail.length)) ?? true);
    return { ...base, given: base.given + shown(suffix), select };
  }

  private real(path: string, follow: boolean): string {
    if (PER_PROCESS.test(path)) return path;
    const { real, spelled = (path) => path } = this.world.files;
    const name = basename(path);
    const keepsName = !follow && !path.endsWith("/") && name !== "." && name !== "..";
    const found = keepsName ? spelled(join(real(dirname(path)), name)) : real(path);
    for (const link of this.madeLinks.size > 0 ? ancestors(found) : []) {
      const destination = this.madeLinks.get(link);
      if (destination && !(keepsName && found === link)) return resolve(destination, relative(link, found));
    }
    return found;
  }

  /** Where `mktemp` would put a new name. */
  temporaryPath(): string {
    return `${this.world.env("TMPDIR") || "/tmp"}/tmp.${FRESH}`;
  }
}

/** Past a limit, it returns what was found so far and a gap that says so. */
export function traced(world: World, follow: (trace: Trace) => void): Analysis {
  const trace = new Trace(world);
  try {
    follow(trace);
  } catch (error) {
    trace.gaps.push(
      error instanceof Error && error.name === "LimitExceeded"
        ? error.message
        : `tlc failed while reading it (${messageOf(error)})`,
    );
  }
  return { effects: trace.effects, gaps: trace.gaps };
}
