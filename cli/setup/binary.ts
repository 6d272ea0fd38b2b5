// One program that holds every bundle.
import { HANDLERS } from "../../core/session/event.ts";
import { listNames, writeAtomic } from "../../platform/os/files.ts";
import { CLI_BUNDLE } from "./build.ts";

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

/**
 * Writes the binary's entry beside the bundles, and returns the arguments of `deno compile`. A hook loads only its own
 * bundle, as it does when nothing is compiled. `releases` is where the binary looks for updates.
 */
export function prepareCompile(bundles: string, output: string, releases?: string): string[] {
  const scripts = listNames(bundles).filter((name) => name.endsWith(".js") && name !== "main.js").sort();
  const entry = `globalThis.tlcBinary = ${JSON.stringify({ releases })};
const { args, exit } = globalThis["Deno"];
const isHook = args.length === 3 && args[0] === "hook" && ${JSON.stringify(HANDLERS)}.includes(args[2]);
const { main } = await import(new URL(isHook ? args[2] + ".js" : "${CLI_BUNDLE}", import.meta.url).href);
exit((await main(isHook ? args[1] : args)) ?? 0);
`;
  writeAtomic(`${bundles}/main.js`, entry, 0o644);
  const flags = ["-A", "--quiet", "--no-check", "--no-config", "--no-lock"];
  return ["compile", ...flags, ...scripts.flatMap((name) => ["--include", name]), "--output", output, "main.js"];
}
