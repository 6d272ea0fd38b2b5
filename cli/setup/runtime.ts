// Which build is in use, and switching to another.
import { basename } from "../../core/lib/paths.ts";
import { readHead, remove, writeAtomic } from "../../platform/os/files.ts";
import { exists, isExecutable } from "../../platform/os/setup-files.ts";
import { IS_WINDOWS, type Machine } from "../../platform/os/system.ts";
import { backUp } from "./backup.ts";
import { type Build, bytesOf, copyBuild, intactBuild, sealBuild } from "./build.ts";
import type { Host } from "./host.ts";
import { batchLauncher, buildNamedIn, type LauncherSpec, shLauncher } from "./launcher.ts";
import { type Layout, layoutOf } from "./layout.ts";
import type { Receipt } from "./receipt.ts";
import { pruneBuilds } from "./stage.ts";

/** Undefined when hooks could not start: nothing is installed, or it is damaged. */
export async function activeBuild(machine: Machine): Promise<Build | undefined> {
  const { launcher, builds } = layoutOf(machine);
  const name = buildNamedIn(readHead(launcher) ?? "");
  return name !== undefined && isExecutable(launcher) ? await intactBuild(`${builds}/${name}`) : undefined;
}

export function launcherDefaults(machine: Machine, hosts: readonly Host[], receipt: Receipt): Record<string, string> {
  const bare = { home: machine.home, env: (): undefined => undefined };
  const moved = hosts.filter(({ provider, wiring, file }) => {
    const usual = provider.hooksFile(bare);
    // Where the usual directory is wired as well, an unset variable means that one.
    return wiring.configVariable && file !== usual && !Object.hasOwn(receipt.files, usual);
  });
  return {
    [IS_WINDOWS ? "USERPROFILE" : "HOME"]: machine.home,
    TLC_HOME: machine.tlcHome,
    TLC_BIN_DIR: machine.binDir,
    ...Object.fromEntries(moved.map(({ provider, wiring }) => {
      const directory = provider.configDir(machine);
      return [wiring.configVariable, wiring.variableFor?.(directory) ?? directory];
    })),
  };
}

const launcherText: typeof batchLauncher = IS_WINDOWS ? batchLauncher : shLauncher;

/** A copy and not a link, so that what damages one does not damage the other. */
async function keepSpare(build: Build, spec: LauncherSpec, { spare, spareLauncher }: Layout): Promise<void> {
  const directory = `${spare}/${build.name}`;
  if (!await intactBuild(directory)) {
    remove(directory, { recursive: true });
    copyBuild(build, spec.directory, directory);
    await sealBuild(directory, build.name, build.form);
  }
  const text = launcherText({ ...spec, directory }, spareLauncher);
  if (readHead(spareLauncher) !== text || !isExecutable(spareLauncher)) writeAtomic(spareLauncher, text, 0o755);
  pruneBuilds(spare, [build.name, basename(spareLauncher)]);
}

/** One rename does it, so a hook that starts meanwhile gets the old build or the new. */
export async function activate(
  build: Build,
  machine: Machine,
  defaults: Record<string, string>,
  receipt: Receipt,
): Promise<void> {
  const layout = layoutOf(machine);
  const { launcher, builds, spareLauncher } = layout;
  const directory = `${builds}/${build.name}`;
  const spec = { build, directory, bytes: bytesOf(build, directory), defaults };
  await keepSpare(build, spec, layout);
  const text = launcherText({ ...spec, spare: spareLauncher }, launcher);
  const old = readHead(launcher);
  if (old === text && isExecutable(launcher)) return;
  const previous = buildNamedIn(old ?? "");
  if (previous === undefined && exists(launcher)) backUp(launcher, "launcher", machine);
  writeAtomic(launcher, text, 0o755);
  if (previous === build.name) return;
  // The previous build stays for the hooks that are still running from it, and to go back to.
  receipt.previous = previous;
  pruneBuilds(builds, [build.name, previous]);
}
