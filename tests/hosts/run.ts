// `deno task test:hosts`: drives pinned real hosts against a scripted model, with no network but loopback.
// Arguments go to `deno test`, so a file or `--filter` narrows the run.
import { PROVIDERS } from "../../providers/registry.ts";
import { runHermetically } from "../support/hermetic.ts";
import { fetchPackage } from "../support/packages.ts";
import { confinement } from "./rig/namespace.ts";

// A path that names one host's folder fetches that host alone.
const named = PROVIDERS.filter(({ name }) => Deno.args.some((arg) => arg.startsWith(`tests/hosts/${name}`)));
const HOSTS = await Promise.all(
  (named.length > 0 ? named : PROVIDERS).filter(({ proven }) => proven).map(async ({ name }) =>
    (await import(`./${name}/host.ts`))[name]
  ),
);

const confined = await confinement().catch((error) => {
  console.error(error.message);
  Deno.exit(1);
});
const modules = {};
for (const host of HOSTS) modules[host.name] = await fetchPackage(host.packages, host.npmFlags);
// An independent count of tokens, which ours must equal.
if (modules.claude) modules.ccusage = await fetchPackage("ccusage@20.0.24");
if (named.length === 0) modules.codegraph = await fetchPackage("@colbymchenry/codegraph@1.6.1");
// These list the events of their hosts.
if (named.length === 0) {
  const typesOnly = ["--omit=optional", "--legacy-peer-deps"];
  modules.claudeSdk = await fetchPackage("@anthropic-ai/claude-agent-sdk@0.3.358", typesOnly);
  modules.opencodeTypes = await fetchPackage("@opencode-ai/plugin@1.19.3", typesOnly);
}

const paths = Deno.args.some((arg) => /(^|\/)tests(\/|$)/.test(arg)) ? [] : ["tests/hosts"];
const test = [Deno.execPath(), "test", "-A", "--no-check", "--parallel", ...paths, ...Deno.args];
Deno.exit(await runHermetically([...confined, ...test], { TLC_TEST_HOSTS: JSON.stringify(modules) }));
