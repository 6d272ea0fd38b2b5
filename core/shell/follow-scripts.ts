// Follows a call into the scripts on disk that it starts. Their effects are kept apart from the call's own, so that
// `npm test` stays one command to everything but the floor.
import { ancestors, basename, dirname, isBelow, isWithin, join, relative } from "../lib/paths.ts";
import { Folder } from "../session/folder.ts";
import type { Files } from "../session/world.ts";
import { Call } from "./call.ts";
import { gapFor, loadLanguages, missingLanguages, runLanguage } from "./code/languages.ts";
import type { Analysis, Effect, ScriptReading, Scripts } from "./effects.ts";
import { type Follower, type ProgramFile, rootFrame } from "./frame.ts";
import { isKnown } from "./marks.ts";
import { programFor } from "./programs/index.ts";
import { interpreterIn, runShellCode } from "./programs/shells.ts";
import { PACKAGE_RUNNERS } from "./scripts/packages.ts";
import { either, type ShellResult, withVariable } from "./state.ts";
import { LimitExceeded, type Trace, traced } from "./trace.ts";
import { Walker } from "./walk.ts";

const MAX_DEPTH = 8;
const MAX_SCRIPTS = 200;
const MAX_STEPS = 20_000;
/** A file that reads as this long may have been cut short. */
const MAX_CHARS = 65_000;

const SHELL = /^(sh|bash|zsh|dash|ksh|ash)$/;
const SOURCE = /^(source|\.)$/;
const INSTALLED = /^\/(usr|bin|sbin|opt|nix)\/|\/(node_modules|\.?venv|vendor\/bin)\/|\/bin\/activate$/;
/** Loaded for its values, which must not find their way into a message. */
const SETTINGS = /(^|[._-])(env(rc)?|secrets?|credentials)([._-]|$)/;

export interface Launch {
  path: string;
  call: Call;
  file?: ProgramFile;
}

type IsOwn = (path: string) => boolean;

/** A whole program has many paths that cannot be followed, and reads its settings without showing them. */
function isPlain(effect: Effect): boolean {
  if (!("target" in effect)) return true;
  const { path, loose, given } = effect.target;
  return effect.kind !== "read" && path !== undefined && !loose && !given.includes("…");
}

/** The disk as the call will have left it. */
function withWritten(files: Files, written: ReadonlyMap<string, string>): Files {
  const known = new Map([...written].filter(([, text]) => isKnown(text)));
  const namesIn = (directory: string): string[] =>
    [...known.keys()].filter((path) => dirname(path) === directory).map(basename);
  return {
    ...files,
    list: (directory) => [...new Set([...files.list(directory), ...namesIn(directory)])],
    head: (path) => known.get(path) ?? files.head(path),
  };
}

class ScriptFollower implements Follower {
  private readonly entered: string[] = [];
  private readonly folders = new Map<string, Folder>();
  private count = 0;
  readonly run = runShellCode;
  /** Whether the agent would see what the outermost script prints. */
  isShown = true;

  constructor(
    private readonly trace: Trace,
    private readonly outer: Trace,
    private readonly files: Files,
    readonly trusts: boolean,
    private readonly isOwn: IsOwn,
  ) {}

  follow(path: string, call: Call): ShellResult | undefined {
    if (call.frame.remote || call.frame.unreachable && this.entered.length > 0) return;
    if (/^(g?make|just)$/.test(call.name)) return void runLanguage(call, call.name === "just" ? "just" : "make", "");
    const runner = PACKAGE_RUNNERS.get(call.name);
    if (runner) return void runner(call, this);
    if (SOURCE.test(call.name)) return this.shellScript(call.args[0] ?? "", path, call);
    if (!SHELL.test(call.name)) return path.includes("/") ? this.shellScript(path, path, call) : undefined;
    const options = call.options("o O rcfile init-file", { stopAtOperand: true });
    const input = options.has("c") ? "" : call.input(options.has("s") ? "-" : options.operands[0] ?? "-");
    if (typeof input === "string") return;
    const isPiped = options.has("s") || (options.operands[0] ?? "-") === "-";
    return this.shellScript(isPiped ? input.path : options.operands[0]!, path, call, isPiped);
  }

  private shellScript(given: string, program: string, outer: Call, isPiped = false): ShellResult | undefined {
    const { path, select, loose } = outer.locate(given);
    const { contents, world: { places } } = this.trace;
    // One that the call itself writes has been followed already.
    if (path === undefined || select || loose || contents.has(path) || this.outer.contents.has(path)) return;
    const isIn = (roots: readonly string[]): boolean => roots.some((root) => isWithin(root, path));
    const root = places.projects.find((project) => isWithin(project, path));
    if (INSTALLED.test(root ? `./${relative(root, path)}` : path)) return;
    if (SOURCE.test(outer.name) && (SETTINGS.test(basename(path)) || !(root || isIn(places.scratch)))) return;
    const text = this.files.head(path)?.replaceAll("\r\n", "\n");
    if (!text || text.includes("\0")) return;
    if (given === program && text.startsWith("#!") && !/^#!.*\b(ba|z|da|k|a)?sh\b/.test(text)) {
      return this.isOwn(path) ? outer.run([interpreterIn(text) ?? "", given, ...outer.args]) : undefined;
    }
    if (text.length >= MAX_CHARS) this.tooLong(path);
    const state = withVariable(outer.state, "BASH_SOURCE", [given], true);
    const call = outer.with({ state, frame: isPiped ? { stdin: text } : {} });
    let outcome = either([outer.state]);
    contents.set(path, text);
    this.enter(this.nameOf(path), call, () => {
      const result = programFor(program, call)?.(call) ?? "";
      outcome = typeof result === "string" ? either([outer.state], result) : result;
      return outcome.output;
    });
    contents.delete(path);
    return outcome;
  }

