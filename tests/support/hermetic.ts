import manifest from "../../deno.json" with { type: "json" };

export const REPO = decodeURIComponent(new URL("../..", import.meta.url).pathname).replace(/\/$/, "");

export const DENO_RUN = [Deno.execPath(), "run", "-A", "--no-check", "--quiet", "--config", `${REPO}/deno.json`];

/** A file in the run's folder, locked for as long as the run lasts. */
export const RUNNER_LOCK = "runner.lock";

async function deno(...args) {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: REPO }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

/** A run from a URL has no lockfile, so it needs each package's listing, which a locked install may not keep. */
export async function cacheListings() {
  await deno("cache", "--quiet", "--no-config", "--no-lock", ...Object.values(manifest.imports));
}

/** A directory that holds links to just the programs that tests may run, so nothing else on PATH is seen. */
function linkTools(bin) {
  Deno.mkdirSync(bin);
  Deno.symlinkSync(Deno.execPath(), `${bin}/deno`);
  for (const name of ["git", "node", "npm"]) {
    const found = (Deno.env.get("PATH") ?? "").split(":").map((directory) => `${directory}/${name}`).find((path) => {
      try {
        return Deno.statSync(path).isFile;
      } catch {
        return false;
      }
    });
    if (found) Deno.symlinkSync(found, `${bin}/${name}`);
  }
}

/** Runs a command with an emptied environment. Only Deno's module cache is shared with the caller. */
export async function runHermetically(argv, extraEnv = {}) {
  // Everything that needs the network is fetched here, while the caller's proxy and registry settings still apply.
  await deno("install", "--frozen", "--quiet");
  const base = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "tlc-test-" }));
  try {
    using running = Deno.createSync(`${base}/${RUNNER_LOCK}`);
    running.lockSync(true);
    await deno("bundle", "--quiet", "--output", `${base}/warm.js`, "core/lib/version.ts");
    for (const name of ["home", "tmp"]) Deno.mkdirSync(`${base}/${name}`);
    linkTools(`${base}/bin`);
    const registry = Deno.env.get("NPM_CONFIG_REGISTRY");
    const env = {
      HOME: `${base}/home`,
      TMPDIR: `${base}/tmp`,
      PATH: `${base}/bin:/usr/bin:/bin:/usr/sbin:/sbin`,
      DENO_DIR: JSON.parse(await deno("info", "--json")).denoDir,
      DENO_NO_UPDATE_CHECK: "1",
      NO_COLOR: "1",
      // The module cache is keyed by registry.
      ...(registry ? { NPM_CONFIG_REGISTRY: registry } : {}),
      TLC_TEST_RUN: base,
      ...extraEnv,
    };
    const [program, ...args] = argv;
    return (await new Deno.Command(program, { args, cwd: REPO, clearEnv: true, env, stdin: "null" }).spawn().status)
      .code;
  } finally {
    Deno.removeSync(base, { recursive: true });
  }
}
