// One program that holds every bundle.
import { HANDLERS } from "../../core/session/event.ts";
import { listNames, writeAtomic } from "../../platform/os/files.ts";
import { CLI_BUNDLE } from "./build.ts";
import { HOOK_V8_FLAGS } from "./launcher.ts";

export const CHECKSUMS = "SHA256SUMS";

export const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

export function assetName(target: string): string {
  return `tlc-${target}${target.includes("windows") ? ".exe" : ""}`;
}

/** What every tool call needs. */
const HOT_SCRIPT = /^(tool-before|tool-after|shell-reader|\w+-decode)\.js$/;

/**
 * Writes the binary's entry beside the bundles, and returns the arguments of `deno compile`. `releases` is where the
 * binary looks for updates. A binary's code cache is closed once the entry and its static imports are compiled
 * (`cli/rt/code_cache.rs` in Deno), so the hot scripts are imported statically, and no others are.
 */
export function prepareCompile(bundles: string, output: string, releases?: string): string[] {
  const scripts = listNames(bundles).filter((name) => name.endsWith(".js") && name !== "main.js").sort();
  const hot = scripts.filter((name) => HOT_SCRIPT.test(name)).map((name) => `import "./${name}";`);
  const entry = `${hot.join("\n")}
globalThis.tlcBinary = ${JSON.stringify({ releases })};
const { args, exit } = globalThis["Deno"];
const isHook = args.length === 3 && args[0] === "hook" && ${JSON.stringify(HANDLERS)}.includes(args[2]);
const { main } = await import(new URL(isHook ? args[2] + ".js" : "${CLI_BUNDLE}", import.meta.url).href);
exit((await main(isHook ? args[1] : args)) ?? 0);
`;
  writeAtomic(`${bundles}/main.js`, entry, 0o644);
  const flags = ["-A", "--quiet", "--no-check", "--no-config", "--no-lock", HOOK_V8_FLAGS];
  return ["compile", ...flags, ...scripts.flatMap((name) => ["--include", name]), "--output", output, "main.js"];
}
