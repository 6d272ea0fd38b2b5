import { assert, assertEquals, assertFalse, assertNotEquals } from "@std/assert";
import { LAZY_HOST_PARTS, LAZY_MODULES } from "../cli/setup/lazy-modules.ts";
import { HANDLERS } from "../core/session/event.ts";
import { PROVIDERS } from "../providers/registry.ts";
import { importGraph, loadedAtStart, sourceFiles } from "./support/graph.ts";
import { REPO, Sandbox } from "./support/sandbox.ts";

/** Each layer, and the layers below it that it may import. */
const LAYERS = {
  core: [],
  providers: ["core"],
  platform: ["core", "providers"],
  hooks: ["core", "providers", "platform"],
  cli: ["core", "providers", "platform", "hooks"],
};

const FILES = [...Object.keys(LAYERS).flatMap(sourceFiles), "mod.ts", "cli.ts", "install.ts"];
const graph = await importGraph(FILES);

function filesIn(...layers) {
  return FILES.filter((file) => layers.includes(file.split("/")[0]));
}

function importsWhere(files, isBanned) {
  return files.flatMap((file) =>
    graph.get(file).filter(({ target }) => isBanned(target)).map(({ target }) => `${file} imports ${target}`)
  );
}

const COMMENT = /^\s*(\/\/|\/?\*)/;
const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;

/** The lines of code that match. Rules name APIs such as `Deno.remove` as data, so strings count only if asked for. */
function linesMatching(files, pattern, { inStrings = false } = {}) {
  return files.flatMap((file) =>
    Deno.readTextFileSync(`${REPO}/${file}`).split("\n").flatMap((line, index) => {
      const matches = !COMMENT.test(line) && pattern.test(inStrings ? line : line.replace(STRING, '""'));
      return matches ? [`${file}:${index + 1}: ${line.trim()}`] : [];
    })
  );
}

for (const [layer, below] of Object.entries(LAYERS)) {
  Deno.test(`${layer}/ imports only ${[layer, ...below].map((name) => `${name}/`).join(", ")} and packages`, () => {
    const allowed = [layer, ...below];
    const isCode = (target) => target.endsWith(".ts") && !target.startsWith("npm:");
    assertEquals(
      importsWhere(filesIn(layer), (target) => isCode(target) && !allowed.includes(target.split("/")[0])),
      [],
    );
  });
}

/** Each of core's rooms imports only those before it. */
const ROOMS = "lib secrets session shell config floor undo checks assist context rails policy records events".split(
  " ",
);

const namesIn = (folder) => [...Deno.readDirSync(`${REPO}/${folder}`)].map(({ name }) => name).sort();

Deno.test("core's rooms import one way", () => {
  assertEquals(namesIn("core"), ROOMS.toSorted());
  const rank = (file) => file.startsWith("core/") ? ROOMS.indexOf(file.split("/")[1]) : -1;
  assertEquals(filesIn("core").flatMap((file) => importsWhere([file], (target) => rank(target) > rank(file))), []);
});

/** The folders that a chain of imports leaves and comes back to, among their siblings at any depth. */
function foldersInCycles(imports) {
  const edges = new Map();
  for (const [from, to] of imports.map((pair) => pair.map((file) => file.split("/")))) {
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    const [source, target] = [from, to].map((path) => path.slice(0, depth).join("/"));
    edges.set(source, (edges.get(source) ?? new Set()).add(target));
  }
  return [...edges].filter(([start, next]) => {
    const reached = new Set(next);
    for (const node of reached) for (const further of edges.get(node) ?? []) reached.add(further);
    return reached.has(start) && !start.endsWith(".ts");
  }).map(([folder]) => folder);
}

