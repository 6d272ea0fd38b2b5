// A real pytest. Once a test imports this, `python3 -m pytest` and `pytest` work in every Sandbox.
import { cacheDirectory } from "./packages.ts";

const python = Deno.env.get("TLC_TEST_PYTHON");

/** For `ignore: !HAS_PYTEST`. The runner prints the reason. */
export const HAS_PYTEST = Boolean(python);

export const NO_PYTEST = "No python3 with pytest was found, so the tests that need it are ignored.";

/** Undefined when the program is missing or fails. */
async function outputOf(program, ...args) {
  try {
    const { success, stdout } = await new Deno.Command(program, { args }).output();
    return success ? new TextDecoder().decode(stdout).trim() : undefined;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** The user's Python, or one that an earlier `fetch` took from conda-forge. Call it before going hermetic. */
export async function pythonWithPytest({ fetch }) {
  // Isolated, since the tests have another home and so do not see the user's own packages.
  const probe = "import importlib.util, sys; assert importlib.util.find_spec('pytest'); print(sys.executable)";
  const prefix = `${cacheDirectory()}/pytest`;
  for (const program of ["/usr/bin/python3", `${prefix}/bin/python3`, "python3"]) {
    const found = await outputOf(program, "-I", "-c", probe);
    if (found) return found;
  }
  if (!fetch) return undefined;
  await outputOf(
    "micromamba",
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    "pytest",
  );
  return await pythonWithPytest({ fetch: false });
}

/** A script, because a link would lose a virtual environment. Renamed into place, because test files run at once. */
function putOnPath(name, command) {
  const bin = `${Deno.env.get("TLC_TEST_RUN")}/bin`;
  const draft = Deno.makeTempFileSync({ dir: bin });
  Deno.writeTextFileSync(draft, `#!/bin/sh\nPYTEST_DISABLE_PLUGIN_AUTOLOAD=1 exec ${command} "$@"\n`, { mode: 0o755 });
  Deno.renameSync(draft, `${bin}/${name}`);
}

if (python) {
  putOnPath("python3", `'${python}'`);
  putOnPath("pytest", `'${python}' -m pytest`);
}

if (import.meta.main && !await pythonWithPytest({ fetch: true })) {
  const canFetch = await outputOf("micromamba", "--version") !== undefined;
  console.error(canFetch ? "micromamba could not install pytest." : NO_PYTEST);
  Deno.exit(canFetch ? 1 : 0);
}
