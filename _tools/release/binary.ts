// `deno task test:binary <path to Deno 1.41.0>`: installs from a binary that really runs, and updates it from a release.
// That Deno can be its own base binary, so this needs no download. conda-forge has it.
import { assertEquals, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { assetName, CHECKSUMS } from "../../cli/setup/binary.ts";
import { runHermetically } from "../../tests/support/hermetic.ts";
import { compile } from "./compile.ts";

const [given] = Deno.args;
if (!given) {
  console.error("Usage: deno task test:binary <path to Deno 1.41.0>");
  Deno.exit(2);
}
const compiler = Deno.realPathSync(given);
if (!Deno.env.has("TLC_TEST_RUN")) {
  Deno.exit(await runHermetically([Deno.execPath(), "run", "-A", import.meta.filename, compiler]));
}

const { Home, serve, succeeded } = await import("../../tests/cli/setup/support.ts");
const { Agent } = await import("../../tests/support/agent.ts");
const { useInstalled } = await import("../../tests/support/installed.ts");
using box = new Home(["claude"]);
await using releases = serve(`${box.root}/new`);
const build = (out, suffix) =>
  compile({
    targets: [Deno.build.target],
    out,
    releases: releases.url + suffix,
    compiler,
    flags: ["--unstable-fs"],
    prelude: new URL("./old-deno.js", import.meta.url),
    env: { DENORT_BIN: compiler },
  });
await build(`${box.root}/old`, "");
await build(`${box.root}/new`, "/");

const binary = `${box.root}/old/${assetName(Deno.build.target)}`;
assertMatch(succeeded(await box.run([binary, "install"])).stdout, /compiled[^]*takes \d+ ms[^]*Claude Code.*protected/);
Deno.removeSync(binary);
assertEquals((await box.throughWiredHook("git push --force")).rule, "history-rewrite");
assertEquals((await box.throughWiredHook("git status")).stdout, "");
assertStringIncludes(succeeded(await box.installed(["help", "floor"])).stdout, "# The floor");
assertStringIncludes(box.read(`${box.home}/.claude/skills/tlc-contract/SKILL.md`), "Deliver the whole ask");

await box.repository({
  "app.js": "fine\n",
  ".tlc/harness/config.json": { grind: { enabled: true, testCommand: "grep fine app.js" } },
});
useInstalled(box);
succeeded(await box.installed(["trust", "--yes"]));
const agent = new Agent(box);
assertEquals((await agent.turn({ "app.js": "wrong\n" })).rule, "grind");
succeeded(await box.installed(["undo", "--yes"]));
assertEquals(box.read("app.js"), "fine\n");
assertStringIncludes((await agent.turn({ "app.js": "fine too\n" })).notice, "tests pass");

const [launcher, sums] = [box.read(box.launcher), box.read(`${box.root}/new/${CHECKSUMS}`)];
box.write(`${box.root}/new/${CHECKSUMS}`, sums.replace(/^\w{8}/, "00000000"));
assertStringIncludes((await box.installed(["update"])).stderr, "does not match its checksum");
assertEquals(box.read(box.launcher), launcher);
box.write(`${box.root}/new/${CHECKSUMS}`, sums);
succeeded(await box.installed(["update"]));
assertNotEquals(box.read(box.launcher), launcher);
assertStringIncludes(succeeded(await box.installed(["update", "--check"])).stdout, "up to date");
assertEquals((await box.throughWiredHook("git push --force")).rule, "history-rewrite");
console.log("The binary installs, refuses a command, gates a turn, undoes it, and updates from a release.");
