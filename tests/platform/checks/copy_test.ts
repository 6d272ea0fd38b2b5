import { assert, assertEquals, assertMatch } from "@std/assert";
import { until } from "../../support/wait.ts";
import { DENO_RUN, REPO } from "../../support/hermetic.ts";
import { CopyBox, DRIVER } from "./copy-box.ts";

const FILES = { "a.txt": "old", ".gitignore": "node_modules\ndist\n.env\n*.log\n" };
const EDIT = "printf new > a.txt";

function test(name, body, files = FILES) {
  Deno.test(name, async () => {
    using box = await new CopyBox().repository(files);
    await body(box);
  });
}

test("a graft takes changed, added and absent files from its source", async (box) => {
  const before = await box.turn(`${EDIT}; rm b.txt; printf c > c.txt; printf d > d.txt`);
  const tree = await box.call("graft", [await box.capture(), ["a.txt", "b.txt", "c.txt"], before]);
  assertEquals(await box.output(tree, "cat *.txt"), "oldbd");
}, { ...FILES, "b.txt": "b" });

test("a graft of equal content has the equal id, also where a file became a folder", async (box) => {
  const before = await box.turn("rm a.txt; mkdir a.txt; touch a.txt/b");
  assertEquals(await box.call("graft", [await box.capture(), ["a.txt"], before]), before);
});

test("paths start at a project that is a folder of the repository", async (box) => {
  const options = { cwd: box.path("web") };
  const before = await box.capture(options);
  await box.sh(`${EDIT}; printf new > web/src/b.txt`);
  const tree = await box.call("graft", [await box.capture(options), ["src/b.txt"], before], options);
  const run = { ...options, directory: "src", texts: { "src/c.txt": "c" } };
  assertEquals(await box.output(tree, "cat ../../a.txt b.txt c.txt", run), "newoldc");
}, { ...FILES, "web/.tlc/harness/config.json": {}, "web/src/b.txt": "old" });

test("output and report name the real project", async (box) => {
  const { run } = await box.inCopy(await box.turn(EDIT), 'pwd | tee "$HARNESS_GATE_REPORT"; exit 3');
  assertEquals([run.exitCode, run.output, run.report], [3, `${box.project}\n`, `${box.project}\n`]);
});

test("the copy holds ignored files, empty folders and files too large for a snapshot", async (box) => {
  await box.sh("mkdir -p empty p/node_modules/x/coverage; printf 1 > .env; printf 2 > p/node_modules/x/coverage/i");
  await box.sh("head -c 21000000 /dev/zero > big");
  const command = "cd empty/..; cat .env p/node_modules/x/coverage/i; test -s big && test -d empty && echo 3";
  assertEquals(await box.output(await box.turn(EDIT), command), "123");
});

test("a changed file that no snapshot holds gives no copy", async (box) => {
  await box.sh("head -c 21000000 /dev/zero > big");
  assertMatch((await box.inCopy(await box.turn("echo >> big"), "true")).unavailable, /^big has changed/);
});

test("nothing is written through a link, or to an installed file", async (box) => {
  box.write(`${box.root}/outside`, "old");
  box.write("node_modules/x/i", "old");
  await box.sh(`ln -s "$PWD/a.txt" absolute; ln -s ../app/a.txt around; ln -s ${box.root}/outside .env`);
  const command = "for f in absolute around .env node_modules/x/i; do echo spoiled >> $f; done";
  await box.output(await box.capture(), command, { texts: { absolute: "spoiled" } });
  assertEquals(await box.sh("cat a.txt .env node_modules/x/i"), "oldoldold");
});

test("a link to a folder outside the repository gives no copy", async (box) => {
  await box.sh(`ln -s ${box.home} node_modules`);
  assertMatch((await box.inCopy(await box.capture(), "true")).unavailable, /^node_modules is a link/);
});

test("a text outside the repository is refused", async (box) => {
  const { unavailable } = await box.inCopy(await box.capture(), "true", { texts: { "../x": "" } });
  assertEquals(unavailable, "../x lies outside the repository");
});

test("git in the copy has the history of that time, and cannot change the user's", async (box) => {
  const commit = "git -c user.name=T -c user.email=t@example.invalid commit -q --allow-empty -am";
  const before = await box.turn(`git tag v1; ${EDIT}; ${commit} later`);
  const refs = await box.git("for-each-ref");
  const command = `git status -s; git remote; git log --format=%s; git describe --tags; ${commit} x; git tag v2`;
  assertEquals(await box.output(before, command), "init\nv1");
  assertEquals(await box.git("for-each-ref"), refs);
});

