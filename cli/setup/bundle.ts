// Each hook gets a bundle of its own, so that it loads nothing of the others'.
import { basename, dirname } from "../../core/lib/paths.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { HANDLERS } from "../../core/session/event.ts";
import { listNames, readText, remove, rename, writeAtomic } from "../../platform/os/files.ts";
import { hostEnvironment } from "../../platform/os/host-environment.ts";
import { type ProgramResult, runProgram } from "../../platform/os/programs.ts";
import { denoProgram } from "../../platform/os/self.ts";
import { CommandError } from "../kit/command.ts";
import { DENO_SETTINGS } from "./launcher.ts";
import { LAZY_HOST_PARTS, LAZY_MODULES } from "./lazy-modules.ts";

const BUNDLE_SECONDS = 300;

function loadedOnDemand(root: string): string[] {
  const inFolder = (folder: string): string[] => listNames(`${root}/${folder}`).map((name) => `${folder}/${name}`);
  return [
    ...LAZY_MODULES,
    ...inFolder("providers").flatMap(inFolder).filter((path) => LAZY_HOST_PARTS.includes(basename(path))),
  ];
}

export function deno(args: string[], cwd: string, timeoutSeconds: number): Promise<ProgramResult> {
  const env = { ...hostEnvironment(), ...DENO_SETTINGS, NO_COLOR: "1" };
  return runProgram([denoProgram(), ...args], { cwd, env, timeoutSeconds });
}

/** `hooks/stop.ts` is `stop.js`, and `../codex/decode.ts` is `codex-decode.js`. */
function bundleName(module: string): string {
  const folder = basename(dirname(module));
  return (/^(hooks|\.)$/.test(folder) ? "" : `${folder}-`) + basename(module).replace(/\.ts$/, ".js");
}

/**
 * Points each `import()` at that module's own bundle, in a form that Deno does not load ahead of time. The text
 * becomes ASCII, because one wider character makes V8 hold all of it at two bytes each.
 */
function finish(script: string): string {
  return script.replace(/import\("(\.[^"]+\.[jt]s)"\)/g, (_, module: string) => `import((0,"./${bundleName(module)}"))`)
    .replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * Makes a damaged hook script end the process with a failure, for the launcher to report. The first statement exports
 * what only the last declares, so no part of the file parses. A script that is loaded later may also be empty or gone,
 * and the hook would take that for a fault in one step and go on without it.
 */
function failWhenDamaged(script: string): string {
  const checked = script.replace(/import\(\(0,"[^"]+"\)\)/g, "$&.then(tlcLoaded).catch(tlcDamaged)");
  return `export{tlcWhole};${checked}
function tlcLoaded(module){if(module.tlcWhole)return module;throw new Error("a script is empty")}
function tlcDamaged(error){console.error(error);globalThis["Deno"].exit(1)}
var tlcWhole=1`;
}

export async function bundle(root: string, into: string): Promise<void> {
  const onDemand = loadedOnDemand(root);
  const modules = [...HANDLERS.map((handler) => `hooks/${handler}.ts`), ...onDemand];
  // As `import()` spells them. No hook calls a host's wiring or replay.
  const external = [
    "./wiring.ts",
    "./replay.ts",
    ...onDemand.map((module) => `.*/${basename(dirname(module))}/${basename(module)}`),
  ];
  const tree = `${into}/tree`;
  const runs: [cwd: string, args: string[]][] = [
    [root, [`--outdir=${tree}`, ...external.map((pattern) => `--external=${pattern}`), ...modules]],
    // A command loads only its own chunks. The bundler fails on a quote in their path, so it is given none.
    [into, ["--outdir=.", `--config=${root}/deno.json`, "--code-splitting", `${root}/cli.ts`]],
  ];
  for (const [cwd, args] of runs) {
    const { failure } = await deno(["bundle", "--quiet", "--minify", ...args], cwd, BUNDLE_SECONDS);
    if (failure === undefined) continue;
    throw new CommandError(
      `could not bundle tlc, so nothing was changed: ${excerpt(failure, 600)}\n` +
        "It needs Deno 2.9 or later and, the first time, the npm registry.",
    );
  }
  for (const module of modules) rename(`${tree}/${module.replace(/\.ts$/, ".js")}`, `${into}/${bundleName(module)}`);
  remove(tree, { recursive: true });
  const forHooks = modules.map(bundleName);
  for (const name of listNames(into)) {
    const script = finish(readText(`${into}/${name}`)!);
    writeAtomic(`${into}/${name}`, forHooks.includes(name) ? failWhenDamaged(script) : script, 0o644);
  }
}
