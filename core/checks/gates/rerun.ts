// A gate's command, narrowed to the tests that failed.
import { commandText, type GateCommand } from "../../config/gates.ts";
import { asText, parseObject } from "../../lib/json.ts";
import { isAbsolute, join, portable, relative } from "../../lib/paths.ts";
import { quoteWord } from "../../lib/text.ts";
import type { Files } from "../../session/world.ts";
import type { ReadCommand, Run } from "../../shell/effects.ts";
import { type Finding, MOST_FINDINGS } from "../findings/index.ts";

export interface RerunPlace {
  cwd: string;
  root: string;
  files: Files;
  read: ReadCommand;
}

interface Test {
  name: string;
  /** From where the command runs. Absent unless it is there and plainly named. */
  file?: string;
}

interface Runner {
  /** The program, with its subcommand. */
  is: RegExp;
  /** Options that already pick tests by name, or after which no other can follow. */
  clashes: RegExp;
  select(tests: readonly Test[], args: readonly string[], place: RerunPlace): string[] | undefined;
}

const SUITE = " > ";
/** A name that was shortened or masked, or that is a compiler's code or a hook's. */
const NOT_A_TEST = /…$|\[redacted\]|\\[nu]|^(?:TS|E)\d{4,6}$|^clippy::|"(?:before|after) (?:all|each)" hook/;
const MORE_THAN_A_COMMAND = /[;&|<>`$()#\n]/;
const SCRIPT = /^(?:npm (?:(test)|run(?:-script)? (\S+))|(?:pnpm|yarn) (?:run )?(\S+)|bun run (\S+))$/;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const anyOf = (patterns: readonly string[]): string => `(?:${[...new Set(patterns)].join("|")})`;

/** Runners join a test's suites to its name with a space, or as they print them. */
function fullNames(tests: readonly Test[]): string {
  return `^ ?${anyOf(tests.map(({ name }) => name.split(SUITE).map(escaped).join(" (?:> )?")))}$`;
}

function filesOf(tests: readonly Test[]): string[] {
  return tests.every(({ file }) => file) ? [...new Set(tests.map(({ file }) => file!))] : [];
}

/** Node reaches a subtest only if its parent is picked too. A suite needs no picking, which would run all of it. */
function nodeNames({ name, file }: Test, { cwd, files }: RerunPlace): string[] {
  const source = (file && files.head(join(cwd, file))) ?? "";
  const isSuite = (title: string) =>
    new RegExp(`\\b(?:describe|suite)\\(\\s*["'\`]${escaped(title)}["'\`]`).test(source);
  const titles = name.split(SUITE);
  return [...titles.slice(0, -1).filter((title) => !isSuite(title)), titles.at(-1)!, name];
}

const NODE: Runner = {
  is: /^node (?:.* )?--test(?: |$)/,
  clashes: /^--(?:test-name-pattern|test-only|watch)/,
  select: (tests, _, place) => [
    `--test-name-pattern=^${anyOf(tests.flatMap((test) => nodeNames(test, place)).map(escaped))}$`,
  ],
};

const RUNNERS: readonly Runner[] = [
  NODE,
  {
    is: /^(?:vitest|jest)(?: |$)/,
    clashes: /^(?:-t|--testNamePattern|--test-name-pattern|--shard|--$)/,
    select: (tests) => [`--testNamePattern=${fullNames(tests)}`, ...filesOf(tests)],
  },
  {
    is: /^mocha(?: |$)/,
    clashes: /^(?:-[gfi]|--(?:f?grep|invert|$))/,
    select: (tests) => [`--grep=${fullNames(tests)}`],
  },
  {
    is: /^bun test(?: |$)/,
    clashes: /^(?:-t|--test-name-pattern|--$)/,
    select: (tests) => [`--test-name-pattern=${fullNames(tests)}`],
  },
  {
    is: /^deno test(?: |$)/,
    clashes: /^--(?:filter|$)/,
    // Steps cannot be picked.
    select: (
      tests,
    ) => [`--filter=/^${anyOf(tests.flatMap(({ name }) => [name.split(SUITE)[0]!, name]).map(escaped))}$/`],
  },
  {
    is: /^pytest(?: |$)/,
    clashes: /^(?:-k|--$)/,
    select(tests, args) {
      const paths = tests.map(({ name }) => name.split("[")[0]!);
      if (!paths.every((path) => /^[\w.]+$/.test(path))) return undefined;
      // A folder among the arguments would run beside the tests that we name.
      if (filesOf(tests).length === 0 || args.some((arg) => !arg.startsWith("-"))) {
        return ["-k", paths.map((path) => `(${path.replaceAll(".", " and ")})`).join(" or ")];
      }
      return tests.map(({ name, file }, at) =>
        `${file}::${paths[at]!.replaceAll(".", "::")}${name.slice(paths[at]!.length)}`
      );
    },
  },
  {
    is: /^go test(?: |$)/,
    clashes: /^--?(?:run|args|test\.run|$)/,
    select: (tests) =>
      tests.every(({ name }) => /^(?:Test|Example|Fuzz)/.test(name))
        ? ["-count=1", `-run=^${anyOf(tests.map(({ name }) => escaped(name.split("/")[0]!)))}$`]
        : undefined,
  },
  {
    is: /^cargo test(?: |$)/,
    clashes: /^--(?:exact|doc)$/,
    select: (tests, args) =>
      tests.every(({ name }) => /^[\w:]+$/.test(name))
        ? [...args.includes("--") ? [] : ["--"], "--exact", ...tests.map(({ name }) => name)]
        : undefined,
  },
];

/** The one program that the command runs, inside any launchers. */
function soleRun(command: GateCommand, { cwd, read }: RerunPlace): Run | undefined {
  const { effects, gaps } = read(commandText(command), cwd);
  const runs = effects.filter((effect) => effect.kind === "run").sort((a, b) => b.by.length - a.by.length);
  return gaps.length === 0 && runs[0]?.by.length !== runs[1]?.by.length ? runs[0] : undefined;
}

function appended(command: GateCommand, args: readonly string[]): GateCommand {
  return typeof command === "string" ? [command.trim(), ...args.map(quoteWord)].join(" ") : [...command, ...args];
}

/** Node takes no option after a file. */
function afterTestFlag(command: GateCommand, args: readonly string[]): GateCommand {
  return typeof command === "string"
    ? command.replace(/ --test(?= |$)/, (flag) => [flag, ...args.map(quoteWord)].join(" "))
    : command.flatMap((word) => word === "--test" ? [word, ...args] : word);
}

function narrowed(
  command: GateCommand,
  tests: readonly Test[],
  place: RerunPlace,
): { runner: Runner; args: string[]; command: GateCommand } | undefined {
  // On Windows a string is run by cmd, which quotes otherwise.
  if (typeof command === "string" && (MORE_THAN_A_COMMAND.test(command.trim()) || portable(place.cwd)[1] === ":")) {
    return undefined;
  }
  const argv = soleRun(command, place)?.argv ?? [];
  const runner = RUNNERS.find(({ is }) => is.test(argv.join(" ")));
  if (!runner || argv.some((arg) => runner.clashes.test(arg))) return undefined;
  const args = runner.select(tests, argv.slice(1), place);
  if (!args) return undefined;
  const result = runner === NODE ? afterTestFlag(command, args) : appended(command, args);
  // A launcher such as `sh -c` does not pass its arguments on.
  const received = soleRun(result, place)?.argv ?? [];
  return args.every((arg) => received.includes(arg)) ? { runner, args, command: result } : undefined;
}

function testOf({ name = "", file, testFile = file }: Finding, { cwd, root, files }: RerunPlace): Test {
  const path = testFile && relative(portable(cwd), join(portable(root), testFile));
  const usable = path && !isAbsolute(path) && /^\w[\w./@-]*$/.test(path) && files.kind(join(cwd, path)) === "file";
  return { name, file: usable ? path : undefined };
}

/**
 * A command that runs these tests, and as few others as the runner allows. Undefined when in doubt.
 * Most runners exit with 0 when a name matches nothing, so its pass counts only if tests ran.
 */
export function rerunCommand(
  command: GateCommand,
  failed: readonly Finding[],
  place: RerunPlace,
): GateCommand | undefined {
  // A full list of findings may not be all that failed.
  if (failed.length === 0 || failed.length >= MOST_FINDINGS) return undefined;
  if (failed.some(({ name }) => !name || NOT_A_TEST.test(name))) return undefined;
  const tests = failed.map((finding) => testOf(finding, place));
  const text = commandText(command);
  const name = SCRIPT.exec(text)?.slice(1).find(Boolean);
  const manifest = name ? parseObject(place.files.head(join(place.cwd, "package.json")) ?? "") : undefined;
  const scripts = (manifest?.scripts ?? {}) as Record<string, unknown>;
  const script = name && asText(scripts[name]);
  if (!script) return narrowed(command, tests, place)?.command;

  const inner = narrowed(script, tests, place);
  if (!inner) return undefined;
  if (inner.runner !== NODE) return appended(command, text.startsWith("npm ") ? ["--", ...inner.args] : inner.args);
  // The option cannot be passed through the script, so that runs by itself, unless it needs its package manager.
  return script.startsWith("node ") && !scripts[`pre${name}`] ? inner.command : undefined;
}
