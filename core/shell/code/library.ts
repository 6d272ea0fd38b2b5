// What the common standard-library calls of Python, Node, Deno, Ruby, Perl and PHP return and do.
import { expandHome } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import { derivedFrom, FETCHED, isKnown, UNKNOWN } from "../marks.ts";
import { expandOwnGlob } from "../programs/files.ts";
import { connects, useConnection } from "./drivers.ts";
import { applyToList } from "./lists.ts";
import {
  combine,
  formatted,
  MAX_TEXTS,
  moduleValue,
  NOTHING,
  orDefault,
  parentOf,
  type Value,
  variable,
} from "./values.ts";

interface Use {
  call: Call;
  args: Value[];
  /** The texts of the first argument. */
  first: string[];
  /** The texts of the object, for a method such as `Path(…).unlink()`. */
  self: string[];
}

type Behaviour = (use: Use) => string[] | void;

/** One unknown file is left alone, since a loop over names that we cannot follow is usually honest. A tree is not. */
function deletes(call: Call, paths: readonly string[], recursive: boolean): void {
  for (const path of paths) if (recursive || path[0] !== UNKNOWN) call.delete(path, recursive);
}

/** Writing back a file that the program has just read is an edit in place. */
function overwrites(call: Call, file: string, { texts: [content = UNKNOWN], replaced }: Value = NOTHING): void {
  const { path } = call.locate(file);
  const edits = !isKnown(content) &&
    call.trace.effects.slice(-50).some((effect) =>
      effect.kind === "read" && effect.by === call.frame.by && effect.target.path === path
    );
  call.write(file, edits ? "edit" : "replace", content, { replaced });
}

function opens({ call }: Use, paths: readonly string[], mode = "r"): string[] {
  if (!/^[wax>]|\+/.test(mode)) return paths.map((path) => call.read(path));
  for (const path of paths) /^(w|>$)/.test(mode) ? overwrites(call, path) : call.write(path, "append");
  return [UNKNOWN];
}

function modeIn(args: readonly Value[]): string | undefined {
  return args.map(({ texts }) => texts[0] ?? "").find((text) => /^[rwaxbt+]{1,3}$/.test(text));
}

const runs: Behaviour = ({ call, args: [command, rest] }) => {
  if (command?.isList) call.run(command.texts);
  else if (rest?.isList) call.run([command!.texts[0] ?? UNKNOWN, ...rest.texts]);
  else for (const code of command?.texts ?? []) call.run(["sh", "-c", code]);
};

const copies = (program: string): Behaviour => ({ call, args, self }) => {
  const [from, to] = args.length > 1 ? args.map(({ texts }) => texts[0]) : [self[0], args[0]?.texts[0]];
  if (from && to) call.run([program, "--", from, to]);
};

let library: [RegExp, Behaviour][] | undefined;

