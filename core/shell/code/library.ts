// What the common standard-library calls of Python, Node, Deno, Ruby, Perl and PHP return and do.
import { expandHome } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import { expandOwnGlob } from "../filenames.ts";
import { derivedFrom, FETCHED, FRESH, isKnown, secretMarksIn, UNKNOWN } from "../marks.ts";
import { words } from "../options.ts";
import { environmentOf } from "../secret-output.ts";
import { connects, useConnection } from "./drivers.ts";
import { request } from "./requests.ts";
import {
  anyOf,
  choices,
  combine,
  eachOf,
  formatted,
  joined,
  listOf,
  MAX_TEXTS,
  moduleValue,
  NOTHING,
  optionsOf,
  orDefault,
  parentOf,
  recordOf,
  spread,
  textOf,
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

function sends({ call, first, args }: Use, method: string): string[] {
  return first.map((address) => {
    call.emit({ kind: "connect", address });
    request(call, method, address, args.slice(1).flatMap(({ texts }) => texts).join("\n"));
    return FETCHED;
  });
}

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

/** The command is a line, a list, a program and a list, or has either in an object of options. */
const runs: Behaviour = ({ call, args: [first = NOTHING, second = NOTHING] }) => {
  for (const command of optionsOf(first.fields?.get("cmd") ?? first)) {
    for (const rest of optionsOf(second.fields?.get("args") ?? second)) {
      const argv = command.items ?? (rest.items && [command, ...rest.items]);
      if (argv) choices(argv).forEach((words) => call.run(words));
      else for (const code of command.texts) call.run(["sh", "-c", code]);
    }
  }
};

const copies = (program: string): Behaviour => ({ call, args, self }) => {
  const [from, to] = args.length > 1 ? args.map(({ texts }) => texts[0]) : [self[0], args[0]?.texts[0]];
  if (from && to) call.run([program, "--", from, to]);
};

/** Tried in order against the dotted name of the function. */
const BEHAVIOURS: [RegExp, Behaviour][] = [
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
  [
    /^(print|pprint|pprint\.pprint|puts|console\.(log|error|info|dir)|(sys|process)\.stdout\.write)$/,
    ({ call, args }) =>
      void call.trace.printed.push(
        ...args.map(({ name, texts }) =>
          /^(os\.environ|process\.env)$/.test(name) ? environmentOf(call) : secretMarksIn(...texts)
        ),
      ),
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
    (use) => sends(use, use.args[1]?.fields?.get("method")?.texts[0] ?? "GET"),
  ],
  [
    /\b(requests|httpx|axios|got|ky)\.delete$/,
    (use) => sends(use, "DELETE"),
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
  [/\bDeno\.(Command|run)$/, runs],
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
  [/\bdirname$/, ({ call, first }) => first.map((text) => parentOf(call, text))],
  [/\biterdir$/, ({ call, self }) => expandOwnGlob(call, `${self[0]}/*`)],
  [
    /\b(listdir|readdirSync)$/,
    ({ call, first }) => call.world.files.list(call.locate(first[0] ?? ".").path ?? "").slice(0, MAX_TEXTS),
  ],
  [
    /\b(Path|str|(?<!\.)text|sqlalchemy\.(sql\.)?text|abspath|realpath|normpath|(path|File)\.(join|resolve))$|^join$/,
    ({ args }) => args.length > 0 ? combine(args, "/") : ["."],
  ],
  [/\.(resolve|absolute|joinpath)$/, ({ self, args }) => combine([textOf(self), ...args], "/")],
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

/** Undefined unless the function makes, grows or takes apart a list or a record, or fills a template. */
function reshaped(name: string, receiver: Value, args: readonly Value[]): Value | undefined {
  const [first = NOTHING, second] = args;
  const method = name.slice(name.lastIndexOf(".") + 1);
  const { items } = receiver;
  const fields = name.startsWith("Object.") ? first.fields : receiver.fields;
  if (items && /^(append|push|add|extend)$/.test(method)) {
    // The name that holds the list sees it grow.
    for (const item of method === "extend" ? spread(first) : args) items.push(item);
    receiver.texts = listOf(items).texts;
    return NOTHING;
  }
  if (items && method === "concat") return listOf([receiver, ...args].flatMap(spread));
  if (fields && method === "get") {
    return fields.get(first.texts[0] ?? "") ?? anyOf([...fields.values(), ...args.slice(1)]);
  }
  if (fields && /^(keys|values|items|entries)$/.test(method)) {
    const pairs = [...fields].map(([key, value]) => [textOf([key]), value]);
    return listOf(pairs.map((pair) => pair[["keys", "values"].indexOf(method)] ?? listOf(pair)));
  }
  if (/^(list|tuple|set|sorted|reversed|Array\.from)$/.test(name)) return args[0] ?? listOf([]);
  if (/^dict$|Namespace$/.test(name) && args.every(({ keyword }) => keyword)) return recordOf(args);
  if (name === "enumerate") return listOf([listOf([NOTHING, eachOf(first)])]);
  if (name === "zip") return listOf([listOf(args.map(eachOf))]);
  // Which entries under the top it names is left open.
  if (name === "os.walk") return listOf([listOf([first, textOf([FRESH]), textOf([FRESH])])]);
  if (method === "format") return textOf(formatted(receiver, /\{(\w*)(?:[!:][^{}]{0,40})?\}/, args));
  if (method === "join" && !second) {
    const [list, { texts: [separator] }] = items ? [receiver, first] : [first, receiver];
    return list.items && (separator === " " || separator === "/") ? joined(list.items, separator) : undefined;
  }
  const splits = name === "shlex.split" ? first : method === "split" && (args[0]?.texts[0] ?? " ") === " " && receiver;
  if (!splits || splits.texts.some((text) => !isKnown(text) || /["']/.test(text))) return undefined;
  return anyOf(splits.texts.map((text) => listOf(words(text).map((word) => textOf([word])))));
}

export function applyFunction(call: Call, name: string, receiver: Value, given: readonly Value[]): Value {
  if (name === "require" || name === "__import__") {
    return moduleValue(given[0]?.texts[0] ?? "");
  }
  const args = given.filter(({ keyword }) => !keyword || /^(mode|path|file|args)$/.test(keyword));
  const collection = reshaped(name, receiver, given);
  if (collection) return collection;
  if (receiver.connection) useConnection(call, name, args.flatMap(({ texts }) => texts), receiver.connection);
  if (name.endsWith(".write")) {
    receiver.opened?.forEach((path) => call.write(path, "append", args[0]?.texts[0], { replaced: args[0]?.replaced }));
  }
  const connection = receiver.connection ?? (connects(call, name, args[0]?.texts[0]) ? [] : undefined);
  const behaviour = BEHAVIOURS.find(([pattern]) => pattern.test(name))?.[1];
  const texts = behaviour?.({ call, args, first: args[0]?.texts ?? [], self: receiver.texts });
  return {
    name: "()",
    texts: texts ?? [derivedFrom(...receiver.texts, ...args.flatMap((arg) => arg.texts))],
    connection,
    replaced: replacementsAfter(name, receiver, args),
    opened: name === "open" && /[wax]/.test(modeIn(args.slice(1)) ?? "") ? args[0]?.texts : undefined,
  };
}
