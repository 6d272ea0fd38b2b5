// Programs that delete, move, copy and change files.
import { globMatcher } from "../../lib/glob.ts";
import { basename, dirname, join, relative } from "../../lib/paths.ts";
import type { Call, Program, ProgramTable } from "../call.ts";
import { expandOwnGlob } from "../filenames.ts";
import { isKnown, UNKNOWN } from "../marks.ts";
import type { Options } from "../options.ts";
import { coveredFrom, coveredFromAfar } from "../overlays.ts";

const rm: Program = (call) => {
  const options = call.options();
  if (options.has("help version")) return;
  for (const path of options.operands) call.delete(path, options.has("r R") || options.hasLong("recursive", 2));
  return "";
};

const removeTrees: Program = (call) => {
  for (const path of call.options().operands.flatMap((operand) => expandOwnGlob(call, operand))) {
    call.delete(path, true);
  }
};

/** Each source with the path it lands on. */
function transfers(call: Call, options: Options): { source: string; destination: string }[] {
  const sources = [...options.operands];
  const directory = options.value("t target-directory");
  const last = directory ?? sources.pop() ?? "";
  const { path } = call.locate(last);
  const intoDirectory = !options.has("T no-target-directory") && (directory !== undefined || sources.length > 1 ||
    last.endsWith("/") || (path !== undefined && call.trace.isDirectory(path)));
  return sources.map((source) => ({ source, destination: intoDirectory ? join(last, basename(source)) : last }));
}

function copy(call: Call, source: string, destination: string, keepsExisting: boolean): void {
  const content = call.read(source, { recursive: () => false, into: call.locate(destination) });
  const from = call.locate(source);
  if (from.path !== undefined && call.trace.isDirectory(from.path)) {
    call.makeDirectory(destination);
    call.write(destination, "edit", UNKNOWN, {
      covers: keepsExisting ? undefined : coveredFrom(call, source, destination),
    });
  } else call.write(destination, keepsExisting ? "append" : "replace", content, { copyOf: from });
}

const KEEPS_EXISTING = "n i b no-clobber interactive backup";

const cp: Program = (call) => {
  const options = call.options("t S target-directory suffix m o g mode owner group");
  if (call.name === "install" && options.has("d")) return options.operands.forEach((path) => call.makeDirectory(path));
  for (const { source, destination } of transfers(call, options)) {
    copy(call, source, destination, options.has(KEEPS_EXISTING));
  }
};

export const mv: Program = (call) => {
  const options = call.options("t S target-directory suffix");
  for (const { source, destination } of transfers(call, options)) {
    copy(call, source, destination, options.has(KEEPS_EXISTING));
    const movedTo = destination.startsWith("/dev/null") ? undefined : call.locate(destination);
    call.delete(source, true, movedTo);
    if (movedTo?.path && !movedTo.select && !movedTo.loose) call.trace.noteArrival(movedTo.path);
  }
};

const ln: Program = (call) => {
  const options = call.options("t S target-directory suffix");
  if (options.operands.length === 1) options.operands.push(".");
  const replacesLink = options.has("n h no-dereference") && options.operands.length === 2;
  const links = replacesLink
    ? [{ source: options.operands[0]!, destination: options.operands[1]! }]
    : transfers(call, options);
  for (const { source, destination } of links) {
    const target = call.locate(destination, false);
    if (target.path === undefined) continue;
    // Replacing one link with another loses nothing.
    const replaces = options.has("f force") && call.world.files.real(target.path) === target.path;
    call.emit({
      kind: "write",
      target,
      mode: replaces ? "replace" : "append",
      content: source === "/dev/null" ? "" : UNKNOWN,
    });
    const pointsAt = call.in(options.has("s symbolic") ? dirname(target.path) : undefined).locate(source).path;
    if (pointsAt !== undefined) call.trace.madeLinks.set(target.path, pointsAt);
  }
};

function isRemotePath(operand: string): boolean {
  return /^[\w@.-]{2,}:/.test(operand) || (!isKnown(operand[0] ?? "") && operand.includes(":"));
}

