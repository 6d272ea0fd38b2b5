// `deno task freeze [commit]`: keeps a sample of what a version stores and prints, which every later one must honour.
import { runHermetically } from "../../tests/support/hermetic.ts";

if (!Deno.env.has("TLC_TEST_RUN")) {
  Deno.exit(await runHermetically([Deno.execPath(), "run", "-A", import.meta.filename, ...Deno.args]));
}

const { findCommit, installRelease } = await import("./release.ts");
const { FROZEN, takeSample } = await import("./sample.ts");
const { jsonOutputs, newSandbox, playScenario } = await import("./scenario.ts");

const [name = "HEAD"] = Deno.args;
const commit = findCommit(name);
if (!commit) throw new Error(`This checkout has no commit ${name}.`);
using box = await installRelease(await newSandbox(), commit);
await playScenario(box);
const frozen = { commit, state: takeSample(box), outputs: await jsonOutputs(box) };
Deno.mkdirSync(FROZEN, { recursive: true });
// A released version's sample is never made again.
const file = `${FROZEN}/${frozen.outputs.version.version}.json`;
Deno.writeTextFileSync(file, `${JSON.stringify(frozen, null, 1)}\n`, { createNew: true });
