// The named entries that a project declares for a runner: scripts, tasks, targets and recipes.
import { asObject, asText, asTexts } from "../../lib/json.ts";
import { wordsOf } from "../../lib/text.ts";
import type { Folder } from "./folder.ts";
import { tomlEntries } from "./toml.ts";

export interface Task {
  body: string;
  /** Entries of the same file that run along with it. */
  needs: string[];
  /** Why calling it by name alone would not run it. */
  flaw?: string;
}

export interface TaskFile {
  file: string;
  /** What the runner calls an entry. */
  noun: string;
  tasks: Map<string, Task>;
}

export const DENO_MANIFESTS = ["deno.json", "deno.jsonc"];

export function packageScripts(folder: Folder): TaskFile {
  const scripts = Object.entries(asObject(folder.json("package.json")?.scripts));
  const tasks = new Map<string, Task>();
  for (const [name, body] of scripts) {
    if (typeof body === "string") tasks.set(name, { body, needs: [`pre${name}`, `post${name}`] });
  }
  return { file: "package.json", noun: "script", tasks };
}

export function composerScripts(folder: Folder): TaskFile {
  const tasks = new Map<string, Task>();
  for (const [name, script] of Object.entries(asObject(folder.json("composer.json")?.scripts))) {
    const lines = asTexts([script].flat());
    tasks.set(name, { body: lines.join("\n"), needs: lines.flatMap((line) => /^@([\w:-]+)/.exec(line)?.[1] ?? []) });
  }
  return { file: "composer.json", noun: "script", tasks };
}

export function denoTasks(folder: Folder): TaskFile {
  const file = folder.first(...DENO_MANIFESTS) ?? "deno.json";
  const tasks = new Map<string, Task>();
  for (const [name, task] of Object.entries(asObject(folder.json(file)?.tasks))) {
    const { command, dependencies } = asObject(task);
    tasks.set(name, { body: asText(task) ?? asText(command) ?? "", needs: asTexts(dependencies) });
  }
  return { file, noun: "task", tasks };
}

export function pdmScripts(folder: Folder): TaskFile {
  const tasks = new Map<string, Task>();
  for (const [key, value] of tomlEntries(folder.text("pyproject.toml"), "tool.pdm.scripts")) {
    const [name, form] = key.split(".");
    if (form === "help") continue;
    const strings = [...value.matchAll(/"([^"]+)"|'([^']+)'/g)].map((match) => match[1] ?? match[2]!);
    const isComposite = form === "composite" || /\bcomposite\s*=/.test(value);
    const body = [tasks.get(name!)?.body ?? "", strings.join(isComposite ? "\n" : " ")].join("\n");
    tasks.set(name!, { body, needs: isComposite ? strings : [] });
  }
  return { file: "pyproject.toml", noun: "script", tasks };
}

/** Each unindented line, with the indented lines under it. */
function blocks(text: string): { head: string; body: string }[] {
  const found: { head: string; body: string }[] = [];
  for (const line of text.replaceAll("\\\n", " ").split("\n")) {
    if (/^\s*(@?#|$)|^(ifn?eq|ifn?def|else|endif)\b(?!:)/.test(line)) continue;
    if (/^\S/.test(line)) found.push({ head: line.replace(/\s#.*/, ""), body: "" });
    else if (found.length > 0) found.at(-1)!.body += `${line.replace(/^\s*[@+-]*/, "")}\n`;
  }
  return found;
}

export function makeTargets(folder: Folder): TaskFile {
  const file = folder.first("GNUmakefile", "makefile", "Makefile") ?? "Makefile";
  const text = folder.text(file);
  const variables = new Map([["MAKE", "make"]]);
  for (const [, name, how, value] of text.matchAll(/^(?:export +)?(\w+) *([:?+]*)= *(.*)/gm)) {
    variables.set(name!, how === "+" ? `${variables.get(name!) ?? ""} ${value}` : value!);
  }
  const expand = (line: string): string => line.replace(/\$[({](\w+)[)}]/g, (use, name) => variables.get(name) ?? use);
  const tasks = new Map<string, Task>();
  for (const { head, body } of blocks(text)) {
    // An `=` makes it a variable, of the file or of one target.
    const [, targets = "", needs = "", inline = ""] = /^([^:=]+)::?([^=;]*)(?:;(.*))?$/.exec(head) ?? [];
    for (const name of wordsOf(expand(targets))) {
      const task = tasks.get(name) ?? { body: "", needs: [] };
      task.body += expand(expand(`${inline}\n${body}`));
      task.needs.push(...wordsOf(expand(needs)));
      tasks.set(name, task);
    }
  }
  for (const [name, task] of tasks) {
    if (folder.has(name) && task.needs.length === 0 && !tasks.get(".PHONY")?.needs.includes(name)) {
      task.flaw = `it is not .PHONY, so make finds "${name}" up to date and runs nothing`;
    }
  }
  return { file, noun: "target", tasks };
}

export function justRecipes(folder: Folder): TaskFile {
  const file = folder.names.find((name) => /^\.?justfile$/i.test(name)) ?? "justfile";
  const tasks = new Map<string, Task>();
  for (const { head, body } of blocks(folder.text(file))) {
    const bare = head.replace(/"[^"]*"|'[^']*'/g, "_");
    const [, alias, original] = /^alias +([\w-]+) *:= *([\w-]+)/.exec(bare) ?? [];
    if (alias) tasks.set(alias, { body: "", needs: [original!] });
    const [, name, parameters = "", needs = ""] = /^@?([\w-]+)( [^:]*)?:(?!=)(.*)/.exec(bare) ?? [];
    if (!name) continue;
    const required = wordsOf(parameters).some((parameter) => !/^\*|=/.test(parameter));
    tasks.set(name, { body, needs: needs.match(/[\w-]+/g) ?? [], flaw: required ? "it needs arguments" : undefined });
  }
  return { file, noun: "recipe", tasks };
}