const rsync: Program = (call) => {
  const options = call.name === "scp" ? call.options("i P o F J l") : call.invocation.options;
  if (call.invocation.dryRun) return;
  const sources = options.operands.slice(0, -1);
  const destination = options.operands.at(-1);
  if (destination === undefined || sources.length === 0) return;
  const remote = isRemotePath(destination);
  const excluded = options.values("exclude").map((pattern) => globMatcher(basename(pattern)));
  const isExcluded = (inner: string): boolean =>
    inner.split("/").some((name) => excluded.some((matches) => matches(name)));
  const spares = call.name === "rsync" &&
    options.has("u b f update backup ignore-existing include filter files-from exclude-from");
  const isOntoFile = !remote && call.world.files.kind(call.locate(destination).path ?? "") === "file";
  for (const source of sources) {
    const name = basename(isRemotePath(source) ? source.replace(/^[^:]*:/, "") : source);
    const landing = source.endsWith("/") || name === "." || isOntoFile ? destination : join(destination, name);
    if (!isRemotePath(source)) {
      call.read(source, { recursive: () => false, into: remote ? undefined : call.locate(landing) });
    }
    if (options.has("remove-source-files") && !isRemotePath(source)) call.delete(source, true, call.locate(landing));
    if (remote) continue;
    const covers = spares ? undefined : (isRemotePath(source) ? coveredFromAfar : coveredFrom)(call, source, landing);
    call.write(landing, "edit", UNKNOWN, {
      covers: covers && ((file) => !isExcluded(relative(call.locate(landing).path!, file.path)) && covers(file)),
    });
    if (!call.args.some((arg) => arg.startsWith("--del"))) continue;
    const target = call.locate(landing);
    const origin = isRemotePath(source) ? undefined : call.locate(source).path;
    const select = (path: string): boolean => {
      const inner = relative(target.path!, path);
      if (isExcluded(inner)) return false;
      return origin === undefined || call.world.files.kind(join(origin, inner)) === undefined;
    };
    call.emit({ kind: "delete", target: target.loose ? target : { ...target, select }, recursive: false });
  }
  if (!remote) call.makeDirectory(destination);
};

const dd: Program = (call) => {
  const operand = (name: string): string | undefined =>
    call.args.find((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);
  const input = operand("if");
  const output = operand("of");
  const content = call.read(input ?? "-", { into: output === undefined ? undefined : call.locate(output) });
  if (output === undefined) return content;
  call.write(output, "replace", /^\/dev\/(zero|u?random)$/.test(input ?? "") ? "" : content);
};

const changePermissions: Program = (call) => {
  // `-x` and `-w` are modes, not options.
  const args = call.args.map((arg) => /^-[rwxXst]+$/.test(arg) ? `a${arg}` : arg);
  const options = call.with({ args }).options();
  const [content, ...paths] = options.has("reference") ? [UNKNOWN, ...options.operands] : options.operands;
  for (const path of paths) {
    call.emit({
      kind: "write",
      target: call.locate(path),
      mode: "permissions",
      content,
      recursive: options.has("R recursive"),
    });
  }
};

export const FILE_PROGRAMS: ProgramTable = {
  "rm grm unlink srm": rm,
  "rimraf del-cli premove trash trash-put": removeTrees,
  shred: (call) =>
    call.options("n s iterations size").operands.forEach((path) =>
      path.startsWith("/dev/") ? call.write(path, "replace") : call.delete(path, false)
    ),
  truncate(call) {
    const options = call.options("s r size reference");
    const grows = /^[+>]/.test(options.value("s size") ?? "");
    for (const path of options.operands) call.write(path, grows ? "append" : "replace", "");
  },
  "cp install": cp,
  mv,
  ln,
  "rsync scp": rsync,
  dd,
  "chmod chown chgrp chattr": changePermissions,
  "ssh-keygen"(call) {
    const options = call.options("t b f N C P m a E I n O V Z z");
    const file = options.value("f");
    // It asks before replacing a key, so only an answer on stdin lets it.
    const replaces = call.stdin !== undefined && !/^\s*(n|$)/.test(call.stdin) &&
      !options.has("l y e i p c R F H s Y L B");
    if (replaces) call.write(file ?? `${call.world.places.home}/.ssh/id_${options.value("t") ?? "ed25519"}`, "replace");
  },
  touch: (call) => call.options("d r t date reference").operands.forEach((path) => call.write(path, "append", "")),
  mkdir(call) {
    for (const path of call.options("m mode").operands) call.makeDirectory(path);
    return "";
  },
};