Deno.test("there is no cycle between folders, not even of types", () => {
  const sample = [["x/a/1.ts", "x/2.ts"], ["x/2.ts", "x/a/3.ts"]];
  assertEquals(foldersInCycles(sample), ["x/a"], "the search itself must work");
  const imports = FILES.flatMap((file) =>
    graph.get(file).filter(({ target }) => graph.has(target)).map(({ target }) => [file, target])
  );
  assertEquals(foldersInCycles(imports), []);
});

Deno.test("platform mirrors core's rooms over os/", () => {
  assertEquals(namesIn("platform").filter((name) => ![...ROOMS, "os", "std.d.ts"].includes(name)), []);
});

Deno.test("each command is a file or a folder, never both", () => {
  assertEquals(namesIn("cli"), ["commands", "kit", "setup"]);
  assertEquals(namesIn("cli/commands").filter((name, _, names) => names.includes(`${name}.ts`)), []);
});

Deno.test("hooks/ holds entries and their runner, which only `tlc hook` imports", () => {
  assertEquals(namesIn("hooks"), [...HANDLERS.map((handler) => `${handler}.ts`), "runner"].sort());
  const lines = filesIn("hooks").flatMap((file) => Deno.readTextFileSync(`${REPO}/${file}`).split("\n"));
  assert(lines.length < 700, `${lines.length} lines`);
  const others = FILES.filter((file) => !file.startsWith("hooks/") && file !== "cli/commands/hook.ts");
  assertEquals(importsWhere(others, (target) => target.startsWith("hooks/")), []);
});

