// `deno task bench [name] [--misses] [--rounds n]`: runs the benchmarks hermetically. Exits 1 if a target is missed.
import { REPO, runHermetically } from "../../tests/support/hermetic.ts";
import { cacheDirectory, fetchPackage } from "../../tests/support/packages.ts";
import { RIVAL } from "./rival.ts";

const modules = await fetchPackage(`${RIVAL.name}@${RIVAL.version}`);
const recheck = await fetchPackage(["recheck@4.5.0", "typescript@5.9.3"]);

// Guards allow any delete under a temp directory, so sandboxes made there would not measure what a user gets.
const cache = cacheDirectory();
const temps = ["/tmp", "/var/tmp", "/dev/shm", "/private/tmp", "/private/var/tmp"];
if (temps.some((temp) => `${cache}/`.startsWith(`${temp}/`))) {
  console.error(`${cache} is in a temp directory, which would skew the results. Set TLC_TEST_CACHE to another place.`);
  Deno.exit(1);
}

const scratch = Deno.makeTempDirSync({ dir: cache, prefix: "bench-" });
try {
  const main = [Deno.execPath(), "run", "-A", "--no-check", `${REPO}/_tools/bench/main.ts`, ...Deno.args];
  Deno.exitCode = await runHermetically(main, {
    TMPDIR: scratch,
    TLC_TEST_WHOLE_INSTALL: "1",
    TLC_TEST_RIVAL: modules,
    TLC_TEST_RECHECK: recheck,
  });
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
