// Which gates a turn's changes call for, and which files each is handed.
import { commandText, directoryOf, type Gate, type GateCommand, switchOf } from "../../config/gates.ts";
import type { Config } from "../../config/schema.ts";
import { basename } from "../../lib/paths.ts";
import { quoteWord } from "../../lib/text.ts";
import type { World } from "../../session/world.ts";
import type { ReadCommand } from "../../shell/effects.ts";
import { words } from "../../shell/options.ts";
import type { Change } from "../../undo/snapshots.ts";
import { extensionOf, isCode, isProse, isTestFile } from "../changes.ts";
import { isUiFile } from "../ui-files.ts";
import { MAX_COMMAND_CHARS, narrow } from "../workspaces/narrow.ts";

export interface GateJob {
  gate: Gate;
  /** The changed files that it answers for, from the project root. */
  files: string[];
  /** The gate's command, narrowed to `packages` or with any files appended. */
  command: GateCommand;
  /** Set when the command runs only these packages of a workspace. */
  packages?: string[];
}

/** The work tree that a workspace's manifests are read from. */
export interface ProjectFiles {
  root: string;
  world: World;
  read: ReadCommand;
}

/** These take targets or packages, or behave differently when they are given a file. */
const TAKES_NO_FILES = words(
  `just make gmake task mise rake npm yarn pnpm go cargo mvn mvnw gradle gradlew dotnet swift tsc vue-tsc tox nox
   golangci-lint staticcheck ctest cmake bazel sbt pdm hatch manage.py turbo nx lerna composer pre-commit unittest ng next zig stack cabal`,
);
const LAUNCHERS = words("npx bunx pnpx uvx uv poetry pipenv bundle env python python3 -m run exec dlx x");
const SHELLS = words("sh bash zsh dash");

const SCRIPTS = "js jsx mjs cjs ts tsx mts cts vue svelte astro";
const SOURCES = `${SCRIPTS} py pyi rb go rs java kt kts scala cs php swift c h cc cpp hpp m ex exs dart lua sh`;

/** A linter handed a file of another language reports that as a fault. */
const READS: Record<string, string> = {
  "eslint oxlint standard xo biome deno": SCRIPTS,
  "ruff flake8 pylint mypy pyright black isort": "py pyi",
  "rubocop standardrb": "rb rake",
  shellcheck: "sh bash",
  stylelint: "css scss less",
  gofmt: "go",
  rustfmt: "rs",
};

/** The tool that an argv comes down to, and its arguments. */
function toolOf(argv: readonly string[]): string[] {
  const launches = (word: string, index: number): boolean =>
    LAUNCHERS.includes(basename(word)) || /^-|=/.test(word) ||
    (/^(npm|pnpm|yarn|bun)$/.test(word) && /^(exec|dlx|x)$/.test(argv[index + 1] ?? ""));
  const [tool = "", ...args] = argv.slice(Math.max(0, argv.findIndex((word, index) => !launches(word, index))));
  return [basename(tool).replace(/\.(exe|cmd|bat)$/i, ""), ...args];
}

function takesFiles(command: GateCommand): boolean {
  if (typeof command === "string") return false;
  const [tool = "", ...args] = toolOf(command);
  const runsScript = (tool === "bun" && args[0] === "run") || (tool === "deno" && args[0] === "task") ||
    (SHELLS.includes(tool) && args.some((arg) => /^-\w*c$/.test(arg)));
  return !runsScript && !TAKES_NO_FILES.includes(tool) && !args.some((arg) => /[*?]|^\.\/?$|\/$/.test(arg));
}

function filesToAppend({ kind, command }: Gate, changes: readonly Change[], { grind }: Config): string[] {
  const present = changes.filter(({ status }) => status !== "deleted").map(({ path }) => path);
  if (kind === "docs" || kind === "ui" || grind.appendFiles === "never") return [];
  if (grind.appendFiles === "always") return kind === "test" ? present.filter(isTestFile) : present;
  if (!takesFiles(command)) return [];
  // Source that changed can break any test.
  if (kind === "test") return present.length === changes.length && present.every(isTestFile) ? present : [];
  const [tool] = toolOf(command as string[]);
  const extensions = words(Object.entries(READS).find(([tools]) => words(tools).includes(tool!))?.[1] ?? SOURCES);
  return present.filter((path) => extensions.includes(extensionOf(path)));
}

function withFiles({ command, directory }: Gate, files: readonly string[]): GateCommand {
  const operands = files.map((path) => (directory ? path.slice(directory.length + 1) : path).replace(/^[-@]/, "./$&"));
  if (operands.length === 0 || operands.join(" ").length > MAX_COMMAND_CHARS) return command;
  return typeof command === "string"
    ? [commandText(command), ...operands.map(quoteWord)].join(" ")
    : [...command, ...operands];
}

/** Of the gates of one kind, a file belongs to the one whose directory is nearest. */
function ownerOf(path: string, kind: Gate["kind"], gates: readonly Gate[]): Gate | undefined {
  return gates.filter((gate) => gate.kind === kind && (gate.directory === "" || path.startsWith(`${gate.directory}/`)))
    .sort((a, b) => b.directory.length - a.directory.length)[0];
}

/** A change that calls for no gate, such as one outside `codePaths`, may still be config that every package shares. */
function narrowed(job: GateJob, changes: readonly Change[], { root, world, read }: ProjectFiles): GateJob {
  const { gate } = job;
  const prefix = gate.directory && `${gate.directory}/`;
  const paths = [...new Set([...job.files, ...changes.map(({ path }) => path).filter((path) => !isProse(path))])];
  if (!paths.every((path) => path.startsWith(prefix))) return job;
  const changed = paths.map((path) => path.slice(prefix.length));
  return { ...job, ...narrow(gate.command, directoryOf(gate, root), changed, world.files, read) };
}

/** Where the changes are not known, every gate runs whole. */
export function jobsFor(
  gates: readonly Gate[],
  changes: readonly Change[] | undefined,
  config: Config,
  files: ProjectFiles,
): GateJob[] {
  return unnarrowedJobs(gates, changes, config).map((job) =>
    changes && switchOf(job.gate) === "grind" && job.command === job.gate.command ? narrowed(job, changes, files) : job
  );
}

/** The same jobs, for a caller that needs no workspace read. */
export function unnarrowedJobs(
  gates: readonly Gate[],
  changes: readonly Change[] | undefined,
  config: Config,
): GateJob[] {
  if (changes === undefined) return gates.map((gate) => ({ gate, files: [], command: gate.command }));
  const code = changes.filter(({ path }) => isCode(path, config.codePaths));
  return gates.flatMap((gate) => {
    const own = gate.kind === "docs"
      ? changes
      : gate.kind === "ui"
      ? changes.filter(({ path }) => isUiFile(path, config))
      : code.filter(({ path }) => ownerOf(path, gate.kind, gates) === gate);
    if (own.length === 0) return [];
    return [{ gate, files: own.map(({ path }) => path), command: withFiles(gate, filesToAppend(gate, own, config)) }];
  });
}
