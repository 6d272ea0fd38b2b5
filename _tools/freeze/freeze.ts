// `deno task freeze`: keeps a sample of what this version stores and prints, which every later one must still honour.
import { VERSION } from "../../core/lib/version.ts";
import { runHermetically } from "../../tests/support/hermetic.ts";

if (!Deno.env.has("TLC_TEST_RUN")) {
  Deno.exit(await runHermetically([Deno.execPath(), "run", "-A", import.meta.filename]));
}

const { stateFiles } = await import("../../tests/support/everything.ts");
const { FROZEN, jsonOutputs, newSandbox, placesOf, playScenario } = await import("./scenario.ts");
using box = await newSandbox();
await playScenario(box);
const marked = (text) => placesOf(box).reduce((rest, [place, mark]) => rest.replaceAll(place, mark), text);
const state = stateFiles(box).filter((path) => !path.endsWith(".lock")).sort().map((path) => {
  const bytes = Deno.readFileSync(path);
  try {
    // A session's policy names the build that compiled it.
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(
      /"build":"[^"]*"/,
      '"build":"earlier"',
    );
    return [marked(path), marked(text)];
  } catch {
    return [marked(path), { base64: bytes.toBase64() }];
  }
});
Deno.mkdirSync(FROZEN, { recursive: true });
const frozen = { state: Object.fromEntries(state), outputs: await jsonOutputs(box) };
// A released version's sample is never made again.
Deno.writeTextFileSync(`${FROZEN}/${VERSION}.json`, `${JSON.stringify(frozen, null, 1)}\n`, { createNew: true });
