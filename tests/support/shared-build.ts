// One build for the whole run. Bundling takes seconds, and most tests need only something to be installed.
import { REPO, Sandbox } from "./sandbox.ts";

const FOLDER = `${Deno.env.get("TLC_TEST_RUN")}/built`;

/** The folder of the build, which the real installer makes for the first test that asks. */
async function sharedBuild() {
  using lock = Deno.openSync(`${FOLDER}.lock`, { create: true, write: true });
  await lock.lock(true);
  using box = new Sandbox();
  if (!box.exists(`${FOLDER}/runtime/tlc`)) {
    const { code, stdout, stderr } = await box.script("install.ts", ["--no-compile"], { env: { TLC_HOME: FOLDER } });
    if (code !== 0) throw new Error(`The installer exited with ${code}:\n${stdout}${stderr}`);
  }
  const [{ name }] = Deno.readDirSync(`${FOLDER}/runtime/tlc-builds`);
  return { name, directory: `${FOLDER}/runtime/tlc-builds/${name}` };
}

/**
 * Runs `tlc install` of the shared build, with that build already in place. Its copy of Deno is a hard link, so a test
 * that writes to that file must use `runSharedInstaller`.
 */
export async function installSharedBuild(box, options) {
  const { name, directory } = await sharedBuild();
  for (const folder of ["tlc-builds", "tlc-spare"]) {
    const copy = `${box.tlcHome}/runtime/${folder}/${name}`;
    if (box.exists(copy)) continue;
    Deno.mkdirSync(copy, { recursive: true, mode: 0o700 });
    for (const file of Deno.readDirSync(directory)) {
      (file.name === "deno" ? Deno.linkSync : Deno.copyFileSync)(`${directory}/${file.name}`, `${copy}/${file.name}`);
    }
  }
  return await runSharedInstaller(box, options);
}

/** Runs `tlc install` of the shared build, which copies itself unless it is in place. */
export async function runSharedInstaller(box, { flags = [], env, ...options } = {}) {
  const { directory } = await sharedBuild();
  const origin = JSON.stringify({ kind: "folder", address: REPO });
  const argv = [`${directory}/deno`, "run", "-A", "-q", "--no-config", "--no-lock", `${directory}/cli.js`, "install"];
  const own = { DENO_DIR: `${FOLDER}/installer-cache`, TLC_UPDATE_ORIGIN: origin };
  return await box.run([...argv, ...flags], { ...options, env: { ...env, ...own } });
}
