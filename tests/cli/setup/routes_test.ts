// Each way in, and each way on from there.
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { assetName, CHECKSUMS } from "../../../cli/setup/binary.ts";
import { sha256 } from "../../../core/lib/text.ts";
import { REPO } from "../../support/sandbox.ts";
import { until } from "../../support/wait.ts";
import { Home, serve, snapshot, succeeded } from "./support.ts";

const DENO = Deno.execPath();

function setVersion(box, folder, version) {
  box.write(`${folder}/deno.json`, { ...box.json(`${folder}/deno.json`), version });
}

async function assertGuarding(box, version) {
  assertEquals((await box.throughWiredHook("git push --force")).rule, "history-rewrite");
  if (version) assertEquals(succeeded(await box.installed(["version"])).stdout, `tlc ${version}\n`);
}

async function available(box) {
  return JSON.parse(succeeded(await box.installed(["update", "--check", "--json"])).stdout).available;
}

Deno.test("from a folder: a change without a new version number is seen, installed and rolled back", async () => {
  using box = new Home(["claude"]);
  const { path, install } = await box.checkout();
  succeeded(await install());
  box.write(`${path}/tests/new_test.ts`, "");
  box.write(`${path}/cli/.cli.ts.swp`, "");
  assertEquals(await available(box), null);

  const file = `${path}/cli/commands/version.ts`;
  box.write(file, box.read(file).replace("Print the version.", "Print the number."));
  assertMatch(await available(box), /^changes to version/);
  succeeded(await box.installed(["update"]));
  assertStringIncludes((await box.installed(["version", "--help"])).stdout, "Print the number.");
  succeeded(await box.installed(["install"]));
  assertEquals(await available(box), null);
  succeeded(await box.installed(["update", "--rollback"]));
  assertMatch(await available(box), /^changes to version/);
});

