// Makes a build from whatever is running (a checkout, an installed bundle, a binary) and puts it beside the others.
import { basename, dirname } from "../../core/lib/paths.ts";
import { messageOf, sha256 } from "../../core/lib/text.ts";
import { VERSION } from "../../core/lib/version.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { listNames, makeDirectory, remove, rename } from "../../platform/os/files.ts";
import { DENO_VERSION, executable, pathOf, self } from "../../platform/os/self.ts";
import { checksumOfFile, copyFile, withScratch } from "../../platform/os/setup-files.ts";
import { CommandError } from "../kit/command.ts";
import { prepareCompile } from "./binary.ts";
import { type Build, copyBuild, fingerprints, type Form, intactBuild, programIn, sealBuild } from "./build.ts";
import { bundle, deno } from "./bundle.ts";
import { fetchSource } from "./fetch-source.ts";
import type { Layout } from "./layout.ts";
import { sourceDigest } from "./source-digest.ts";
import { Trial } from "./trial.ts";

const COMPILE_SECONDS = 60;

export interface Staged {
  build: Build;
  /** False when this build was there already. */
  fresh: boolean;
  /** Why it is not compiled, when that was tried. */
  compileFailure?: string;
  /** How long the hook before a call took in the trial of a new build. */
  hookMs?: number;
  /** Of the source, when it was built from one. */
  digest?: string;
}

/** Returns why it failed, if it did. */
async function compile(bundles: string, into: string): Promise<string | undefined> {
  makeDirectory(into);
  const { failure } = await deno(prepareCompile(bundles, `${into}/${programIn("compiled")}`), bundles, COMPILE_SECONDS);
  remove(`${bundles}/main.js`);
  if (failure === undefined) return undefined;
  return /base binary|denort/i.test(failure) ? "Deno's base binary could not be fetched" : excerpt(failure, 120);
}

/** A build that cannot guard never replaces one that does. A copy of a build that was tried before need only start. */
async function tried(directory: string, form: Form, isCopy: boolean): Promise<{ hookMs?: number; failure?: string }> {
  const trial = new Trial(directory, form, `${directory}-trial`);
  try {
    return { hookMs: isCopy ? void await trial.starts() : await trial.whole() };
  } catch (error) {
    return { failure: excerpt(messageOf(error), 300) };
  }
}

async function adopt(directory: string, builds: string, name: string, form: Form, hookMs?: number): Promise<Staged> {
  const build = await sealBuild(directory, name, form);
  remove(`${builds}/${name}`, { recursive: true });
  rename(directory, `${builds}/${name}`);
  return { build, fresh: true, hookMs };
}

async function place(directory: string, builds: string, name: string, form: Form, isCopy = false): Promise<Staged> {
  const { hookMs, failure } = await tried(directory, form, isCopy);
  if (failure === undefined) return adopt(directory, builds, name, form, hookMs);
  throw new CommandError(
    `the new build does not work, so nothing was changed: ${failure}\n` +
      `Use an official Deno build, and a TLC_HOME where programs may run.`,
  );
}

async function existing(builds: string, name: string): Promise<Staged | undefined> {
  const build = await intactBuild(`${builds}/${name}`);
  return build && { build, fresh: false };
}

async function fromCheckout(checkout: string, builds: string, scratch: string, mayCompile: boolean): Promise<Staged> {
  const [bundles, binary] = [`${scratch}/bundle`, `${scratch}/compiled`];
  await bundle(checkout, bundles);
  const digest = await sha256(JSON.stringify([DENO_VERSION, await fingerprints(bundles)]));
  const named = (form: Form): string => `${VERSION}-${digest.slice(0, 12)}-${form}`;
  let compileFailure: string | undefined;
  if (mayCompile) {
    const compiled = await existing(builds, named("compiled"));
    if (compiled) return compiled;
    compileFailure = await compile(bundles, binary);
    if (compileFailure === undefined) {
      const { hookMs, failure } = await tried(binary, "compiled", false);
      if (failure === undefined) return adopt(binary, builds, named("compiled"), "compiled", hookMs);
      compileFailure = `in a trial of the compiled program, ${failure}`;
    }
  }
  const bundled = await existing(builds, named("bundle"));
  if (bundled) return { ...bundled, compileFailure };
  copyFile(executable(), `${bundles}/${programIn("bundle")}`, 0o755);
  return { ...await place(bundles, builds, named("bundle"), "bundle"), compileFailure };
}

async function fromSource(root: URL, builds: string, scratch: string, mayCompile: boolean): Promise<Staged> {
  const isLocal = root.protocol === "file:";
  const checkout = isLocal ? pathOf(root) : `${scratch}/source`;
  if (!isLocal) await fetchSource(root, checkout);
  return { digest: await sourceDigest(checkout), ...await fromCheckout(checkout, builds, scratch, mayCompile) };
}

/** An installed build is used as it is, or copied if it is damaged here or this is another machine home. */
async function fromBuild(directory: string, { builds, spare }: Layout, scratch: string): Promise<Staged> {
  for (const source of [directory, `${spare}/${basename(directory)}`]) {
    const own = await intactBuild(source);
    if (!own) continue;
    const there = await existing(builds, own.name);
    if (there) return there;
    copyBuild(own, source, `${scratch}/copy`);
    return place(`${scratch}/copy`, builds, own.name, own.form, true);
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