  program({ given, run }: ProgramFile, call: Call): void {
    const { path } = call.locate(given);
    const code = path !== undefined && !this.outer.contents.has(path) && this.isOwn(path) && this.files.head(path);
    if (!code) return;
    this.enter(this.nameOf(path), call, () => {
      // It has a record of its own, so that a program too long to follow costs no ask.
      const found = traced(this.trace.world, (trace) => {
        for (const secret of this.trace.secrets) trace.secrets.push(secret);
        run(new Call(call.name, call.args, call.state, { ...call.frame, source: path }, new Walker(trace)), code);
        if (this.isShown && !call.frame.captured) trace.reveal(trace.printed.join(""));
      });
      for (const effect of found.effects.filter(isPlain)) this.trace.effects.push(effect);
      this.trace.gaps.push(...missingLanguages(found).map(gapFor));
    });
  }

  enter(label: string, call: Call, run: () => string | void): void {
    if (this.entered.includes(label)) return;
    if (++this.count > MAX_SCRIPTS) throw new LimitExceeded(`it starts over ${MAX_SCRIPTS} scripts`);
    const { effects, gaps } = this.trace;
    if (this.entered.length >= MAX_DEPTH) return void gaps.push(`its scripts nest over ${MAX_DEPTH} levels deep`);
    const start = effects.length;
    this.entered.push(label);
    try {
      const output = run() ?? "";
      if (this.isShown && !call.frame.captured) this.trace.reveal(output);
    } finally {
      this.entered.pop();
      for (const effect of effects.slice(start)) effect.script ??= label;
    }
  }

  folderAt(call: Call): Folder | undefined {
    const { path, select, loose } = call.locate(".");
    return path === undefined || select || loose ? undefined : this.folder(path);
  }

  nearest(call: Call, holds: (folder: Folder) => unknown): Folder | undefined {
    const start = this.folderAt(call)?.path;
    // A folder that is still to be made may get a manifest of its own.
    if (start === undefined || !this.trace.isDirectory(start) && !this.outer.isDirectory(start)) return;
    for (const path of ancestors(start)) {
      const folder = this.folder(path);
      if (holds(folder)) return folder;
      if (folder.has(".git")) return;
    }
  }

  label(folder: Folder, file: string, entry: string): string {
    return `the ${entry} of ${this.nameOf(join(folder.path, file))}`;
  }

  checkSize(folder: Folder, file: string): void {
    if (folder.text(file).length >= MAX_CHARS) this.tooLong(join(folder.path, file));
  }

  private tooLong(path: string): void {
    this.trace.gaps.push(`${this.nameOf(path)} is over ${MAX_CHARS} characters long`);
  }

  private folder(path: string): Folder {
    if (!this.folders.has(path)) this.folders.set(path, new Folder(this.files, path, false));
    return this.folders.get(path)!;
  }

  private nameOf(path: string): string {
    const [root = "/"] = this.trace.world.places.projects;
    return isBelow(root, path) ? relative(root, path) : path;
  }
}

function isRedirected({ args, frame }: Call, { effects }: Trace): boolean {
  return effects.some((effect) =>
    effect.kind === "write" && /^(1|&)?>/.test(effect.redirect ?? "") && effect.by.length === frame.by.length &&
    effect.by[0]?.slice(1).join() === args.join()
  );
}

function read(outer: Trace, { head, trusts = false }: ScriptReading, isOwn: IsOwn): Analysis {
  const { world } = outer;
  const disk = head ? { ...world.files, head } : withWritten(world.files, outer.contents);
  const texts = new Map<string, string | undefined>();
  const once = (path: string): string | undefined =>
    (texts.has(path) ? texts : texts.set(path, disk.head(path))).get(path);
  return traced(world, (trace) => {
    trace.maxSteps = MAX_STEPS;
    for (const secret of outer.secrets) trace.secrets.push(secret);
    const follower = trace.follower = new ScriptFollower(trace, outer, { ...disk, head: once }, trusts, isOwn);
    const walker = new Walker(trace);
    for (const { path, call, file } of outer.launches) {
      const frame = { ...call.frame, exits: rootFrame().exits, unreachable: false };
      follower.isShown = !isRedirected(call, outer);
      const inner = new Call(call.name, call.args, call.state, frame, walker);
      if (file) follower.program(file, inner);
      else follower.follow(path, inner);
    }
  });
}

/** Nothing is read until it is asked for. */
export function scriptsOf(outer: Trace): Scripts {
  let found: Analysis | undefined;
  let isOwn: IsOwn = () => false;
  return {
    read: (reading) => reading ? read(outer, reading, isOwn) : found ??= read(outer, {}, isOwn),
    async load(given = isOwn): Promise<void> {
      isOwn = given;
      for (;;) {
        const missing = missingLanguages(found = read(outer, {}, isOwn));
        if (missing.length === 0) return;
        await loadLanguages(missing);
      }
    },
  };
}

export function mayStartScript({ path, call: { name }, file }: Launch): boolean {
  return file !== undefined || path.includes("/") || PACKAGE_RUNNERS.has(name) || SHELL.test(name) ||
    /^(source|\.|g?make|just)$/.test(name);
}
