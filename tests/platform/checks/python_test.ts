import { assertEquals, assertMatch } from "@std/assert";
import { HAS_PYTEST } from "../../support/python.ts";
import { CopyBox } from "./copy-box.ts";

const EDIT = `echo 'VALUE = "new"' > src/lib/__init__.py`;
const SHOW = `-c 'import lib; print(lib.VALUE)'`;

/** As setuptools writes it, without its namespace support. */
const finder = (project) =>
  `import sys
from importlib.util import spec_from_file_location
MAPPING = {'lib': '${project}/src/lib'}
class _EditableFinder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return spec_from_file_location(name, MAPPING[name] + '/__init__.py') if name in MAPPING else None
def install():
    sys.meta_path.append(_EditableFinder)
`;

const LAYOUTS = {
  "a .pth file": (project) => ({ "__editable__.lib-1.pth": `${project}/src\n` }),
  "an egg-link": (project) => ({ "easy-install.pth": `${project}/src\n`, "lib.egg-link": `${project}/src\n.` }),
  "a finder": (project) => ({
    "__editable__.lib-1.pth": "import __editable___lib_1_finder; __editable___lib_1_finder.install()",
    "__editable___lib_1_finder.py": finder(project),
  }),
};

function test(name, body) {
  Deno.test(name, { ignore: !HAS_PYTEST }, async () => {
    using box = await new CopyBox().repository({
      ".gitignore": "__pycache__\n",
      "pyproject.toml": "",
      "src/lib/__init__.py": 'VALUE = "old"\n',
      "test_lib.py": 'import lib\ndef test_value():\n    assert lib.VALUE == "old"\n',
    });
    await body(box);
  });
}

async function install(box, venv, layout = LAYOUTS["a .pth file"]) {
  const where = `-c 'import site; print(site.getsitepackages()[0])'`;
  const site = await box.sh(
    `python3 -m venv --without-pip ${venv}; echo '*' > ${venv}/.gitignore; ${venv}/bin/python ${where}`,
  );
  for (const [name, text] of Object.entries(layout(box.project))) box.write(`${site.trim()}/${name}`, text);
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  for (const [place, venv] of [["the project's", ".venv"], ["an outside", "~/venv"]]) {
    test(`${name} in ${place} environment leads to the copy`, async (box) => {
      await install(box, venv, layout);
      const command = `${venv}/bin/python ${SHOW}`;
      assertEquals(await box.output(await box.turn(`${EDIT}; ${command}`), `${command}; false`), "old");
    });
  }
}

test("a script of the project's environment runs the copy's Python", async (box) => {
  await install(box, ".venv");
  await box.sh(
    `printf '#!%s -I\\nimport lib; print(lib.VALUE)' "$PWD/.venv/bin/python" > .venv/bin/show; chmod +x .venv/bin/show`,
  );
  const env = { PATH: `${box.project}/.venv/bin:${box.env.PATH}` };
  assertEquals(await box.output(await box.turn(EDIT), "show", { env }), "old");
});

test("an outside editable install gives no result when the command sets its own PYTHONPATH", async (box) => {
  await install(box, "~/venv");
  const env = { PATH: `${box.home}/venv/bin:${box.env.PATH}` };
  const { unavailable } = await box.inCopy(await box.turn(EDIT), `PYTHONPATH=. python ${SHOW}`, { env });
  assertMatch(unavailable, /^an editable install outside/);
});

test("an unknown way back to the project gives no result", async (box) => {
  await install(box, "~/venv", (project) => ({ "lib.py": `exec(open('${project}/src/lib/__init__.py').read())` }));
  assertMatch((await box.inCopy(await box.turn(EDIT), `~/venv/bin/python ${SHOW}`)).unavailable, /^Python reached/);
});

test("the environment's own sitecustomize still runs", async (box) => {
  box.write(`${box.home}/sitecustomize.py`, "print('own')");
  assertEquals(await box.output(await box.capture(), "python3 -c ''", { env: { PYTHONPATH: box.home } }), "own");
});

test("pytest passes on the earlier code, with PYTHONPATH in the project and today's bytecode on disk", async (box) => {
  const env = { PYTHONPATH: box.path("src") };
  const before = await box.turn(`${EDIT}; ! PYTHONPATH=src pytest -q`);
  assertMatch(await box.output(before, "pytest -q", { env }), /1 passed/);
});

test("pip may not change an environment outside the copy", async (box) => {
  await install(box, "~/venv", () => ({
    "pip/__main__.py": "import pip._internal.req.req_uninstall",
    "pip/_internal/req/req_uninstall.py": "",
  }));
  const { unavailable } = await box.inCopy(await box.capture(), "~/venv/bin/python -m pip install -e .");
  assertMatch(unavailable, /^the command installs/);
});
