import { assert, assertEquals, assertFalse, assertMatch } from "@std/assert";
import { parse as parseJsonc } from "@std/jsonc";
import { switchesFile } from "../../../platform/policy/config.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { projectAt } from "../../../platform/session/project.ts";
import { Sandbox } from "../../support/sandbox.ts";

const CONFIG = ".tlc/harness/config.json";
const PACKAGE = { "package.json": { scripts: { test: "touch ran", lint: "eslint ." } } };
const TOLD = { contract: { enabled: true }, intelligence: { lessons: { enabled: true } } };
const PROPOSED = {
  version: 1,
  ...TOLD,
  grind: { enabled: true, lintCommand: ["npm", "run", "lint"], testCommand: ["npm", "test"] },
  evidence: { enabled: true },
};

/** A config without its pointer for editors. */
function parse(text) {
  const { $schema: _schema, ...config } = parseJsonc(text);
  return config;
}

function project(files = PACKAGE) {
  return new Sandbox().repository(files);
}

async function init(box, args, code, options) {
  const result = await box.tlc(["init", ...args], options);
  assertEquals(result.code, code, result.stdout + result.stderr);
  return result;
}

function untrusted(box) {
  return loadPolicy(projectAt(box.project, box), box).waiting;
}

Deno.test("--yes writes one trusted config at the root, and runs nothing", async () => {
  using box = await project({ ...PACKAGE, "src/a.js": "" });
  const { stdout } = await init(box, ["--yes"], 0, { cwd: box.path("src") });
  assertMatch(stdout, /test +npm test +from package.json script "test"[^]*tlc gate run/);
  assertEquals(parse(box.read(CONFIG)), PROPOSED);
  assertMatch(box.read(CONFIG), /^ {2}\/\/ .*\n {2}"grind"/m);
  assertEquals(await box.git("status", "--porcelain", "-uall"), `?? ${CONFIG}\n`);
  assertEquals(untrusted(box), []);
});

Deno.test("without a terminal or consent, nothing is written", async () => {
  using box = await project();
  const { stdout, stderr } = await init(box, [], 1);
  assertMatch(stdout, /npm test/);
  assertMatch(stderr, /Add --yes/);
  assertMatch((await init(box, ["--dry-run", "--yes", "--minimal", "--force"], 0)).stdout, /"version": 1[^]*Dry run/);
  const { config, written, gates } = await box.tlcJson(["init"]);
  assertEquals([config, written, gates.length], [{ $schema: "./state/config.schema.json", ...PROPOSED }, false, 2]);
  assertFalse((await box.tlcJson(["init", "--dry-run", "--write"])).written);
  assertFalse(box.exists(".tlc") || box.exists(box.tlcHome));
});

Deno.test("an existing config is replaced only with --force, after a backup", async () => {
  using box = await project();
  box.config("{ broken");
  assertMatch((await init(box, ["--write"], 1)).stderr, /already exists.*--force/);
  await init(box, ["--force"], 1);
  assertEquals(box.read(CONFIG), "{ broken");
  const { backup } = await box.tlcJson(["init", "--write", "--force"]);
  assert(backup.startsWith(box.tlcHome));
  assertEquals([box.read(backup), parse(box.read(CONFIG))], ["{ broken", PROPOSED]);
});

Deno.test("a worktree that follows its main checkout's config keeps doing so", async () => {
  using box = await project();
  box.config({ version: 1 });
  const cwd = `${box.root}/linked`;
  await box.git("worktree", "add", "-q", cwd);
  assertMatch((await init(box, ["--yes"], 1, { cwd })).stderr, /worktree follows/);
  await init(box, ["--yes", "--force"], 0, { cwd });
  assertEquals([parse(box.read(CONFIG)), parse(box.read(`${cwd}/${CONFIG}`))], [{ version: 1 }, PROPOSED]);
});

Deno.test("with nothing detected it says how to set a command; --minimal writes a stub", async () => {
  using box = await project({ "README.md": "" });
  assertMatch((await init(box, ["--yes"], 0)).stdout, /no test command was found.*tlc gate test-command/);
  assertEquals(parse(box.read(CONFIG)), { version: 1, ...TOLD });
  await init(box, ["--minimal", "--force"], 0);
  assertEquals(parse(box.read(CONFIG)), { version: 1 });
});

Deno.test("the config holds only what differs from the machine's", async () => {
  using box = await project();
  box.write(`${box.tlcHome}/config.json`, { evidence: { enabled: true }, grind: { testCommand: ["npm", "test"] } });
  await init(box, ["--yes"], 0);
  assertEquals(parse(box.read(CONFIG)), {
    version: 1,
    ...TOLD,
    grind: { enabled: true, lintCommand: ["npm", "run", "lint"] },
  });
  assertEquals(untrusted(box), []);
  await init(box, ["--minimal", "--force"], 0);
  assertEquals(parse(box.read(CONFIG)), { version: 1, evidence: { enabled: false } });
});

Deno.test("parts become grind.directories, and what would keep them from running is named", async () => {
  using box = await project({ "api\x1b[2J/go.mod": "", "app/build.gradle": "", "app/gradlew": "" });
  box.write(switchesFile(projectAt(box.project, box), box), { grind: { enabled: false } });
  const { stdout } = await init(box, ["--yes"], 0, { env: { PATH: box.home } });
  assertMatch(stdout, /go is not on PATH.*\n.*gradlew is missing or not executable.*\n.*tlc grind on/);
  assertFalse(stdout.includes("\x1b"));
  assertEquals(parse(box.read(CONFIG)).grind.directories, {
    "api\x1b[2J": { lintCommand: ["go", "vet", "./..."], testCommand: ["go", "test", "./..."] },
    app: { testCommand: ["./gradlew", "test"] },
  });
  assertEquals(untrusted(box), []);
});

Deno.test("--stdin-json writes a valid config as it was given", async () => {
  using box = await project();
  const faults = { "": /no config/, "{": /not valid JSON/, "[]": /one JSON object/, '{"grnd":{}}': /"grind"/ };
  for (const [stdin, message] of Object.entries(faults)) {
    assertMatch((await init(box, ["--stdin-json", "--write"], 1, { stdin })).stderr, message);
  }
  const stdin = '// ours\n{ "grind": { "enabled": true, "testCommand": "make t" } }\n';
  await init(box, ["--stdin-json"], 1, { stdin });
  await init(box, ["--stdin-json", "--minimal"], 2, { stdin });
  assertFalse(box.exists(".tlc"));
  await init(box, ["--stdin-json", "--write"], 0, { stdin: `\uFEFF${stdin}` });
  assertEquals([box.read(CONFIG), untrusted(box)], [stdin, []]);
});

Deno.test("it writes neither in the home nor through a link out of the project", async () => {
  using box = await project();
  assertMatch((await init(box, ["--minimal"], 1, { cwd: box.home })).stderr, /your home/);
  Deno.mkdirSync(box.path(".tlc/harness"), { recursive: true });
  Deno.symlinkSync(`${box.home}/victim`, box.path(CONFIG));
  assertMatch((await init(box, ["--yes", "--force"], 1)).stderr, /leads out of the project/);
  assertEquals([...Deno.readDirSync(box.home)], []);
});