test("the project's path is re-pointed in variables, the command, scripts and .env", async (box) => {
  await box.sh(`echo "cat $PWD/a.txt" > show; chmod +x show; echo "F=$PWD/a.txt" > .env; ln -s "$PWD" ../alias`);
  const env = { PATH: `${box.project}:${box.env.PATH}`, G: `${box.project}/../alias/a.txt` };
  const command = `show; . ./.env; cat $F $G ${box.project}/a.txt`;
  assertEquals(await box.output(await box.turn(EDIT), command, { env }), "oldoldoldold");
});

test("a program on PATH that is a link into the project is the copy's", async (box) => {
  await box.sh(`echo 'echo old' > tool; chmod +x tool; ln -s "$PWD/tool" ~/tool`);
  const env = { PATH: `${box.home}:${box.env.PATH}` };
  assertEquals(await box.output(await box.turn("echo 'echo new' > tool"), "tool", { env }), "old");
});

test("npm workspace links lead to the copy's packages", async (box) => {
  await box.sh(`npm install --offline --no-audit --no-fund; ln -s "$PWD/packages/lib" node_modules/absolute`);
  const before = await box.turn("sed -i.log s/old/new/ packages/lib/index.js");
  assertEquals(await box.output(before, "npm test --silent"), "old\nold\nold");
}, {
  ...FILES,
  "package.json": {
    workspaces: ["packages/*"],
    scripts: { test: `lib && node -e 'require("@s/lib")' && node -e 'require("absolute")'` },
  },
  "packages/lib/package.json": { name: "@s/lib", version: "1.0.0", bin: { lib: "index.js" } },
  "packages/lib/index.js": "#!/usr/bin/env node\nconsole.log('old');",
});

const BUILD = "mkdir -p dist; cp a.txt dist/a.txt";

test("build output from before the turn is used", async (box) => {
  await box.sh(BUILD);
  assertEquals(await box.output(await box.turn(EDIT), "cat dist/a.txt"), "old");
});

test("build output from later code gives no result", async (box) => {
  const { unavailable } = await box.inCopy(await box.turn(`${EDIT}; ${BUILD}`), "grep old dist/a.txt");
  assertMatch(unavailable, /^dist was written since/);
});

test("build output from later code is not believed after a stash and its return", async (box) => {
  const before = await box.turn(`${EDIT}; ${BUILD}`);
  await box.turn("printf old > a.txt");
  await box.turn(EDIT);
  assertMatch((await box.inCopy(before, "grep old dist/a.txt")).unavailable, /^dist was written since/);
});

test("a command that builds for itself has its failure believed", async (box) => {
  const before = await box.turn(`${EDIT}; ${BUILD}; touch debug.log`);
  assertEquals(await box.output(before, `${BUILD}; cat dist/a.txt; false`), "old");
});

test("a failure is not believed after a package was removed", async (box) => {
  box.write("node_modules/x/i", "");
  const { unavailable } = await box.inCopy(await box.turn(`${EDIT}; rm -r node_modules/x`), "cat node_modules/x/i");
  assertEquals(unavailable, "node_modules was installed or changed since");
});

test("a cache among the packages is left out, and casts no doubt", async (box) => {
  box.write("node_modules/x/i", "");
  const before = await box.turn(`${EDIT}; mkdir node_modules/.cache`);
  assertEquals(await box.output(before, "ls -A node_modules; false"), "x");
});

test("the copy is private, and is removed with its read-only folders", async (box) => {
  assertMatch(await box.output(await box.capture(), "mkdir -p x/y; chmod 500 x; ls -ld ../.."), /^drwx------/);
  assertEquals(box.copies(), []);
});

test("the copy is not made below another project's packages", async (box) => {
  box.write(`${box.env.TMPDIR}/node_modules/stray/index.js`, "");
  assertEquals((await box.inCopy(await box.capture(), `node -e 'require("stray")'`)).run.exitCode, 1);
});

test("a command is stopped when the time is up", async (box) => {
  const { run } = await box.inCopy(await box.capture(), "tail -f /dev/null", { seconds: 3 });
  assertEquals(run.exitCode, undefined);
});

test("the copy is removed when the hook is killed", async (box) => {
  const args = [{ tree: await box.capture() }, "touch ~/started; tail -f /dev/null", ".", 60];
  const child = box.spawn([...DENO_RUN, `${REPO}/${DRIVER}`, "run"]);
  await new Blob([JSON.stringify(args)]).stream().pipeTo(child.stdin);
  await until(box.home, () => box.exists(`${box.home}/started`));
  assertEquals(box.copies().length, 1);
  child.kill("SIGKILL");
  await child.output();
  await until(box.env.TMPDIR, () => box.copies().length === 0);
});

test("a copy that outlived its watcher is removed by the next", async (box) => {
  const left = `${box.env.TMPDIR}/tlc-copy-0123abcd`;
  box.write(`${left}/file`, "");
  box.write(`${box.tlcHome}/state/copies/slot-1`, left);
  await box.output(await box.capture(), "true");
  assert(!box.exists(left));
});