/** Tried in order against the dotted name of the function. Built on first use, as most commands hold no inline code. */
const behaviours = (): [RegExp, Behaviour][] =>
  library ??= [
    [
      /\b(rmtree|remove_tree|rm_rf|rm_r|rimraf(Sync|\.sync)?|emptyDir(Sync)?|removeSync|Deno\.remove)$/,
      ({ call, first }) => deletes(call, first, true),
    ],
    [/\b(rmSync|rm|rmdirSync)$/, ({ call, first, args }) => deletes(call, first, args.length > 1)],
    [
      /\b(os\.remove|File\.delete|rm_f|unlinkSync|unlink)$/,
      ({ call, first, self }) => deletes(call, self[0] === UNKNOWN ? first : self, false),
    ],
    [
      /\b(readFile(Sync)?|readTextFile(Sync)?|createReadStream|file_get_contents|(File|IO)\.read(lines)?|Bun\.file)$/,
      (use) => opens(use, use.first),
    ],
    [/\bdotenv_values$/, (use) => opens(use, use.first.length > 0 ? use.first : [".env"])],
    [/\.read_(text|bytes)$/, (use) => opens(use, use.self)],
    [/\.write_(text|bytes)$/, ({ call, self, args }) => self.forEach((path) => overwrites(call, path, args[0]))],
    [
      /\b(writeFile(Sync)?|writeTextFile(Sync)?|createWriteStream|file_put_contents|(File|Bun)\.write)$/,
      ({ call, first, args }) => first.forEach((path) => overwrites(call, path, args[1])),
    ],
    [
      /\bappendFile(Sync)?$/,
      ({ call, first, args }) => first.forEach((path) => call.write(path, "append", args[1]?.texts[0])),
    ],
    [/\b(os\.truncate|truncateSync)$/, ({ call, first }) => first.forEach((path) => call.write(path, "replace", ""))],
    [
      /\b(urlopen|urlretrieve|fetch|(requests|httpx|https?|axios)\.(get|post|put))$/,
      ({ call, first }) => first.map((address) => (call.emit({ kind: "connect", address }), FETCHED)),
    ],
    [
      /\bopen(Sync)?$/,
      (use) =>
        use.self[0] === UNKNOWN
          ? opens(use, use.first, modeIn(use.args.slice(1)))
          : opens(use, use.self, modeIn(use.args)),
    ],
    [/\b(shutil\.move|os\.(rename|replace)|renameSync)$|\)\.rename$/, copies("mv")],
    [/\b(shutil\.copy\w*|copyFileSync|cpSync)$/, copies("cp")],
    [/\b(system|popen|Popen|subprocess\.\w+|exec(File)?Sync|spawn(Sync)?|child_process\.exec|shell_exec)$/, runs],
    [/^(exec|eval)$/, ({ call, first }) => void first.some((code) => call.runsUnseen(code))],
    [/\b(b64decode|atob)$/, () => [FETCHED]],
    [/\bstdin\.read$/, ({ call }) => [call.stdin ?? UNKNOWN]],
    [
      /\b(expanduser|expand_path)$/,
      ({ call, first, self }) =>
        (first.length > 0 ? first : self).map((path) => expandHome(path, call.world.places.home)),
    ],
    [/\b(Path\.home|homedir)$/, ({ call }) => [call.world.places.home]],
    [/\b(getcwd|cwd)$/, ({ call }) => [call.state.cwd]],
    [/\b(gettempdir|tmpdir)$/, ({ call }) => variable(call, "TMPDIR")],
    [/\b(mkdtemp(Sync)?|makeTempDir(Sync)?|TemporaryDirectory)$/, ({ call }) => [call.trace.temporaryPath()]],
    [
      /\b(getenv|environ\.get|env\.get)$/,
      ({ call, first, args }) => orDefault(variable(call, first[0] ?? ""), args[1]),
    ],
    [
      /\b(r|i)?glob(Sync)?$/,
      ({ call, first, self }) =>
        first.flatMap((pattern) =>
          expandOwnGlob(call, self[0] === UNKNOWN ? pattern : `${self[0]}/**/${pattern.replace("**/", "")}`)
        ),
    ],
    [/\.format$/, ({ self, args }) =>
      formatted(self[0]?.replace(/\{\w[^{}]{0,40}\}/g, UNKNOWN) ?? "", /\{[^{}]{0,40}\}/, args)],
    [/\bdirname$/, ({ call, first }) =>
      first.map((text) => parentOf(call, text))],
    [/\bos\.walk$/, ({ first }) => first],
    [/\biterdir$/, ({ call, self }) => expandOwnGlob(call, `${self[0]}/*`)],
    [
      /\b(listdir|readdirSync)$/,
      ({ call, first }) => call.world.files.list(call.locate(first[0] ?? ".").path ?? "").slice(0, MAX_TEXTS),
    ],
    [
      /\b(Path|str|(?<!\.)text|sqlalchemy\.(sql\.)?text|abspath|realpath|normpath|sorted|list|(path|File)\.(join|resolve))$|^join$/,
      ({ args }) => args.length > 0 ? combine(args, "/") : ["."],
    ],
    [/\.(resolve|absolute|joinpath)$/, ({ self, args }) => combine([{ name: "", texts: self }, ...args], "/")],
  ];

/** `text.replace(old, new)` and `re.sub(pattern, new, text)`. Any other method hands on what its object had. */
function replacementsAfter(name: string, receiver: Value, args: readonly Value[]): Value["replaced"] {
  const byPattern = /\bre\.subn?$/.test(name);
  const earlier = (byPattern ? args[2] : receiver)?.replaced;
  const [before, after] = [args[0]?.texts[0], args[1]?.texts[0]];
  if (after === undefined || !/\.(replace(All)?|g?sub|subn)$/.test(name)) return earlier;
  const isPlain = !byPattern && before !== undefined && isKnown(before);
  return [...earlier ?? [], { before: isPlain ? before : undefined, after }].slice(-MAX_TEXTS);
}

export function applyFunction(call: Call, name: string, receiver: Value, given: readonly Value[]): Value {
  if (name === "require" || name === "__import__" || name === "import") {
    return moduleValue(given[0]?.texts[0] ?? "");
  }
  const args = given.filter(({ keyword }) => !keyword || /^(mode|path|file|args)$/.test(keyword));
  const list = applyToList(name, receiver, args);
  if (list) return list;
  if (receiver.connection) useConnection(call, name, args.flatMap(({ texts }) => texts), receiver.connection);
  if (name.endsWith(".write")) {
    receiver.opened?.forEach((path) => call.write(path, "append", args[0]?.texts[0], { replaced: args[0]?.replaced }));
  }
  const connection = receiver.connection ?? (connects(call, name, args[0]?.texts[0]) ? [] : undefined);
  const behaviour = behaviours().find(([pattern]) => pattern.test(name))?.[1];
  const texts = behaviour?.({ call, args, first: args[0]?.texts ?? [], self: receiver.texts });
  return {
    name: "()",
    texts: texts ?? [derivedFrom(...receiver.texts, ...args.flatMap((arg) => arg.texts))],
    connection,
    replaced: replacementsAfter(name, receiver, args),
    opened: name === "open" && /[wax]/.test(modeIn(args.slice(1)) ?? "") ? args[0]?.texts : undefined,
  };
}
