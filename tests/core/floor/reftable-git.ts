// Finds a git that can make a reftable repository. Call it before going hermetic.
import { cacheDirectory } from "../../support/packages.ts";

const FIRST_VERSION = [2, 45];

/** Undefined when the program is missing or fails. */
async function outputOf(program, ...args) {
  try {
    const { success, stdout } = await new Deno.Command(program, { args, stderr: "inherit" }).output();
    return success ? new TextDecoder().decode(stdout) : undefined;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

async function hasReftable(git) {
  const [major, minor] = (await outputOf(git, "version"))?.match(/\d+/g).map(Number) ?? [];
  return major > FIRST_VERSION[0] || (major === FIRST_VERSION[0] && minor >= FIRST_VERSION[1]);
}

/** The folder of such a git: the user's own, or one that an earlier `fetch` took from conda-forge. */
export async function reftableGit({ fetch }) {
  if (await hasReftable("git")) return (await outputOf("git", "--exec-path")).trim();
  const prefix = `${cacheDirectory()}/git`;
  if (fetch && !await hasReftable(`${prefix}/bin/git`)) {
    const channel = ["--override-channels", "-c", "conda-forge"];
    await outputOf("micromamba", "create", "-y", "-q", "-p", prefix, ...channel, `git>=${FIRST_VERSION.join(".")}`);
  }
  return await hasReftable(`${prefix}/bin/git`) ? `${prefix}/bin` : undefined;
}

if (import.meta.main && !await reftableGit({ fetch: true })) {
  const canFetch = await outputOf("micromamba", "--version") !== undefined;
  console.error(canFetch ? "micromamba could not install git." : "No micromamba, so the reftable tests are ignored.");
  Deno.exit(canFetch ? 1 : 0);
}
