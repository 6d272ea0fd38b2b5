import { assertEquals, assertStringIncludes } from "@std/assert";
import { jobsFor } from "../../../../core/checks/gates/select.ts";
import { commandText, gatesOf } from "../../../../core/config/gates.ts";
import { configSchema } from "../../../../core/config/schema.ts";
import { readerFor } from "../../../../core/shell/reader.ts";
import { files } from "../../../../platform/os/files.ts";
import { Sandbox } from "../../../support/sandbox.ts";

function jobIn(box, testCommand, changed) {
  const config = configSchema.parse({ grind: { testCommand } });
  const places = {
    home: box.home,
    projects: [box.project],
    scratch: [],
    runtime: [],
    hostSettings: [],
    hookFolders: [],
  };
  const world = { files, places, env: () => undefined };
  const changes = changed.map((path) => ({ path, status: "modified" }));
  return jobsFor(gatesOf(config), changes, config, { root: box.project, world, read: readerFor(world) })[0];
}

function filled(tree) {
  const box = new Sandbox();
  for (const [path, content] of Object.entries(tree)) box.write(path, content);
  return box;
}

const member = (name, rest) => ({
  [`p/${name}/package.json`]: { name, scripts: { test: `echo ran-${name}` }, ...rest },
});
const node = (scripts, more) => ({
  "package.json": { workspaces: ["p/*"], scripts: typeof scripts === "string" ? { test: scripts } : scripts },
  "pnpm-workspace.yaml": "packages:\r\n  # ours\r\n  - 'p/*' # all\r\nother: 1\r\n",
  ...member("a"),
  ...member("b", { devDependencies: { a: "*" } }),
  ...member("c"),
  ...member("d"),
  ...more,
});
const pnpm = (more) => node("pnpm -r test", more);
const crate = (name, rest = "") => ({ [`p/${name}/Cargo.toml`]: `[package]\nname = "${name}"\n${rest}` });
const cargo = (more) => ({
  "Cargo.toml": '[workspace]\nmembers = ["p/*"]\n[workspace.dependencies]\nx = { package = "a", path = "p/a" }\n',
  ...crate("a"),
  ...crate("b", "[dev-dependencies]\nx.workspace = true\n"),
  ...crate("c"),
  ...more,
});
const go = (more) => ({
  "go.mod": "module x.dev/m\n",
  "p/a/x.go": "package a\n",
  "p/b/b_test.go": 'package b\nimport "x.dev/m/p/a"\n',
  "p/c/c.go": "package c\n",
  ...more,
});

const AB = "pnpm run --filter=a --filter=b test";
const ABC = "pnpm run --filter=a --filter=b --filter=c test";
const WHOLE = undefined;

