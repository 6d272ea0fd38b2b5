// `deno task test:browser [folder]`: the tests that need a real Chromium, which is `$CHROMIUM` or on PATH.
// Screenshots of the HTML report go into the folder. `deno task picture` makes docs/report.png instead.
import { resolve } from "../../core/lib/paths.ts";
import { findProgram } from "../../platform/os/program-path.ts";
import { runHermetically } from "../../tests/support/hermetic.ts";
import { fetchPackage } from "../../tests/support/packages.ts";

const chromium = [Deno.env.get("CHROMIUM") ?? [], "chromium", "chromium-browser", "google-chrome"].flat()
  .map((name) => findProgram(name, Deno.cwd())).find(Boolean);
if (!chromium) throw new Error("Install Chromium, or set CHROMIUM to its path.");
if (Deno.args[0] === "--picture") {
  Deno.exit(await runHermetically([Deno.execPath(), "run", "-A", "_tools/browser/picture.ts", chromium]));
}

const programs = {
  chromium,
  npx: findProgram("npx", Deno.cwd()),
  // The version that the inspect-ui skill names. It brings Playwright's test runner.
  cli: await fetchPackage("@playwright/cli@0.1.22"),
  playwrightMcp: await fetchPackage("@playwright/mcp@0.0.86"),
  devtoolsMcp: await fetchPackage("chrome-devtools-mcp@1.13.0"),
};
const folder = Deno.args.slice(0, 1).map((given) => resolve(Deno.cwd(), given));
const deno = (...args) => runHermetically([Deno.execPath(), ...args], { TLC_TEST_BROWSER: JSON.stringify(programs) });
Deno.exit(
  await deno("run", "-A", "_tools/browser/report.ts", chromium, ...folder) ||
    await deno("test", "-A", "--no-check", "_tools/browser/ui-proof.ts"),
);
