// `deno task test:windows`: runs the Windows build under Wine, in a chroot with no network. It needs root and
// `debootstrap`. Arguments go to `deno test`, so `--filter` narrows the run.
import { REPO } from "../support/hermetic.ts";
import { cacheDirectory, fetchPackage } from "../support/packages.ts";
import { HOME, HOME_FILES, PLAIN_HOME } from "./cases.ts";

/** `deno bundle` would download this. The folder's last number is Deno's own. */
const ESBUILD = { version: "0.25.5", folder: "dl/esbuild-0.25.5-1" };

async function run(program, ...args) {
  const { success } = await new Deno.Command(program, { args, cwd: REPO, stdin: "null" }).spawn().status;
  if (!success) throw new Error(`${program} failed.`);
}

/** Debian 13 with its Wine 10. Wine 8 cannot start V8. */
async function wineRoot() {
  const root = `${cacheDirectory()}/wine-trixie`;
  if ([...Deno.readDirSync(cacheDirectory())].some(({ name }) => name === "wine-trixie")) return root;
  await run("rm", "-rf", `${root}.part`);
  await run("debootstrap", "--variant=minbase", "--include=wine,wine64", "trixie", `${root}.part`);
  Deno.renameSync(`${root}.part`, root);
  return root;
}

async function fillDrive(drive) {
  const windowsPackage = async (name, version) => `${await fetchPackage(`${name}@${version}`, ["--force"])}/${name}`;
  const deno = await windowsPackage("@deno/win32-x64", Deno.version.deno);
  const esbuild = await windowsPackage("@esbuild/win32-x64", ESBUILD.version);
  await run(Deno.execPath(), "install", "--frozen", "--quiet");
  const info = await new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).output();
  for (const folder of ["Users", "source", `cache/${ESBUILD.folder}`]) {
    Deno.mkdirSync(`${drive}/${folder}`, { recursive: true });
  }
  await run("cp", `${deno}/deno.exe`, drive);
  await run("cp", "-r", JSON.parse(new TextDecoder().decode(info.stdout)).npmCache, `${drive}/cache/npm`);
  for (const ending of ["", ".exe"]) {
    await run("cp", `${esbuild}/esbuild.exe`, `${drive}/cache/${ESBUILD.folder}/esbuild-win32-x64${ending}`);
  }
  const source = [...Deno.readDirSync(REPO)].map(({ name }) => name).filter((name) => name[0] !== ".");
  await run("cp", "-r", ...source, `${drive}/source`);
  await run("bash", "tests/fixtures/corpus/make-fixture.sh", drive);
  // There is no Windows git to read it.
  await run("rm", "-rf", `${drive}/projects/app/.git`);
  for (const file of HOME_FILES) await run("install", "-D", `${drive}/home/.bashrc`, `${drive}/home/${file}`);
  await run("cp", "-r", `${drive}/home`, PLAIN_HOME.replace("C:", drive));
  Deno.renameSync(`${drive}/home`, HOME.replace("C:", drive));
}

/** The mount and the namespace's processes end with it, so nothing of Wine outlives the run. */
const ENTER = 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"';
const TEST = 'wineboot -i >/dev/null 2>&1; wine C:/deno.exe test -A --no-check --config C:/source/deno.json "$@" 2>&1';

if (Deno.uid() !== 0) {
  console.error("test:windows makes a chroot, so run it as root, on Debian or Ubuntu with debootstrap installed.");
  Deno.exit(1);
}
const root = await wineRoot();
const scratch = Deno.makeTempDirSync({ dir: `${root}/tmp` });
try {
  await fillDrive(`${scratch}/.wine/drive_c`);
  const inside = scratch.slice(root.length);
  const registry = Deno.env.get("NPM_CONFIG_REGISTRY");
  const variables = [
    ...["PATH=/usr/bin:/bin", `HOME=${inside}`, "LANG=C.UTF-8", "NO_COLOR=1", "DENO_DIR=C:/cache"],
    ...["WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml="],
    // The module cache is keyed by registry.
    ...registry ? [`NPM_CONFIG_REGISTRY=${registry}`] : [],
  ];
  const confined = ["--mount", "--net", "--pid", "--fork", "--kill-child", "sh", "-c", ENTER, root, "env", "-i"];
  const test = ["bash", "-o", "pipefail", "-c", `${TEST} | cat`, "wine", "C:/source/tests/windows/checks.ts"];
  const args = [...confined, ...variables, ...test, ...Deno.args];
  Deno.exitCode = (await new Deno.Command("unshare", { args, stdin: "null" }).spawn().status).code;
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
