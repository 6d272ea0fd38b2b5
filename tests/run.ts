// `deno task test`: runs the suite with a throwaway home and none of the caller's environment.
// Arguments go to `deno test`, so a file or `--filter` narrows the run.
import { reftableGit } from "./core/floor/reftable-git.ts";
import { cacheListings, runHermetically } from "./support/hermetic.ts";
import { NO_PYTEST, pythonWithPytest } from "./support/python.ts";

const paths = Deno.args.some((arg) => /(^|\/)tests(\/|$)/.test(arg))
  ? []
  : ["--ignore=tests/hosts,tests/fixtures", "tests"];
await cacheListings();
const python = await pythonWithPytest({ fetch: false });
if (!python) console.error(NO_PYTEST);
const env = { TLC_TEST_REFTABLE_GIT: await reftableGit({ fetch: false }) ?? "", TLC_TEST_PYTHON: python ?? "" };
Deno.exit(
  await runHermetically([Deno.execPath(), "test", "-A", "--no-check", "--parallel", ...paths, ...Deno.args], env),
);
