// The named entries that a project declares for a runner: scripts, tasks, targets and recipes.
import { asObject, asText, asTexts } from "../../lib/json.ts";
import type { Folder } from "../../session/folder.ts";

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
