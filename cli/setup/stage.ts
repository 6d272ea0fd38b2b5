// Makes a build from whatever is running (a checkout, an installed bundle, a binary) and puts it beside the others.
import { parseObject } from "../../core/lib/json.ts";
import { basename, dirname } from "../../core/lib/paths.ts";
import { sha256 } from "../../core/lib/text.ts";
import { VERSION } from "../../core/lib/version.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { listNames, makeDirectory, remove, rename } from "../../platform/os/files.ts";
import { runProgram } from "../../platform/os/programs.ts";
import { DENO_VERSION, executable, pathOf, self } from "../../platform/os/self.ts";
import { checksumOfFile, copyFile, withScratch } from "../../platform/os/setup-files.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { CommandError } from "../kit/command.ts";
import { prepareCompile } from "./binary.ts";
import {
  type Build,
  CLI_BUNDLE,
  copyBuild,
  fingerprints,
  type Form,
  intactBuild,
  programIn,
  sealBuild,
} from "./build.ts";
import { bundle, deno } from "./bundle.ts";
import { fetchSource } from "./fetch-source.ts";
import { DENO_SETTINGS, HOOK_FLAGS, RUN_FLAGS } from "./launcher.ts";
import type { Layout } from "./layout.ts";
import { REFUSED } from "./self-check.ts";

const COMPILE_SECONDS = 60;

export interface Staged {
  build: Build;
  /** False when this build was there already. */
  fresh: boolean;
  /** Why it is not compiled, when that was tried. */
  compileFailure?: string;
}

/** Undefined when the build in `directory` starts. */
async function startFailure(directory: string, form: Form): Promise<string | undefined> {
  const script = form === "bundle" ? [...RUN_FLAGS, `${directory}/${CLI_BUNDLE}`] : [];
  const env = { ...DENO_SETTINGS, DENO_DIR: `${dirname(directory)}/cache` };
  const argv = [`${directory}/${programIn(form)}`, ...script, "version"];
  const { stdout, failure } = await runProgram(argv, { env, timeoutSeconds: 30 });
  if (failure !== undefined || !stdout.startsWith("tlc ")) return failure ?? "it does not print its version";
  return await floorFailure(directory, form, env);
}

/** A build is tried before any hook names it, so that one which cannot guard never replaces one that does. */
async function floorFailure(
  directory: string,
  form: Form,
  settings: Record<string, string>,
): Promise<string | undefined> {
  const [provider] = PROVIDERS;
  const { wiring } = await provider!.wiring();
  const program = `${directory}/${programIn(form)}`;
  const argv = form === "bundle"
    ? [program, ...HOOK_FLAGS, `${directory}/tool-before.js`, provider!.name]
    : [program, "hook", provider!.name, "tool-before"];
  const scratch = dirname(directory);
  const env = { ...settings, HOME: `${scratch}/home`, TLC_HOME: `${scratch}/home/tlc` };
  const stdin = JSON.stringify(wiring.probe(REFUSED, `${scratch}/project`).payload);
  const { stdout } = await runProgram(argv, { env, stdin, timeoutSeconds: 30 });
  return wiring.verdictIn(parseObject(stdout) ?? {}) === "deny" ? undefined : `it does not refuse \`${REFUSED}\``;
}

/** Returns why it failed, if it did. */
async function compile(bundles: string, into: string): Promise<string | undefined> {
  makeDirectory(into);
  const { failure } = await deno(prepareCompile(bundles, `${into}/${programIn("compiled")}`), bundles, COMPILE_SECONDS);
  remove(`${bundles}/main.js`);
  if (failure === undefined) return await startFailure(into, "compiled") && "the compiled program does not start";
  return /base binary|denort/i.test(failure) ? "Deno's base binary could not be fetched" : excerpt(failure, 120);
}

async function place(directory: string, builds: string, name: string, form: Form): Promise<Staged> {
  const failure = await startFailure(directory, form);
  if (failure !== undefined) {
    throw new CommandError(
      `the new build does not work, so nothing was changed: ${excerpt(failure, 300)}\n` +
        `Use an official Deno build, and a TLC_HOME where programs may run.`,
    );
  }
  const build = await sealBuild(directory, name, form);
  remove(`${builds}/${name}`, { recursive: true });
  rename(directory, `${builds}/${name}`);
  return { build, fresh: true };
}

async function existing(builds: string, name: string): Promise<Staged | undefined> {
  const build = await intactBuild(`${builds}/${name}`);
  return build && { build, fresh: false };
}

async function fromSource(root: URL, builds: string, scratch: string, mayCompile: boolean): Promise<Staged> {
  const [bundles, binary] = [`${scratch}/bundle`, `${scratch}/compiled`];
  const isLocal = root.protocol === "file:";
  if (!isLocal) await fetchSource(root, `${scratch}/source`);
  await bundle(isLocal ? pathOf(root) : `${scratch}/source`, bundles);
  const digest = await sha256(JSON.stringify([DENO_VERSION, await fingerprints(bundles)]));
  const named = (form: Form): string => `${VERSION}-${digest.slice(0, 12)}-${form}`;
  let compileFailure: string | undefined;
  if (mayCompile) {
    const compiled = await existing(builds, named("compiled"));
    if (compiled) return compiled;
    compileFailure = await compile(bundles, binary);
    if (compileFailure === undefined) return place(binary, builds, named("compiled"), "compiled");
  }
  const bundled = await existing(builds, named("bundle"));
  if (bundled) return { ...bundled, compileFailure };
  copyFile(executable(), `${bundles}/${programIn("bundle")}`, 0o755);
  return { ...await place(bundles, builds, named("bundle"), "bundle"), compileFailure };
}

/** An installed build is used as it is, or copied if it is damaged here or this is another machine home. */
async function fromBuild(directory: string, { builds, spare }: Layout, scratch: string): Promise<Staged> {
  for (const source of [directory, `${spare}/${basename(directory)}`]) {
    const own = await intactBuild(source);
    if (!own) continue;
    const there = await existing(builds, own.name);
    if (there) return there;
    copyBuild(own, source, `${scratch}/copy`);
    return place(`${scratch}/copy`, builds, own.name, own.form);
  }
  throw new CommandError("this copy of tlc is damaged. Install tlc again from its source or a release.");
}

async function fromBinary(layout: Layout, scratch: string): Promise<Staged> {
  const { builds } = layout;
  if (await intactBuild(dirname(executable()))) return fromBuild(dirname(executable()), layout, scratch);
  const name = `${VERSION}-${(await checksumOfFile(executable())).slice(0, 12)}-compiled`;
  const there = await existing(builds, name);
  if (there) return there;
  makeDirectory(`${scratch}/copy`);
  copyFile(executable(), `${scratch}/copy/${programIn("compiled")}`, 0o755);
  return place(`${scratch}/copy`, builds, name, "compiled");
}

/** Nothing uses the build until the launcher names it. */
export function stageBuild(layout: Layout, mayCompile: boolean): Promise<Staged> {
  const { builds } = layout;
  const running = self();
  return withScratch(builds, (scratch) => {
    if (running.form === "source") return fromSource(running.root, builds, scratch, mayCompile);
    return running.form === "bundle" ? fromBuild(running.directory, layout, scratch) : fromBinary(layout, scratch);
  });
}

/** Also clears what a killed install left. */
export function pruneBuilds(builds: string, keep: readonly (string | undefined)[]): void {
  for (const name of listNames(builds)) if (!keep.includes(name)) remove(`${builds}/${name}`, { recursive: true });
}
