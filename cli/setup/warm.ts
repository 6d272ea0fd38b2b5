import { FIRST_USES, settleDenoCache } from "../../platform/os/deno-cache.ts";
import { remove, writeAtomic } from "../../platform/os/files.ts";
import { runProgram } from "../../platform/os/programs.ts";
import { withScratch } from "../../platform/os/setup-files.ts";
import { type Build, CLI_BUNDLE, programIn } from "./build.ts";
import { DENO_SETTINGS, HOOK_FLAGS, RUN_FLAGS } from "./launcher.ts";
import { HOOKS_CACHE, type Layout } from "./layout.ts";

/** The bundler ends each of the commands' chunks with a hash. */
function servesCommands(script: string): boolean {
  return script === CLI_BUNDLE || /-[A-Z0-9]{8}\.js$/.test(script);
}

/** Compiles every script of a new build into a new cache. If that fails, hooks are only slower. */
export async function warmCache({ name, form, files }: Build, { builds, cache }: Layout): Promise<void> {
  if (form !== "bundle") return;
  const scripts = Object.keys(files).filter((file) => file.endsWith(".js"));
  const warm = async (directory: string, flags: readonly string[], own: readonly string[]): Promise<void> => {
    await withScratch(builds, (scratch) => {
      writeAtomic(`${scratch}/warm.js`, [...own.map((file) => `import "../${name}/${file}";`), FIRST_USES].join("\n"));
      const options = { env: { ...DENO_SETTINGS, DENO_DIR: directory }, timeoutSeconds: 60 };
      return runProgram([`${builds}/${name}/${programIn(form)}`, ...flags, `${scratch}/warm.js`], options);
    });
    await settleDenoCache(directory);
  };
  try {
    remove(cache, { recursive: true });
    await warm(cache, RUN_FLAGS, scripts.filter(servesCommands));
    await warm(`${cache}/${HOOKS_CACHE}`, HOOK_FLAGS, scripts.filter((script) => !servesCommands(script)));
  } catch {
    return;
  }
}
