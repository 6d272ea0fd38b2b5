// The commands that run a script in each package of a JavaScript workspace, and how each is told which packages.
import type { Folder } from "../../session/folder.ts";

export interface RecursiveRun {
  /** The scripts or tasks that it runs. */
  scripts: string[];
  /** The packages that it was already limited to. */
  filters: string[];
  /** It has a task graph: it builds what a task needs, and knows of tasks that are not scripts. */
  plans?: boolean;
  /** It would run the root's script of that name as well. */
  includesRoot?: boolean;
  only(chosen: string[], others: string[]): string[][];
}

/** Gives nothing for a command with any word that it does not know. */
type Runner = (args: string[], root: Folder) => RecursiveRun | undefined;

interface Sorted {
  flags: string[];
  taken: string[];
  operands: string[];
}

/** `kept` flags do not bear on which packages run. `taken` ones do, and are returned apart. */
function sorted(args: string[], kept: RegExp, taken?: RegExp): Sorted | undefined {
  const joined = args.join("\0").replace(
    /(?<=^|\0)(--filter|-F|--(workspace-)?concurrency|--jobs|--exclude)\0/g,
    "$1=",
  );
  const result: Sorted = { flags: [], taken: [], operands: [] };
  for (const word of joined.split("\0")) {
    if (taken?.test(word)) result.taken.push(word);
    else if (kept.test(word)) result.flags.push(word);
    else if (word.startsWith("-")) return undefined;
    else result.operands.push(word);
  }
  return result;
}

function scriptOf(operands: string[]): string | undefined {
  const [script, ...rest] = operands[0] === "run" ? operands.slice(1) : operands;
  return rest.length === 0 ? script : undefined;
}

/** npm, pnpm and bun differ only in their words. */
function manager(program: string, filter: string, kept: RegExp, taken: RegExp): Runner {
  return (args, root) => {
    const words = sorted(args, kept, taken);
    const script = words && scriptOf(words.operands);
    const settings = root.mentioning(
      /include-?workspace-?root|^\s*(filter|workspace)\b/im,
      ".npmrc",
      "pnpm-workspace.yaml",
    );
    if (!script || words.taken.length === 0 || settings) return undefined;
    return {
      scripts: [script],
      filters: words.taken.flatMap((word) => /=(.*)/.exec(word)?.[1] ?? []),
      includesRoot: program === "bun",
      only: (chosen) => [[program, "run", ...words.flags, ...chosen.map((name) => `${filter}=${name}`), script]],
    };
  };
}

const yarn: Runner = ([first, verb, ...args]) => {
  if (first !== "workspaces" || (verb !== "run" && verb !== "foreach")) return undefined;
  const words = sorted(args, /^(-[Aptvi]+|--(all|parallel|topological(-dev)?|verbose|interlaced|(jobs|exclude)=.*))$/);
  const script = words && scriptOf(words.operands);
  if (!script) return undefined;
  return {
    scripts: [script],
    filters: [],
    includesRoot: verb === "foreach",
    only: (chosen) =>
      verb === "run"
        ? chosen.map((name) => ["yarn", "workspace", name, "run", script])
        : [["yarn", first, verb, ...words.flags, ...chosen.map((name) => `--include=${name}`), "run", script]],
  };
};

const turbo: Runner = (args, root) => {
  const kept =
    /^--(continue|parallel|force|no-daemon|no-cache|(no-)?color|(concurrency|output-logs|log-order|ui|cache-dir)=.*)$/;
  const words = sorted(args, kept, /^(--filter|-F)=/);
  // A task of the root or of one named package ties packages together in ways that no manifest shows.
  if (
    !words ||
    root.mentioning(/#|\$TURBO_ROOT\$|"globalDependencies"[^\]]*(packages|apps|libs)\//, "turbo.json", "turbo.jsonc")
  ) return undefined;
  const scripts = words.operands.slice(words.operands[0] === "run" ? 1 : 0);
  return {
    scripts,
    filters: words.taken.map((word) => word.replace(/^.*?=/, "")),
    plans: true,
    only: (chosen) => [["turbo", "run", ...scripts, ...words.flags, ...chosen.map((name) => `--filter=${name}`)]],
  };
};

/** It excludes rather than picks, so a project that is no package still runs. */
const nx: Runner = ([verb, ...args], root) => {
  const targeted = args.flatMap((word) => word.replace(/^(-t|--targets?)(=|$)/, "").split(",")).filter(Boolean);
  const words = sorted(targeted, /^--(all|skip-nx-cache|nx-bail|verbose|parallel(=.*)?|output-style=.*)$/);
  if (verb !== "run-many" || !words || root.mentioning(/"(implicitDependencies|projects)"/, "nx.json")) {
    return undefined;
  }
  return {
    scripts: words.operands,
    filters: [],
    plans: true,
    only: (_, others) => [["nx", verb, ...args, `--exclude=${others.join(",")}`]],
  };
};

export const RUNNERS: ReadonlyMap<string, Runner> = new Map(Object.entries({
  pnpm: manager(
    "pnpm",
    "--filter",
    /^--((no-)?(color|bail|sort)|parallel|stream|sequential|if-present|silent|aggregate-output|(workspace-concurrency|reporter)=.*)$/,
    /^(-r|--recursive|(--filter|-F)=.*)$/,
  ),
  npm: manager("npm", "--workspace", /^(-s|--(if-present|silent))$/, /^(--?ws|--workspaces)$/),
  bun: manager("bun", "--filter", /^--(if-present|silent|elide-lines=.*)$/, /^(--workspaces|(--filter|-F)=.*)$/),
  yarn,
  turbo,
  nx,
}));
