// A build is one folder that holds everything a version needs to run. It never changes once it is in place.
import { asObject, parseObject } from "../../core/lib/json.ts";
import { sha256 } from "../../core/lib/text.ts";
import { listNames, makeDirectory, readHead, readText, writeAtomic } from "../../platform/os/files.ts";
import { copyFile, isExecutable, sizeOf } from "../../platform/os/setup-files.ts";
import { IS_WINDOWS } from "../../platform/os/system.ts";

export type Form = "compiled" | "bundle";

export interface Build {
  /** The same for the same code, Deno and form. */
  name: string;
  form: Form;
  /** A digest of each script, and the size of the program. */
  files: Record<string, string>;
}

export const CLI_BUNDLE = "cli.js";
const MANIFEST = "build.json";

export function programIn(form: Form, windows = IS_WINDOWS): string {
  return (form === "compiled" ? "tlc" : "deno") + (windows ? ".exe" : "");
}

export async function fingerprints(directory: string): Promise<Build["files"]> {
  const files: Build["files"] = {};
  for (const name of listNames(directory).filter((name) => name !== MANIFEST).sort()) {
    const path = `${directory}/${name}`;
    files[name] = name.endsWith(".js") ? await sha256(readText(path) ?? "") : String(sizeOf(path));
  }
  return files;
}

export async function sealBuild(directory: string, name: string, form: Form): Promise<Build> {
  const build = { name, form, files: await fingerprints(directory) };
  writeAtomic(`${directory}/${MANIFEST}`, JSON.stringify({ version: 1, ...build }));
  return build;
}

/** Undefined when the build is missing or damaged. */
export async function intactBuild(directory: string): Promise<Build | undefined> {
  const { name, form, files: listed } = parseObject(readHead(`${directory}/${MANIFEST}`) ?? "") ?? {};
  if (typeof name !== "string" || form !== "compiled" && form !== "bundle") return undefined;
  const files = await fingerprints(directory);
  const intact = Object.entries(asObject(listed)).every(([file, fingerprint]) => files[file] === fingerprint);
  return intact && isExecutable(`${directory}/${programIn(form)}`) ? { name, form, files } : undefined;
}

/** The copy is not sealed. */
export function copyBuild({ files }: Build, from: string, into: string): void {
  makeDirectory(into);
  for (const name of Object.keys(files)) copyFile(`${from}/${name}`, `${into}/${name}`, 0o755);
}

/** The size of the program and the scripts together, which a shell can check. */
export function bytesOf({ form, files }: Build, directory: string): number {
  return Object.keys(files).filter((name) => name.endsWith(".js") || name === programIn(form))
    .reduce((sum, name) => sum + (sizeOf(`${directory}/${name}`) ?? 0), 0);
}
