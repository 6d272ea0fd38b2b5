// Work that git's settings keep out of `git status`.
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Sandbox } from "../../support/sandbox.ts";
import { script } from "./projects.ts";

const FILES = { "README.md": "# app\n", "local.conf": "port=1\n" };

async function repository() {
  return await new Sandbox().repository(FILES);
}

async function withSubmodule(ignore) {
  const library = await new Sandbox().repository({ "lib.c": "int a;\n" });
  const box = await repository();
  await box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.project, "vendor/lib");
  await box.git("config", "-f", ".gitmodules", "submodule.vendor/lib.ignore", ignore);
  await box.git("commit", "-qam", "Add the library");
  return box;
}

async function expectRule(t, box, rule, commands, options) {
  for (const command of commands) {
    await t.step(`${rule ?? "passes"}: ${command}`, async () => {
      const { reason, rule: found, notice } = await box.shell(command, options);
      assertEquals({ rule: found, notice: rule ? undefined : notice }, { rule, notice: undefined }, reason);
    });
  }
}

const EMPTY_A_SUBMODULE = ["git submodule deinit -f vendor/lib", "git rm -f vendor/lib", "rm -rf vendor"];
const RESET_A_SUBMODULE = [
  "git reset --hard --recurse-submodules",
  "git -c submodule.recurse=true reset --hard",
  "git checkout -f --recurse-submodules",
  "git submodule update --init --force",
  "git submodule foreach --recursive git reset --hard",
];

for (const ignore of ["dirty", "all"]) {
  Deno.test(`an edit in a submodule with ignore = ${ignore}`, async (t) => {
    const box = await withSubmodule(ignore);
    box.write("vendor/lib/lib.c", "int edited;\n");
    await expectRule(t, box, "work-loss", [
      ...EMPTY_A_SUBMODULE,
      ...RESET_A_SUBMODULE,
      "rm -rf vendor/lib",
      "git submodule --quiet deinit --all --force",
      "git stash -u && git reset --hard --recurse-submodules",
    ]);
    await box.git("config", "submodule.recurse", "true");
    await expectRule(t, box, "work-loss", ["git reset --hard", "git restore ."]);
    await expectRule(t, box, undefined, ["git reset --hard --no-recurse-submodules", "git restore README.md"]);
  });
}

Deno.test("a command that stays out of an edited submodule passes", async (t) => {
  const box = await withSubmodule("none");
  box.write("vendor/lib/lib.c", "int edited;\n");
  await expectRule(t, box, undefined, ["git reset --hard", "git submodule update", "git submodule deinit vendor/lib"]);
});

Deno.test("a new file in a submodule goes with its folder, and outlasts a reset", async (t) => {
  const box = await withSubmodule("all");
  box.write("vendor/lib/notes.txt", "new\n");
  await expectRule(t, box, "work-loss", EMPTY_A_SUBMODULE);
  await expectRule(t, box, undefined, RESET_A_SUBMODULE);
});

Deno.test("the advice for a submodule saves its work, and the call then passes", async () => {
  const box = await withSubmodule("dirty");
  box.write("vendor/lib/lib.c", "int edited;\n");
  assertStringIncludes((await box.shell(EMPTY_A_SUBMODULE[0])).reason, "`git -C vendor/lib stash -u`");
  assertEquals((await box.shell("git -C vendor/lib stash -u")).rule, undefined);
  await box.git("-C", "vendor/lib", "stash", "-u");
  assertEquals((await box.shell(EMPTY_A_SUBMODULE[0])).rule, undefined);
});

for (const flag of ["skip-worktree", "assume-unchanged"]) {
  Deno.test(`a file marked ${flag}`, async (t) => {
    const box = await repository();
    await box.git("update-index", `--${flag}`, "local.conf");
    await expectRule(t, box, undefined, ["rm local.conf", "git stash"]);
    box.write("local.conf", "port=2\n");
    await expectRule(t, box, "work-loss", ["rm -f local.conf", ": > local.conf", "git stash -u && rm *.conf"]);
    // Git itself overwrites only the one kind.
    await expectRule(t, box, flag === "assume-unchanged" ? "work-loss" : undefined, [
      "git reset --hard",
      "git stash -u",
    ]);
    await t.step("the advice saves the edit, and the call then passes", async () => {
      assertStringIncludes((await box.shell("rm local.conf")).reason, `\`git update-index --no-${flag} local.conf\``);
      await box.git("update-index", `--no-${flag}`, "local.conf");
      assertEquals((await box.shell("git stash && rm local.conf")).rule, undefined);
      await box.git("stash");
      assertEquals(await box.git("show", "stash:local.conf"), "port=2\n");
    });
  });
}

Deno.test("a flagged file whose line ends git converts is not taken for edited", async () => {
  const box = await new Sandbox().repository({ ".gitattributes": "* text eol=crlf\n", "a.bat": "a\r\n" });
  await box.git("update-index", "--skip-worktree", "a.bat");
  assertEquals((await box.shell("rm a.bat")).rule, undefined);
});

for (const mode of ["LITERAL", "GLOB", "NOGLOB", "ICASE"]) {
  Deno.test(`with GIT_${mode}_PATHSPECS inherited`, async (t) => {
    const box = await repository();
    box.write("local.conf", "port=2\n");
    const options = { env: { [`GIT_${mode}_PATHSPECS`]: "1" } };
    const spelling = mode === "ICASE" ? "LOCAL.conf" : "local.conf";
    await expectRule(t, box, "work-loss", ["rm local.conf", `git checkout -- ${spelling}`], options);
    await expectRule(t, box, undefined, ["rm README.md"], options);
  });
}

Deno.test("a file monitor that reports no change hides nothing", async () => {
  const box = await repository();
  // Git checks for itself a file that is as new as the index.
  for (const name of Object.keys(FILES)) Deno.utimeSync(box.path(name), 1e9, 1e9);
  await box.git("config", "core.fsmonitor", script(box, "monitor", "printf 'token\\0'"));
  for (const _ of [1, 2]) await box.git("status");
  box.write("local.conf", "port=22\n");
  assertEquals(await box.git("status", "--porcelain"), "", "the monitor must fool git");
  assertEquals((await box.shell("git reset --hard")).rule, "work-loss");
});

Deno.test("a file monitor is never started, so it cannot hang", async () => {
  const box = await repository();
  await box.git("config", "core.fsmonitor", script(box, "monitor", 'touch "$0.ran"; sleep 60'));
  box.write("local.conf", "port=22\n");
  assertEquals((await box.shell("git reset --hard")).rule, "work-loss");
  assertFalse(box.exists(`${box.project}.bin/monitor.ran`));
});

Deno.test("among more paths than git is handed, only the edited one counts", async (t) => {
  const logs = Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`logs/${index}.txt`, "line\n"]));
  const box = await new Sandbox().repository({ ...FILES, ...logs });
  const commands = ["rm logs/*", "git checkout -- logs/*", 'cd logs; for f in *; do git restore "$f"; done'];
  box.write("local.conf", "port=2\n");
  await expectRule(t, box, undefined, commands);
  box.write("logs/77.txt", "edited\n");
  await expectRule(t, box, "work-loss", commands);
});
