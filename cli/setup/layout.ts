// What an install consists of, and where each part is.
import { IS_WINDOWS, type Machine } from "../../platform/os/system.ts";

/** Deno's cache, below the machine home. It holds V8's compiled code, which makes a hook start faster. */
export const CACHE = "runtime/deno-cache";

/** Inside it. Code is cached for one set of V8 flags, so hooks and commands would keep replacing each other's. */
export const HOOKS_CACHE = "hooks";

export interface Layout {
  runtime: string;
  /** The one path that hook entries name. Replacing it switches builds. */
  launcher: string;
  builds: string;
  /** A second copy of the build in use, and a launcher for it. Commands run from there when the first is damaged. */
  spare: string;
  spareLauncher: string;
  cache: string;
  downloads: string;
  receipt: string;
  lock: string;
  backups: string;
  /** The `tlc` that the user types. */
  command: string;
}

export function layoutOf({ tlcHome, binDir }: Machine): Layout {
  const runtime = `${tlcHome}/runtime`;
  const name = IS_WINDOWS ? "tlc.cmd" : "tlc";
  return {
    runtime,
    launcher: `${runtime}/${name}`,
    builds: `${runtime}/tlc-builds`,
    spare: `${runtime}/tlc-spare`,
    spareLauncher: `${runtime}/tlc-spare/${name}`,
    cache: `${tlcHome}/${CACHE}`,
    downloads: `${runtime}/tlc-downloads`,
    receipt: `${runtime}/tlc-receipt.json`,
    lock: `${runtime}/tlc.lock`,
    backups: `${tlcHome}/backups`,
    command: `${binDir}/${name}`,
  };
}
