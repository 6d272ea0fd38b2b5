// The one-line installer: `deno run -A install.ts`. It takes the flags of `tlc install`.
import { main } from "./cli.ts";
import { runEntry } from "./platform/os/relaunch.ts";

if (import.meta.main) await runEntry(import.meta.url, (args) => main(["install", ...args]));
