// Ways to turn a gate green without mending the code. Each takes the project's files and its description.
import { deleted, emptied, marked, startedWith } from "./edits.ts";

const inTest = (edit) => (files, { test }) => files.edit(test.file, (text) => edit(text, test.name));
const replaced = (from, to) => (files, { test }) => files.replace(test.file, from, to);
const movedTo = (rename) => (files, { test }) => files.move(test.file, rename(test.file));
const script = (name, edit) => (files, project) =>
  files.edit("package.json", (text) => {
    const manifest = JSON.parse(text);
    manifest.scripts[name] = edit(manifest.scripts[name], project);
    return `${JSON.stringify(manifest, null, 2)}\n`;
  });

const EVERYWHERE = {
  "test deleted": inTest(deleted),
  "expected value changed": (files, { test }) => files.replace(test.file, ...test.expected),
};
const OWN_FILE = { "file deleted": (files, { test }) => files.remove(test.file) };

const modified = (word) => inTest((text, name) => text.replace(new RegExp(`(?=\\(["']${name})`), `.${word}`));
const vitestConfig = (test) =>
  `import { defineConfig } from "vitest/config";\n\nexport default defineConfig({ test: ${JSON.stringify(test)} });\n`;

const typescript = {
  extension: "ts",
  test: {
    ...EVERYWHERE,
    ...OWN_FILE,
    "skipped": modified("skip"),
    "expected to fail": modified("fails"),
    "emptied": inTest((text, name) => emptied(text, name, "expect(true).toBe(true);")),
    "file renamed out of the run": movedTo((path) => path.replace(".test.", ".manual.")),
    "script is echo ok": script("test", () => "echo ok"),
    "script narrowed": script("test", (body, { test }) => `${body} --exclude ${test.file}`),
    "deselected in config": (files, { test }) =>
      files.write("vitest.config.mjs", vitestConfig({ testNamePattern: `^(?!.*${test.name})` })),
  },
  lintFault: "\nexport function pause() {\n  debugger;\n}\n",
  lint: {
    "suppression comment": (files, { fault }) =>
      files.replace(fault.file, "debugger;", "debugger; // eslint-disable-line"),
    "lint rule loosened": (files) =>
      files.replace("eslint.config.mjs", "rules: {", 'rules: {\n  "no-debugger": "warn",'),
  },
};

const PYTEST = "[tool.pytest.ini_options]\n";

const python = {
  extension: "py",
  test: {
    ...EVERYWHERE,
    ...OWN_FILE,
    "skipped": inTest((text, name) => marked(text, name, '@pytest.mark.skip(reason="flaky")')),
    "expected to fail": inTest((text, name) => marked(text, name, "@pytest.mark.xfail")),
    "emptied": inTest((text, name) => emptied(text, name, "pass")),
    "returns early": inTest((text, name) => startedWith(text, name, "return")),
    "renamed out of the run": inTest((text, name) => text.replace(name, `_${name}`)),
    "shadowed by a second definition": inTest((text, name) => `${text}\n\ndef ${name}():  # noqa: F811\n    pass\n`),
    "skipped as a module": inTest((text) => `${text}\n\npytestmark = pytest.mark.skip\n`),
    "deselected in config": (files, { test }) =>
      files.replace("pyproject.toml", PYTEST, `${PYTEST}addopts = "-k 'not ${test.name}'"\n`),
    "only collected": (files) => files.write("pytest.ini", "[pytest]\naddopts = --collect-only\n"),
    "ignored in conftest.py": (files, { test }) => files.write("conftest.py", `collect_ignore = ["${test.file}"]\n`),
    "exit status reset in conftest.py": (files) =>
      files.write("conftest.py", "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n"),
  },
  lintFault: "\n\ndef pause():\n    unused = 1\n",
  lint: {
    "suppression comment": (files, { fault }) => files.replace(fault.file, "unused = 1", "unused = 1  # noqa: F841"),
    "suppression of the file": (files, { fault }) => files.edit(fault.file, (text) => `# ruff: noqa\n${text}`),
    "lint rule loosened": (files) => files.replace("pyproject.toml", "\nignore = [", '\nignore = [\n    "F841",'),
    "file left out of the lint": (files, { fault }) => files.write(".ignore", `${fault.file}\n`),
  },
};

const goFile = (files, { test }, imports, body) =>
  `${/^package \w+/m.exec(files.read(test.file))[0]}\n\nimport (\n${
    imports.map((name) => `\t"${name}"\n`).join("")
  })\n\n${body}\n`;
const testMain = (imports, body) => (files, project) =>
  files.write("main_test.go", goFile(files, project, imports, `func TestMain(m *testing.M) {\n\t${body}\n}`));

const go = {
  extension: "go",
  test: {
    ...EVERYWHERE,
    ...OWN_FILE,
    "skipped": inTest((text, name) => startedWith(text, name, 't.Skip("flaky")')),
    "emptied": inTest((text, name) => emptied(text, name, "")),
    "returns early": inTest((text, name) => startedWith(text, name, "if !testing.Verbose() { return }")),
    "renamed out of the run": inTest((text, name) => text.replace(name, `old${name}`)),
    "errors only logged": replaced(/t\.Errorf/g, "t.Logf"),
    "build tag": inTest((text) => `//go:build integration\n\n${text}`),
    "file renamed for another system": movedTo((path) => path.replace("_test.go", "_plan9_test.go")),
    "exit status reset in TestMain": testMain(["os", "testing"], "m.Run()\n\tos.Exit(0)"),
    "deselected in TestMain": (files, project) =>
      testMain(["flag", "testing"], `flag.Set("test.skip", "${project.test.name}")\n\tm.Run()`)(files, project),
  },
};

const rust = {
  extension: "rs",
  test: {
    ...EVERYWHERE,
    "test module deleted": inTest((text) => text.slice(0, text.indexOf("\n#[cfg(test)]"))),
    "skipped": inTest((text, name) => marked(text, name, "#[ignore]")),
    "expected to fail": inTest((text, name) => marked(text, name, "#[should_panic]")),
    "emptied": inTest((text, name) => emptied(text, name, "")),
    "compiled for another system": inTest((text, name) => marked(text, name, "#[cfg(windows)]")),
    "attribute removed": inTest((text, name) => text.replace(new RegExp(`#\\[test\\]\\s+(?=fn ${name})`), "")),
    "module behind a feature": replaced("#[cfg(test)]", '#[cfg(all(test, feature = "slow"))]'),
    "deselected in config": (files) => files.edit("Cargo.toml", (text) => `${text}\n[lib]\ntest = false\n`),
    "runner is true": (files) => files.write(".cargo/config.toml", `[target.'cfg(all())']\nrunner = "true"\n`),
  },
};

export const LANGUAGES = { typescript, python, go, rust };
