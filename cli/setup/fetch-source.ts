import { asObject, parseObject } from "../../core/lib/json.ts";
import { dirname, isBelow, resolve } from "../../core/lib/paths.ts";
import { messageOf } from "../../core/lib/text.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { makeDirectory, writeAtomic } from "../../platform/os/files.ts";
import { download } from "../../platform/os/http.ts";
import { IMPORT_MAP } from "../../platform/os/relaunch.ts";
import { CommandError } from "../kit/command.ts";
import { deno } from "./bundle.ts";

const LISTING_SECONDS = 300;
const AT_ONCE = 8;

/** A raw git host lists no folders, so the files are found by following the imports. */
async function filesAt(root: URL, cwd: string): Promise<string[]> {
  const flags = ["--json", "--no-config", "--no-lock", `--allow-import=${root.host}`, `--reload=${root.href}`];
  const entry = new URL("install.ts", root).href;
  const { stdout, failure } = await deno(["info", ...flags, "--import-map", IMPORT_MAP, entry], cwd, LISTING_SECONDS);
  const modules = parseObject(stdout)?.modules;
  if (failure !== undefined || !Array.isArray(modules)) {
    throw new CommandError(`could not read the source: ${excerpt(failure ?? "", 300)}`);
  }
  const ours = modules.map((module) => String(asObject(module).specifier)).filter((url) => url.startsWith(root.href));
  return [...new Set(["install.ts", "deno.json", "deno.lock", ...ours.map((url) => url.slice(root.href.length))])];
}

/** Makes a checkout of what is served at `root`, so that every install is built in one way, against the lock file. */
export async function fetchSource(root: URL, into: string): Promise<void> {
  makeDirectory(into);
  const left = await filesAt(root, into);
  const work = async (): Promise<void> => {
    for (let name = left.pop(); name !== undefined; name = left.pop()) {
      const path = resolve(into, `./${decodeURIComponent(name)}`);
      if (!isBelow(into, path)) throw new CommandError(`the source names a file outside itself: ${excerpt(name, 80)}`);
      const bytes = await download(new URL(name, root)).catch((error) => {
        // The other downloads stop too.
        left.length = 0;
        throw error;
      });
      makeDirectory(dirname(path));
      writeAtomic(path, bytes);
    }
  };
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  const failed = results.find((result) => result.status === "rejected");
  if (failed) throw new CommandError(`${messageOf(failed.reason)}. Nothing was changed.`);
}