Deno.test("from a URL: run, deno install, install, update, a failed update and rollback", async (test) => {
  using box = new Home(["claude"]);
  const { path } = await box.checkout();
  setVersion(box, path, "1.0.0");
  await using server = serve(path);
  // The project in the working directory has a config of its own, which must not matter.
  box.write("deno.json", { imports: { unbash: "./nothing.ts" } });

  await test.step("a command runs straight from it", async () => {
    assertMatch(
      succeeded(await box.run([DENO, "run", "-A", `${server.url}/cli.ts`, "check", "git push --force"])).stdout,
      /^deny/,
    );
    Deno.removeSync(box.path("deno.json"));
    succeeded(await box.run([DENO, "install", "-g", "-A", "-n", "tlc", `${server.url}/cli.ts`]));
    assertMatch(succeeded(await box.run([`${box.home}/.deno/bin/tlc`, "check", "git push --force"])).stdout, /^deny/);
  });

  await test.step("the installer runs from it", async () => {
    assertMatch(
      succeeded(await box.run([DENO, "run", "-A", `${server.url}/install.ts`, "--no-compile"])).stdout,
      /Claude Code.*protected/,
    );
    assertEquals(JSON.parse((await box.installed(["update", "--check", "--json"])).stdout).upToDate, true);
  });

  const [settings, config] = [box.read(box.claude), box.write(`${box.tlcHome}/config.json`, { mode: "focus" })];
  await test.step("a version whose floor is broken is never switched to", async () => {
    const rules = `${path}/core/floor/rules/index.ts`;
    const whole = box.read(rules);
    box.write(rules, whole.replace(/^ {2}historyRewrite,\n/m, ""));
    assertEquals(await available(box), "changes to version 1.0.0");
    const { code, stderr } = await box.installed(["update"]);
    assertEquals(code, 1);
    assertMatch(stderr, /does not refuse[^]*old version is still in use/);
    await assertGuarding(box, "1.0.0");
    box.write(rules, whole);
  });

  await test.step("an update killed half-way leaves the old version working", async () => {
    setVersion(box, path, "1.1.0");
    const builds = `${box.tlcHome}/runtime/tlc-builds`;
    const child = box.spawn(["setsid", box.bin, "update"]);
    await until(builds, () => box.list(builds).some((name) => name.startsWith("scratch-")));
    Deno.kill(-child.pid, "SIGKILL");
    await child.stdin.close();
    await child.output();
    await assertGuarding(box, "1.0.0");
  });

  await test.step("an update switches, keeps entries and config, and can be rolled back", async () => {
    assertStringIncludes((await box.installed(["update", "--check"])).stdout, "version 1.1.0");
    succeeded(await box.installed(["update"]));
    await assertGuarding(box, "1.1.0");
    assertEquals(await available(box), null);
    assertEquals([box.read(box.claude), box.json(config)], [settings, { mode: "focus" }]);
    succeeded(await box.installed(["update", "--rollback"]));
    await assertGuarding(box, "1.0.0");
  });

  await test.step("hooks need neither the server nor a cache, and uninstall leaves only backups and config", async () => {
    await server.stop();
    Deno.removeSync(`${box.tlcHome}/runtime/deno-cache`, { recursive: true });
    await assertGuarding(box);
    assertEquals((await box.installed(["update"])).code, 1);
    succeeded(await box.installed(["uninstall", "--yes", "--purge"]));
    assertEquals(Object.keys(snapshot(box.home)).filter((file) => !/\/(backups|\.deno)\//.test(file)), [config]);
  });
});

Deno.test("from a clone, which can then be deleted; updates follow its remote", async () => {
  using box = new Home(["claude", "cursor"]);
  const { path } = await box.checkout();
  const commit = async () => {
    await box.git("-C", path, "add", "-A");
    await box.git("-C", path, "commit", "-qm", "next");
  };
  await box.git("init", "-q", "-b", "main", path);
  await commit();
  await box.git("clone", "-q", `file://${path}`, `${box.root}/clone`);
  succeeded(await box.run([DENO, "run", "-A", `${box.root}/clone/install.ts`, "--no-compile", "--hosts", "claude"]));
  Deno.removeSync(`${box.root}/clone`, { recursive: true });
  await assertGuarding(box);
  assertStringIncludes((await box.installed(["update", "--check"])).stdout, "up to date");
  assertStringIncludes((await box.installed(["update", "--rollback"])).stderr, "no earlier version");

  setVersion(box, path, "2.0.0");
  await commit();
  assertStringIncludes((await box.installed(["update", "--check"])).stdout, "has commit");
  succeeded(await box.installed(["upgrade"]));
  await assertGuarding(box, "2.0.0");
  assertStringIncludes((await box.installed(["update", "--check"])).stdout, "up to date");
  assertFalse(box.exists(box.cursor), "an update wires no host that the install left out");
});

Deno.test("a release is run only if it matches its checksum", async () => {
  using box = new Home([]);
  const asset = assetName(Deno.build.target);
  const script = `#!/bin/sh\necho "$@" > "$HOME/ran"\n`;
  box.write(`${box.root}/release/${asset}`, script);
  await using server = serve(`${box.root}/release`);
  box.write(`${box.root}/release/${CHECKSUMS}`, `${"0".repeat(64)}  ${asset}\n`);
  assertStringIncludes((await box.tlc(["update", "--from", server.url])).stderr, "does not match its checksum");
  assertFalse(box.exists(`${box.home}/ran`));
  box.write(`${box.root}/release/${CHECKSUMS}`, `${await sha256(new TextEncoder().encode(script))} *${asset}\r\n`);
  succeeded(await box.tlc(["update", "--from", server.url], { fresh: true }));
  assertEquals(box.read(`${box.home}/ran`), "install --yes\n");
});

Deno.test("the whole program embeds in a binary, with its checksum", async () => {
  using box = new Home([]);
  const out = `${box.root}/out`;
  // With Deno as its own base the result does not run, but it holds all that a real one would.
  succeeded(
    await box.run([DENO, "task", "--cwd", REPO, "--config", `${REPO}/deno.json`, "compile", "--out", out], {
      env: { DENORT_BIN: DENO },
    }),
  );
  const asset = assetName(Deno.build.target);
  assertEquals(box.list(out), [CHECKSUMS, asset]);
  succeeded(await box.run(["sha256sum", "-c", CHECKSUMS], { cwd: out }));
  for (
    const part of ["history-rewrite", "What gets past it", "tlc-contract", "tool.execute.before", "take-policy.js"]
  ) {
    succeeded(await box.run(["grep", "-qaF", part, `${out}/${asset}`]));
  }
});

Deno.test("over harness-toolkit: its entries are replaced, and its config, rules, lessons and commands work", async () => {
  using box = await new Home().repository();
  const exec = box.write(`${box.tlcHome}/bin/tlc-exec.mjs`, "");
  const theirs = { type: "command", command: "./theirs.sh" };
  const old = (handler) => ({ type: "command", command: "node", args: [exec, handler] });
  box.write(box.claude, {
    hooks: {
      PreToolUse: [{ hooks: [old("tool-before"), theirs] }],
      MessageDisplay: [{ hooks: [old("response-after")] }],
    },
  });
  box.write(box.cursor, { version: 1, hooks: { afterFileEdit: [{ command: `node ${exec} tool-after` }] } });
  const sample = (name) => Deno.readTextFileSync(`${REPO}/tests/fixtures/samples/${name}`);
  box.write(`${box.tlcHome}/config.json`, sample("config.machine.json"));
  box.write(`${box.tlcHome}/state/lessons.json`, sample("lessons.global.json"));
  box.write(`${box.tlcHome}/rules/review.md`, "---\non: push\nrequire: [subagent(reviewer)]\notherwise: deny\n---\n");
  box.config({ ...JSON.parse(sample("config.json")), rules: { enabled: true } });

  assertMatch((await box.install()).stdout, /harness-toolkit +found.*[^]*tlc trust/);
  assertFalse((box.read(box.claude) + box.read(box.cursor)).includes("tlc-exec"));
  assertEquals(box.json(box.claude).hooks.PreToolUse[0].hooks, [theirs]);
  assert(Object.keys(snapshot(`${box.tlcHome}/backups`)).some((file) => box.read(file).includes("tlc-exec")));
  assertEquals((await box.throughWiredHook("git push")).rule, "rule:review");
  assertStringIncludes((await box.installed(["harness", "lessons"])).stdout, "Keep commits small");

  const accepted = [
    "",
    "st --json",
    "s",
    "--version",
    "handoff --json",
    "why 3 --json",
    "g 1 --yes",
    "grind false --yes",
    "p --yes",
    "r --yes",
    "m focus --yes",
    "policy --json",
    "policy accept --all --yes",
    "o",
    "obs live 5 --json",
    "obs events 5",
    "obs why 2",
    "obs report --json",
    "obs prune --yes",
    "lesson list --all",
    "lessons garden",
    "lessons sync-rules",
    "lessons path",
    "lessons add text --gate test --avoid a --prefer b --tokens a,b --ref README.md --until 2099-01-01",
    "attest --json",
    "prices get gpt-4o --json",
    "init --dry-run",
    "install",
    "uninstall",
    "-h",
    ...["architecture", "concepts", "lessons", "measure", "prices", "diagnose", "init"].map((topic) => `help ${topic}`),
  ];
  const failed = [];
  for (const words of accepted) {
    const args = ["harness", ...words.split(" ").filter(Boolean)];
    // From the source, an install would build.
    const { code, stderr } = await (args[1] === "install" ? box.installed(args) : box.tlc(args));
    if (code !== 0) failed.push(`${words}: ${stderr}`);
  }
  assertEquals(failed, []);
  box.write(".tlc/harness/state/flags/grind-on", "");
  assertStringIncludes((await box.installed(["status"])).stdout, "Run `tlc grind on`");
});
