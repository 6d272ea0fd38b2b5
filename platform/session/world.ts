import { attempt } from "../../core/lib/attempt.ts";
import { isAbsolute, resolve } from "../../core/lib/paths.ts";
import { onWindows } from "../../core/session/windows.ts";
import type { World } from "../../core/session/world.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { membersOf } from "../os/archives.ts";
import { checkTime, startDeadline } from "../os/deadline.ts";
import { digestOf } from "../os/digests.ts";
import { files, modifiedAt, readText, realPathFinder } from "../os/files.ts";
import { git } from "../os/git.ts";
import { hostEnvironment, hostVariable } from "../os/host-environment.ts";
import { IS_WINDOWS, type Machine } from "../os/system.ts";

const TEMP_VARIABLES = IS_WINDOWS ? ["TEMP", "TMP"] : ["TMPDIR"];
const MAX_TEXT_BYTES = 4 * 1024 * 1024;

/** Whatever walks a tree or reads many files then ends at the deadline. */
function timed<Value>(ask: (path: string) => Value): (path: string) => Value {
  return (path) => {
    checkTime();
    return ask(path);
  };
}

function wholeText(path: string): string | undefined {
  return attempt(() => Deno.statSync(path).size > MAX_TEXT_BYTES ? undefined : readText(path));
}

/** The real machine, as core sees it. Lists that cost system calls are made only when a rule reads them. */
export function worldFor(roots: readonly string[], machine: Machine): World {
  const real = realPathFinder();
  const withReal = (paths: string[]): string[] => [...new Set([...paths, ...paths.filter(isAbsolute).map(real)])];
  let scratch: string[] | undefined;
  let runtime: string[] | undefined;
  let hostSettings: string[] | undefined;
  let hookFolders: string[] | undefined;
  const world: World = {
    files: {
      ...files,
      list: timed(files.list),
      head: timed(files.head),
      text: timed(wholeText),
      digest: timed(digestOf),
      modifiedAt,
      members: membersOf,
    },
    git,
    checkTime,
    startDeadline,
    env: hostVariable,
    environment: hostEnvironment,
    places: {
      home: machine.home,
      projects: [...new Set(roots)],
      get scratch(): string[] {
        return scratch ??= withReal([
          ...TEMP_VARIABLES.flatMap((name) => machine.env(name) ? [resolve("/", machine.env(name)!)] : []),
          ...["/tmp", "/var/tmp", "/dev/shm"],
          ...PROVIDERS.flatMap((provider) => provider.scratchDirs(machine)),
        ]);
      },
      get runtime(): string[] {
        return runtime ??= withReal([machine.tlcHome, `${machine.binDir}/${IS_WINDOWS ? "tlc.cmd" : "tlc"}`]);
      },
      get hostSettings(): string[] {
        return hostSettings ??= withReal(
          PROVIDERS.flatMap((provider) =>
            [...provider.settingsFiles(machine), provider.agents?.file(machine) ?? []].flat()
          ),
        );
      },
      get hookFolders(): string[] {
        return hookFolders ??= withReal(PROVIDERS.flatMap((provider) => provider.hookFolders?.(machine) ?? []));
      },
    },
  };
  if (!IS_WINDOWS) return world;
  return onWindows(
    world,
    resolve("/", machine.env("TEMP") || machine.env("TMP") || `${machine.home}/AppData/Local/Temp`),
  );
}
