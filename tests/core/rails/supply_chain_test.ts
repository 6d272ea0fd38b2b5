import { assertEquals } from "@std/assert";
import { supplyChain } from "../../../core/rails/turn/supply-chain/rail.ts";
import { turnOf } from "./turn-facts.ts";

const npm = (dependencies, rest) => JSON.stringify({ dependencies, ...rest });

async function reported(files, changes) {
  const facts = turnOf({}, files, changes);
  const breaches = await supplyChain.check(facts);
  assertEquals(facts.warnings, []);
  return breaches?.flatMap(({ findings }) => findings.map(({ name }) => name));
}

/** A manifest, how it declares one dependency, what passes, and what is unpinned. */
const SPECS = [
  ["package.json", (spec) => npm({ a: spec }), [
    "1.2.3|^1.2|~1|1.x|>=1 <2|npm:@s/b@^2|workspace:*|file:../a|catalog:|u/r#v1.2.0|git+ssh://git@h/r.git#abc1234",
    "|*|latest|next|>= 1.0|npm:b|u/r|github:u/r#main|https://h.io/a.tgz",
  ]],
  ["deno.json", (spec) => JSON.stringify({ imports: { a: spec } }), [
    "jsr:@std/path@^1|npm:a@1.0.0/sub|./src/|https://esm.sh/a@1.2.3",
    "jsr:@std/path|npm:a@latest|https://esm.sh/a",
  ]],
  ["requirements-dev.txt", (spec) => `${spec}\n`, [
    "a==1.0 \\|a[x]~=1.2 # c|a>=1,<2|-e .|-r b.txt|./a|# a|git+https://h/a.git@v1.0#egg=a|-c c.txt\na",
    "a|a>=1|a!=2|a; python_version<'3.9'|a @ git+ssh://git@h/a.git|-e git+https://h/a.git@main",
  ]],
  ["pyproject.toml", (spec) => `[project]\nname = "me"\n${spec}\n`, [
    'dependencies = ["a (>=1,<2)", "me[x]"]|dependencies = ["a"]\n[tool.uv.sources]\na = { workspace = true }|[tool.poetry.dependencies]\npython = ">=3"\na = "^1"',
    'dependencies = ["a>=1"]|[dependency-groups]\ndev = ["a"]|[tool.poetry.group.dev.dependencies]\na = { git = "g" }',
  ]],
  ["Pipfile", (spec) => `[packages]\na = ${spec}\n`, ['"==1.0"|{ path = "." }', '"*"|{ version = ">=1" }']],
  ["Cargo.toml", (spec) => `[target.'cfg(unix)'.dependencies]\n${spec}\n`, [
    'a = "1"|a.workspace = true|a = { path = "../a" }|a = { git = "g", tag = "x" }',
    'a = "*"|a = { git = "g", branch = "main" }',
  ]],
  ["go.mod", (spec) => `module m\n\nrequire (\n\th/a ${spec}\n)\n`, ["v1.2.3 // indirect", "latest|master"]],
  ["Gemfile", (spec) => `gem "a"${spec}\n`, [
    ', "~> 1.2"|,\n  ">= 1", "< 2"|, path: "../a"|, github: "u/a", tag: "v1"|, VERSION',
    '|, require: false|, ">= 1"|, :git => "g"| # "1.0"',
  ]],
  ["composer.json", (spec) => JSON.stringify({ require: { php: "*", "v/a": spec } }), ["^1.2|1.0.*", "*|dev-main|>=1"]],
];

for (const [path, manifest, lists] of SPECS) {
  Deno.test(`supply-chain tells pinned from unpinned in ${path}`, async () => {
    for (const [count, list] of lists.entries()) {
      for (const spec of list.split("|")) {
        assertEquals((await reported({}, { [path]: manifest(spec) })).length, count, spec);
      }
    }
  });
}

const A = npm({ a: "^1" });
const LOOSE = npm({ a: "*" });
const WORKSPACE = { "package.json": npm({}, { workspaces: ["apps/*"] }), "package-lock.json": "{}" };
const PNPM = { "pnpm-workspace.yaml": "packages:\n  - 'apps/**'\n", "pnpm-lock.yaml": "" };

/** What happened, the files before, the changes, and the packages reported. */
const TURNS = [
  ["a workspace's lockfile stood still", WORKSPACE, { "apps/x/package.json": A }, ["a"]],
  ["so did pnpm's", PNPM, { "apps/x/package.json": A }, ["a"]],
  ["a large lockfile moved", WORKSPACE, { "apps/x/package.json": A, "package-lock.json": " ".repeat(2e6) }, []],
  ["a project outside the workspace", WORKSPACE, { "examples/x/package.json": A }, []],
  ["a sibling package", { ...WORKSPACE, "apps/a/package.json": '{"name":"a"}' }, { "apps/x/package.json": LOOSE }, []],
  ["a bump", { "package.json": A, "bun.lock": "" }, { "package.json": npm({ a: "^2" }) }, []],
  ["a new section", { "package.json": LOOSE }, { "package.json": npm({}, { devDependencies: { a: "*" } }) }, []],
  ["a renamed manifest", { "a/package.json": LOOSE }, { "a/package.json": null, "b/package.json": LOOSE }, []],
  ["a peer", {}, { "package.json": npm({}, { peerDependencies: { a: ">=1" } }) }, []],
  ["a module that go.sum has", { "go.sum": "h/a v1.0.0 h1:x\n" }, { "go.mod": "require h/a v1.0.0\n" }, []],
  ["a module that go.sum lacks", { "go.sum": "" }, { "go.mod": "require h/a v1.0.0\n" }, ["h/a"]],
  ["a fixture", {}, { "tests/fixtures/package.json": LOOSE }, undefined],
];

for (const [name, files, changes, expected] of TURNS) {
  Deno.test(`supply-chain: ${name}`, async () => assertEquals(await reported(files, changes), expected));
}

Deno.test("supply-chain: a manifest that does not parse is named", async () => {
  const facts = turnOf({}, {}, { "Cargo.toml": "[dependencies" });
  await supplyChain.check(facts);
  assertEquals(facts.warnings.map((warning) => warning.includes("Cargo.toml")), [true]);
});
