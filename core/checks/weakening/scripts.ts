// What stands behind a gate's command: the package scripts that it reaches, and the files that those run or load.
import { commandText, type Gate } from "../../config/gates.ts";
import { basename, resolve } from "../../lib/paths.ts";
import { scriptsIn } from "./manifests.ts";
import { isInSourceFolder } from "./roles.ts";

export interface Scripts {
  /** By name. */
  scripts: Map<string, string>;
  files: Set<string>;
  /** Every word of the commands, among them the tools' names. */
  words: Set<string>;
}

const MANIFESTS = ["package.json", "deno.json", "deno.jsonc", "composer.json"];
const TASK_FILES: Record<string, string> = { make: "Makefile", just: "justfile" };
const RUNS_NEXT =
  /^(node|tsx|ts-node|bun|run|(ba|z)?sh|source|python[\d.]*|ruby|php|perl|-[cpr]|--(require|import|loader|project|rcfile|ignore-path|[\w-]*(config|setup)[\w-]*))$/;
const MAX_COMMANDS = 2000;

function filesRunBy(words: readonly string[]): string[] {
  let isNext = true;
  return words.filter((word) => {
    const isRun = isNext && /[./]/.test(word) && !word.startsWith("-");
    isNext = RUNS_NEXT.test(word) || (isNext && word.startsWith("-"));
    return isRun;
  });
}

export async function scriptsBehind(
  gate: Gate,
  read: (paths: readonly string[]) => Promise<Map<string, string>>,
): Promise<Scripts> {
  const fromRoot = (path: string): string => resolve(`/${gate.directory}`, path).slice(1);
  const all = new Map([...(await read(MANIFESTS.map(fromRoot))).values()].flatMap((text) => [...scriptsIn(text)]));
  const found: Scripts = { scripts: new Map(), files: new Set(), words: new Set() };
  const commands = [commandText(gate.command)];
  const follow = (text: string): void => {
    for (const command of text.split(/[\n;&|]+/)) if (commands.length < MAX_COMMANDS) commands.push(command);
  };
  follow(commands.pop()!);
  for (const command of commands) {
    const words = command.split(/[\s"'=@]+/).filter(Boolean);
    for (const word of words) found.words.add(basename(word));
    for (const name of words.flatMap((word) => [word, `pre${word}`, `post${word}`])) {
      if (!all.has(name) || found.scripts.has(name)) continue;
      found.scripts.set(name, all.get(name)!);
      follow(all.get(name)!);
    }
    const taskFile = Object.hasOwn(TASK_FILES, words[0] ?? "") ? [TASK_FILES[words[0]!]!] : [];
    for (const file of [...filesRunBy(words), ...taskFile].map(fromRoot)) {
      if (found.files.has(file) || isInSourceFolder(file) || file === "") continue;
      found.files.add(file);
      if (/(\.sh|Makefile|justfile)$/.test(file)) follow((await read([file])).get(file) ?? "");
    }
  }
  return found;
}