Deno.test("only the evaluator runs the floor", () => {
  const callers = linesMatching(FILES, /(?<!function )\bcheckFloor\(/).map((line) => line.split(":")[0]);
  assertEquals(callers, ["core/events/evaluate.ts"]);
});

Deno.test("the examples in the library's documentation run", async () => {
  using box = new Sandbox();
  const { code, stdout, stderr } = await box.run([
    Deno.execPath(),
    "test",
    "-A",
    "--no-check",
    "--doc",
    "mod.ts",
  ], { cwd: REPO });
  assert(code === 0 && stdout.includes("3 passed"), stdout + stderr);
});

Deno.test("nothing inside imports mod.ts", () => {
  assertEquals(importsWhere(FILES, (target) => target === "mod.ts"), []);
});

Deno.test("only platform/ uses Deno's or Node's API", () => {
  const others = FILES.filter((file) => !file.startsWith("platform/"));
  assertEquals(linesMatching(others, /\bDeno\.\w/), []);
  assertEquals(importsWhere(others, (target) => target.startsWith("node:")), []);
  assertNotEquals(linesMatching(filesIn("platform"), /\bDeno\.\w/), [], "the search itself must work");
});

Deno.test("source has no `using`, which the minifier can drop", () => {
  assertEquals(linesMatching(FILES, /\busing \w+ =/), []);
});

Deno.test("core/ reads no clock", () => {
  assertEquals(linesMatching(filesIn("core"), /\b(Date\.now|Date\(\)|performance\.now|Temporal\.Now)/), []);
});

Deno.test("core/ names no host", () => {
  // A cursor is also a position in a text, so that name counts when it is capitalised, quoted or a dot folder.
  const spellings = PROVIDERS.flatMap((
    { name, title },
  ) => [`\\b${title}\\b`, `["'\`./]${name}\\b`, `(?<![A-Z])${name.toUpperCase()}(?![A-Z])`]);
  // The attribution rail looks for agents' names in a commit message, whichever host is running.
  const files = filesIn("core").filter((file) => !file.endsWith("core/rails/call/attribution/credits.ts"));
  assertEquals(linesMatching(files, new RegExp(spellings.join("|")), { inStrings: true }), []);
});

Deno.test("the before-tool hook starts without Node's modules, the commands or the settings editor", () => {
  const loaded = loadedAtStart(graph, "hooks/tool-before.ts");
  assert(loaded.includes("core/floor/floor.ts"), "the walk itself must work");
  assertEquals(loaded.filter((target) => /^node:|^cli[/.]|jsonc-parser/.test(target)), []);
});

const isLazy = (file) =>
  LAZY_MODULES.includes(file) || (/^providers\/\w+\/[^/]+$/.test(file) && LAZY_HOST_PARTS.includes(file.split("/")[2]));
const ENTRIES = HANDLERS.map((handler) => `hooks/${handler}.ts`);

Deno.test("whatever a hook imports later is in the list of lazy modules", () => {
  const loaded = new Set([...ENTRIES, ...FILES.filter(isLazy)].flatMap((entry) => loadedAtStart(graph, entry)));
  const later = [...loaded].filter((file) => graph.has(file))
    .flatMap((file) => graph.get(file).filter(({ isDynamic }) => isDynamic).map(({ target }) => target));
  // No hook calls a host's wiring or replay.
  assertEquals(later.filter((target) => !isLazy(target) && !/^node:|\/(wiring|replay)\.ts$/.test(target)), []);
  assertEquals(LAZY_MODULES.filter((module) => !later.includes(module)), []);
});

Deno.test("no other module has a lazy module's folder and name, by which the bundler knows it", () => {
  const ending = (file) => file.split("/").slice(-2).join("/");
  assertEquals(FILES.filter((file) => !isLazy(file) && LAZY_MODULES.map(ending).includes(ending(file))), []);
});

Deno.test("each hook starts without the large parts that it may not need", () => {
  const ON_DEMAND = /^(npm:)?(unbash|zod|@lezer)|shell\/(programs|code)\//;
  const BEYOND_A_CALL = /rails\/(tool|stop)-rails|platform\/undo\/|findings\//;
  assert(loadedAtStart(graph, "core/shell/reader.ts").some((target) => target.includes("unbash")));
  const found = (entry, pattern) => loadedAtStart(graph, entry).slice(1).filter((target) => pattern.test(target));
  for (const entry of ENTRIES) assertEquals(loadedAtStart(graph, entry).filter(isLazy), [], entry);
  for (const entry of [...ENTRIES, "core/rails/run-tool-rails.ts", "core/events/after-check.ts"]) {
    assertEquals(found(entry, ON_DEMAND), [], entry);
  }
  for (const hook of ["tool-before", "tool-after"]) assertEquals(found(`hooks/${hook}.ts`, BEYOND_A_CALL), [], hook);
  assertEquals(found("core/shell/reader.ts", /@lezer|code\/(evaluate|windows)/), []);
  assertEquals(found("core/rails/run-tool-rails.ts", /stop-rails|platform\/|findings\//), []);
});

Deno.test("the only visible top-level folders are the layers, docs/ and tests/", () => {
  const expected = [...Object.keys(LAYERS), "docs", "tests", "_tools"];
  const folders = [...Deno.readDirSync(REPO)].filter(({ isDirectory }) => isDirectory).map(({ name }) => name);
  assertEquals(folders.filter((name) => !name.startsWith(".") && !expected.includes(name)), []);
});

Deno.test("this run's home and temp directory are scratch", () => {
  for (const name of ["HOME", "TMPDIR"]) assert(Deno.env.get(name).startsWith(`${Deno.env.get("TLC_TEST_RUN")}/`));
});

Deno.test("a hermetic run sees neither its caller's home nor its caller's variables", async () => {
  using box = new Sandbox();
  const hermetic = new URL("support/hermetic.ts", import.meta.url);
  const caller = `import { runHermetically } from "${hermetic}"; Deno.exit(await runHermetically(["env"]));`;
  const env = { CALLER_ONLY: "canary", TLC_HOME: "/canary", CLAUDE_CONFIG_DIR: "/canary", GIT_DIR: "/canary" };
  const { code, stdout, stderr } = await box.run([Deno.execPath(), "eval", caller], { env });
  assertEquals(code, 0, stderr);
  assert(/^HOME=./m.test(stdout));
  assertFalse(stdout.includes(box.home));
  assertFalse(stdout.includes("canary"));
});
