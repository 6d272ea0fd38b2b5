import type { Folder } from "../../session/folder.ts";
import type { Task, TaskFile } from "../../shell/scripts/tasks.ts";
import { tomlEntries } from "./toml.ts";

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
