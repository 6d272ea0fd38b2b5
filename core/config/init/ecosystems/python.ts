import type { Folder } from "../../../session/folder.ts";
import { type Candidate, type Ecosystem, usual } from "../candidate.ts";
import { declaredChecks } from "../flaws.ts";
import { pdmScripts } from "../pdm.ts";
import { tomlEntries } from "../toml.ts";

const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "requirements.txt", "manage.py"];
const TEST_FILE = /^(test_.*|.*_test|tests?)\.py$/;

const MANAGERS: [name: string, lockfile: string][] = [
  ["uv", "uv.lock"],
  ["poetry", "poetry.lock"],
  ["pdm", "pdm.lock"],
  ["pipenv", "Pipfile"],
];

function managerOf(folder: Folder): string | undefined {
  for (const place of folder.lineage) {
    // A table for the build backend alone, such as [tool.pdm.build], says nothing of how the project is run.
    const configured = (name: string): RegExp =>
      new RegExp(`^\\[tool\\.${name}(\\]|\\.(scripts|sources|workspace|group|(dev-)?dependencies))`, "m");
    const found = MANAGERS.find(([, lockfile]) => place.has(lockfile)) ??
      MANAGERS.find(([name]) => place.mentioning(configured(name), "pyproject.toml"));
    if (found) return found[0];
  }
  return undefined;
}

/** uv installs only the `dev` group unasked, so a tool that is listed elsewhere needs its flag. */
function uvFlags(folder: Folder, tool: string): string[] {
  const holders = (table: string): string[] =>
    tomlEntries(folder.text("pyproject.toml"), table)
      .filter(([, value]) => new RegExp(`["']${tool}\\b`).test(value)).map(([key]) => key);
  const [groups, [extra]] = [holders("dependency-groups"), holders("project.optional-dependencies")];
  if (groups.includes("dev")) return [];
  return groups[0] ? ["--group", groups[0]] : extra ? ["--extra", extra] : [];
}

/** How to start a tool, or `python` itself, in the project's environment. */
function start(folder: Folder, tool: string): string[] {
  const manager = managerOf(folder);
  if (manager) return [manager, "run", ...manager === "uv" ? uvFlags(folder, tool) : [], tool];
  const installed = (name: string): string | undefined =>
    [".venv", "venv"].map((venv) =>
      folder.nearest(folder.windows ? `${venv}/Scripts/${name}.exe` : `${venv}/bin/${name}`)
    )
      .find(Boolean);
  // As a module, pytest can import the project without it being installed.
  if (tool === "pytest") return [...start(folder, "python"), "-m", "pytest"];
  return [installed(tool) ?? (tool === "python" && !folder.windows ? "python3" : tool)];
}

function tests(folder: Folder, settings: string[]): Candidate[] {
  const isProject = folder.first(...PROJECT_FILES, "pytest.ini", "tox.ini", "conftest.py") !== undefined;
  // With no manifest, only tests in the usual places make it a Python project.
  const file = folder.find(isProject ? TEST_FILE : /^test_.*\.py$/, ...PROJECT_FILES);
  if (!file || !(isProject || (!folder.parent && /^(tests?\/)?[^/]+$/.test(file)))) return [];
  const pytest = folder.first("pytest.ini", "conftest.py", "tests/conftest.py") ??
    folder.mentioning(/\bpytest\b/, ...settings, file);
  const python = start(folder, "python");
  if (pytest) return usual("test", start(folder, "pytest"), pytest);
  if (folder.mentioning(/\bdjango\b/i, "manage.py")) {
    return usual("test", [...python, "manage.py", "test"], "manage.py");
  }
  if (!folder.mentioning(/\bTestCase\b/, file)) {
    return usual("test", start(folder, "pytest"), folder.mentioning(/^[ \t]*(async )?def test/m, file));
  }
  // Discovery enters packages only, and looks for test*.py.
  const directory = file.split("/").slice(0, -1);
  const isPackage = directory.every((_, depth) => folder.has(`${directory.slice(0, depth + 1).join("/")}/__init__.py`));
  const where = isPackage ? [] : ["-s", directory.join("/")];
  const pattern = /(^|\/)test[^/]*$/.test(file) ? [] : ["-p", "*_test.py"];
  return usual("test", [...python, "-m", "unittest", "discover", ...where, ...pattern], file);
}

function linters(folder: Folder, settings: string[]): Candidate[] {
  const ruffFiles = ["ruff.toml", ".ruff.toml"];
  const ruff = folder.first(...ruffFiles) ?? folder.mentioning(/\bruff\b/, ...settings);
  const fixes = folder.lineage.some((place) => place.mentioning(/^fix *= *true/m, ...ruffFiles, "pyproject.toml"));
  const flake8 = folder.first(".flake8") ?? folder.mentioning(/(?<![\w-])flake8(?![\w-])/, ...settings);
  // Unlike ruff, flake8 would walk into the environment.
  const venv = folder.first(".venv", "venv");
  return [
    ...usual("lint", [...start(folder, "ruff"), "check", ...fixes ? ["--no-fix"] : [], "."], ruff),
    ...usual("lint", [...start(folder, "flake8"), ...venv ? [`--extend-exclude=${venv}`] : []], flake8),
  ];
}

/** pytest looks everywhere below, unless it is told where. */
function collects(folder: Folder, path: string): boolean {
  const settings = ["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini"].map((name) => folder.text(name)).join("\n");
  const paths = /^testpaths\s*=\s*(\[[^\]]*|.*)/m.exec(settings)?.[1];
  return paths === undefined ? /\bpytest\b/.test(settings) : paths.includes(path.split("/")[0]!);
}

export const python: Ecosystem = {
  marker: /^(pyproject\.toml|setup\.py|Pipfile|requirements\.txt|manage\.py)$/,
  includes: (folder, path, kind) =>
    folder.first(...PROJECT_FILES) !== undefined && (kind !== "test" || collects(folder, path)),
  candidates(folder) {
    const requirements = folder.names.filter((name) => name.includes("requirements") && /\.(txt|in)$/.test(name));
    const settings = ["pyproject.toml", "setup.cfg", "tox.ini", "setup.py", "Pipfile", ...requirements];
    return [
      ...declaredChecks(folder, pdmScripts(folder), ["pdm", "run"]),
      ...tests(folder, settings),
      ...linters(folder, settings),
    ];
  },
};