/** The files, the gate, what runs, and what changed. */
const CASES = {
  "pnpm": [pnpm(), "pnpm test", AB],
  "npm": [node("npm test -ws --if-present"), "npm test", "npm run --if-present --workspace=a --workspace=b test"],
  "yarn 1": [node("yarn workspaces run test"), "yarn test", "yarn workspace a run test && yarn workspace b run test"],
  "later yarn": [
    node("yarn workspaces foreach -Ap run test"),
    "yarn test",
    "yarn workspaces foreach -Ap --include=a --include=b run test",
  ],
  "bun": [node("bun run --filter '*' test"), "bun run test", "bun run --filter=a --filter=b test"],
  "turbo": [node("turbo test"), "pnpm test", "pnpm exec turbo run test --filter=a --filter=b"],
  "turbo with a root task": [node("turbo test", { "turbo.json": { tasks: { "//#test": {} } } }), "pnpm test", WHOLE],
  "nx": [node("nx run-many -t test"), "npm test", "npm exec --no -- nx run-many -t test --exclude=c,d"],
  "nx with a project file": [node("nx run-many -t test", { "p/c/project.json": {} }), "npm test", WHOLE],
  "a build first": [node("pnpm -r build && pnpm -r test"), "pnpm test", `pnpm -r build && ${AB}`],
  "a pre script": [node({ pretest: "tsc", test: "pnpm -r test" }), "pnpm test", `pnpm run pretest && ${AB}`],
  "a filter of its own": [node("pnpm --filter b --filter ./p/c test"), "pnpm test", "pnpm run --filter=b test"],
  "a filter by git": [node("pnpm --filter '[main]' test"), "pnpm test", WHOLE],
  "a script with another program": [node("tsc && pnpm -r test"), "pnpm test", WHOLE],
  "a script with a variable": [node("CI=1 pnpm -r test"), "pnpm test", WHOLE],
  "a script that calls itself": [node("pnpm test"), "pnpm test", WHOLE],
  "a peer's dependent": [pnpm(member("c", { peerDependencies: { b: "*" } })), "pnpm test", ABC],
  "an import by path": [pnpm({ "p/c/test/t.js": 'import "../../a/x.js";' }), "pnpm test", ABC],
  "a joined path": [pnpm({ "p/c/t.js": 'join(here, "..", "a")' }), "pnpm test", ABC],
  "an undeclared import": [pnpm({ "p/c/t.js": 'require("a/x")' }), "pnpm test", ABC],
  "an import through a shared file": [
    pnpm({ "p/c/t.js": 'import "../../kit/k";', "kit/k.ts": 'import "../p/a/x";' }),
    "pnpm test",
    ABC,
  ],
  "an alias": [
    pnpm({ "tsconfig.json": { compilerOptions: { paths: { "~/*": ["p/*"] } } }, "p/c/t.ts": 'import "~/a/x";' }),
    "pnpm test",
    ABC,
  ],
  "a dependency that builds in its test": [pnpm(member("a", { scripts: { test: "tsc && jest" } })), "pnpm test", AB, [
    "p/b/x.js",
  ]],
  "a leaf and some prose": [pnpm(), "pnpm test", "pnpm run --filter=b test", ["p/b/x.js", "README.md"]],
  "a lock file": [pnpm(), "pnpm test", WHOLE, ["p/a/x.js", "pnpm-lock.yaml"]],
  "a package's manifest": [pnpm(), "pnpm test", WHOLE, ["p/a/package.json"]],
  "a broken manifest": [pnpm({ "p/c/package.json": "{" }), "pnpm test", WHOLE],
  "Cargo": [cargo(), "cargo test --workspace", "cargo test --workspace --exclude=c"],
  "a feature that another crate turns on": [
    cargo({
      ...crate("a", '[dependencies]\nserde = "1"\n'),
      ...crate("c", '[dependencies]\nserde = { features = ["rc"] }\n'),
    }),
    "cargo test --workspace",
    WHOLE,
  ],
  "Go": [go(), "go test -race ./...", "go test -race ./p/a ./p/b", ["p/a/x.go"]],
  "Go's data": [go(), "go test ./...", WHOLE, ["p/a/testdata/x.json"]],
  "a Go package for another build": [go({ "p/a/x.go": "//go:build e2e\npackage a\n" }), "go vet ./...", WHOLE, [
    "p/a/x.go",
  ]],
};

for (const [name, [tree, gate, expected, changed = ["p/a/x.js"]]] of Object.entries(CASES)) {
  Deno.test(`narrowing: ${name}`, () => {
    using box = filled(tree);
    const { command, packages } = jobIn(box, gate.split(" "), changed);
    assertEquals(commandText(command), expected ?? gate);
    assertEquals(packages === undefined, expected === WHOLE);
  });
}

Deno.test("npm runs the changed package and its dependent, and no other", async () => {
  using box = filled(node("npm test --workspaces"));
  const { stdout } = await box.run(jobIn(box, ["npm", "test"], ["p/a/x.js"]).command);
  assertEquals(stdout.match(/^ran-\w/gm), ["ran-a", "ran-b"]);
});

Deno.test("a package that links to a changed file is a dependent", () => {
  using box = filled(pnpm({ "p/a/x.js": "" }));
  Deno.symlinkSync("../a/x.js", box.path("p/c/x.js"));
  assertStringIncludes(commandText(jobIn(box, "pnpm test", ["p/a/x.js"]).command), "--filter=c");
});
