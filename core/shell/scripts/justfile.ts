// Reads a justfile's recipes and variables.
import type { Folder } from "../../session/folder.ts";
import type { Task, TaskFile } from "./tasks.ts";

const PARAMETER = /([+*]?)\$?([\w-]+)(?:=("[^"]*"|'[^']*'|\([^)]*\)|\S+))?/g;
const HEADER = /^@?([\w-]+)((?: (?:"[^"]*"|'[^']*'|[^:"'])*)?):(?!=)(.*)/;
const DEPENDENCY = /\(\s*([\w-]+)([^)]*)\)|([\w-]+)/g;

export interface Recipe extends Task {
  parameters: { name: string; takesRest: boolean; fallback?: string }[];
  /** For each of `needs`, the expressions that it is given. */
  passes: string[][];
  /** The first line of a recipe that is one script. */
  shebang?: string;
}

export interface Justfile extends TaskFile {
  tasks: Map<string, Recipe>;
  aliases: Map<string, string>;
  /** Each one's expression. */
  variables: Map<string, string>;
}

function recipeFor(parameterList: string, dependencyList: string): Recipe {
  const parameters = [...parameterList.matchAll(PARAMETER)].map(([, many, name, fallback]) => ({
    name: name!,
    takesRest: many !== "",
    fallback: fallback ?? (many === "*" ? '""' : undefined),
  }));
  const dependencies = [...dependencyList.replace(/\s#.*/, "").matchAll(DEPENDENCY)];
  return {
    body: "",
    parameters,
    needs: dependencies.map(([, called, , bare]) => called ?? bare!),
    passes: dependencies.map(([, , args = ""]) => args.match(/"[^"]*"|'[^']*'|\S+/g) ?? []),
    flaw: parameters.some(({ fallback }) => fallback === undefined) ? "it needs arguments" : undefined,
  };
}

export function justfileIn(folder: Folder): string | undefined {
  return folder.names.find((name) => /^\.?justfile$/i.test(name));
}

export function justRecipes(folder: Folder, file = justfileIn(folder) ?? "justfile"): Justfile {
  const found: Justfile = { file, noun: "recipe", tasks: new Map(), aliases: new Map(), variables: new Map() };
  let open: Recipe | undefined;
  for (const line of folder.text(file).replaceAll("\\\n", " ").split("\n")) {
    if (open?.body === "" && /^\s+#!/.test(line)) open.shebang = line.trim();
    if (/^\s*(@?#|$)/.test(line)) continue;
    if (/^\s/.test(line)) {
      if (open) open.body += `${line.replace(open.shebang ? /^\s*/ : /^\s*[@-]*/, "")}\n`;
      continue;
    }
    const [, keyword, variable, value = ""] = /^(alias +|export +)?([\w-]+) *:= *(.*)/.exec(line) ?? [];
    if (keyword?.startsWith("alias")) {
      const original = /[\w-]*/.exec(value)![0];
      found.aliases.set(variable!, original);
      found.tasks.set(variable!, recipeFor("", original));
    } else if (variable) found.variables.set(variable, value);
    const [, name, parameters = "", needs = ""] = HEADER.exec(line) ?? [];
    open = name ? recipeFor(parameters, needs) : undefined;
    if (open) found.tasks.set(name!, open);
  }
  return found;
}
