// The import graph, as Deno itself resolves it.
import { REPO, Sandbox } from "./sandbox.ts";

/** The TypeScript files under a folder of the checkout, by their paths from its root. */
export function sourceFiles(folder) {
  return [...Deno.readDirSync(`${REPO}/${folder}`)].flatMap(({ name, isDirectory }) => {
    if (isDirectory) return sourceFiles(`${folder}/${name}`);
    return name.endsWith(".ts") ? [`${folder}/${name}`] : [];
  });
}

/**
 * Maps each of `files` to its imports, as `{ target, atStart, isDynamic }`. A target is a path from the checkout's root, or a
 * specifier such as `node:fs`. `atStart` is false for an import of types alone and for `import()`.
 */
export async function importGraph(files) {
  using box = new Sandbox();
  const root = new URL("../..", import.meta.url).href;
  const entry = box.write("all.ts", files.map((file) => `import "${root}${file}";`).join("\n"));
  const info = await box.run([Deno.execPath(), "info", "--json", "--config", `${REPO}/deno.json`, entry]);
  if (info.code !== 0) throw new Error(info.stderr);
  const { modules } = JSON.parse(info.stdout);
  const broken = modules.find(({ error }) => error);
  if (broken) throw new Error(broken.error);
  const relative = (specifier) => specifier.replace(root, "");
  const importsOf = ({ dependencies = [] }) =>
    dependencies.map(({ specifier, code, type, isDynamic }) => ({
      target: relative((code ?? type).specifier ?? specifier),
      isDynamic: isDynamic === true,
      atStart: code !== undefined && !isDynamic,
    }));
  return new Map(files.map((file) => [file, importsOf(modules.find(({ specifier }) => relative(specifier) === file))]));
}

/** Everything that is loaded before `entry` runs its first line. */
export function loadedAtStart(graph, entry) {
  const loaded = new Set([entry]);
  for (const file of loaded) for (const { target, atStart } of graph.get(file) ?? []) if (atStart) loaded.add(target);
  return [...loaded];
}
