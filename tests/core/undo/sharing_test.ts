// One store for a repository, the cap for the machine, and the first snapshot of a large repository.
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { LIMITS } from "../../../core/undo/retention.ts";
import { listNames } from "../../../platform/os/files.ts";
import { projectAt } from "../../../platform/session/project.ts";
import { Agent } from "../../support/agent.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { until } from "../../support/wait.ts";
import { call, capture, point, sh, since } from "./support.ts";

const storeOf = (box, path = box.project) => `${projectAt(path, box).privateDir}/snapshots`;
const objectsIn = async (box, store) => (await sh(box, `find '${store}/objects' -type f`)).split("\n").length - 1;

async function withWorktree(box, name) {
  const cwd = `${box.root}/projects/${name}`;
  await box.git("worktree", "add", "-q", cwd);
  return { cwd };
}

function makePruneDue(box, store) {
  const state = JSON.parse(box.read(`${store}/state.json`));
  box.write(`${store}/state.json`, { ...state, growth: { ...state.growth, prunedAt: 0 } });
}

Deno.test("worktrees share one copy, and each has its own points", async () => {
  using box = await new Sandbox().repository({ "a": "one" });
  const [first, second] = [await withWorktree(box, "first"), await withWorktree(box, "second")];
  for (const place of [first, second]) await point(box, place);
  assertEquals(await Promise.all([box.project, first.cwd].map((path) => objectsIn(box, storeOf(box, path)))), [2, 0]);
  for (const { cwd } of [first, second]) box.write(`${cwd}/a`, "two");
  await box.tlc(["undo", "--yes"], first);
  assertEquals([first, second].map(({ cwd }) => box.read(`${cwd}/a`)), ["one", "two"]);
});

Deno.test("a collection keeps other worktrees' points and held files", async () => {
  using box = await new Sandbox().repository({ "a": "one", ".gitignore": ".env\n" });
  const linked = await withWorktree(box, "linked");
  await sh(box, "printf theirs > a; printf key > .env", linked);
  await call(box, "hold", [await capture(box, linked), { reason: "work-loss" }, [`${linked.cwd}/.env`]], linked);
  await sh(box, "rm a .env", linked);
  await capture(box, linked);
  await capture(box);
  const store = storeOf(box);
  await sh(box, "touch -t 202001010000 objects/??/*", { cwd: store });
  makePruneDue(box, store);
  await capture(box);
  await until(store, () => listNames(`${store}/objects/pack`).length > 0 && !box.exists(`${store}/gc.pid`));
  await box.tlc(["undo", "--yes"], linked);
  assertEquals(await sh(box, "cat a .env", linked), "theirskey");
});

Deno.test("a worktree's store with objects of its own joins the repository's, and its points open", async () => {
  using box = await new Sandbox().repository({ "a": "one" });
  const linked = await withWorktree(box, "linked");
  await point(box, linked);
  const store = storeOf(box, linked.cwd);
  await sh(box, `rm -r home objects; mv '${storeOf(box)}/objects' .; rm -r '${storeOf(box)}'`, { cwd: store });
  box.write(`${linked.cwd}/a`, "two");
  await box.tlc(["undo", "--yes"], linked);
  assertEquals([box.read(`${linked.cwd}/a`), await objectsIn(box, store)], ["one", 0]);
});

Deno.test("doctor reports the cap, and the store longest unused makes room", async () => {
  using box = await new Sandbox().repository();
  const stores = ["2 days ago", "1 day ago"].map((age, at) => ({ age, store: storeOf(box, `/other${at}`) }));
  for (const { age, store } of stores) {
    box.write(`${store}/state.json`, { version: 1, root: box.root });
    Deno.truncateSync(box.write(`${store}/objects/pack/big.pack`, ""), LIMITS.machineBytes * 0.75);
    const time = new Date(Date.now() - parseInt(age) * 86_400_000);
    Deno.utimeSync(`${store}/state.json`, time, time);
  }
  const { stdout } = await box.tlc(["doctor"]);
  assertStringIncludes(stdout, "7680 MB in 2 stores, of at most 5 GB");
  assertStringIncludes(stdout, "over the cap");
  await new Agent(box).prompt();
  assertEquals(stores.map(({ store }) => box.exists(store)), [false, true]);
});

Deno.test("uninstall says that snapshots stay, and how to purge them", async () => {
  using box = await new Sandbox().repository();
  await new Agent(box).prompt();
  assertStringIncludes((await box.tlc(["uninstall", "--yes"])).stdout, "tlc uninstall --yes --purge");
  await box.tlc(["uninstall", "--yes", "--purge"]);
  assertFalse(box.exists(storeOf(box)));
});

/** Large enough for a loan, with each kind of file whose blob in git is not what is on disk. */
async function large() {
  const box = new Sandbox();
  for (let file = 0; file < 600; file++) box.write(`src/${"long-name-".repeat(10)}${file}`, `file ${file}`);
  await box.git("config", "--global", "filter.rot.clean", "tr a-z n-za-m");
  const attributes = "dos text\nsecret filter=rot\n";
  await box.repository({
    ".gitattributes": attributes,
    "dos": "a\r\n",
    "secret": "abc",
    "hidden": "1",
    "key": "k",
    "edited": "1",
  });
  await sh(
    box,
    "chmod 600 key; touch -t 202001010000 dos secret key src/*; git update-index --assume-unchanged hidden",
  );
  await sh(box, "git status; printf 2 > hidden; printf 2 > edited; printf new > meant; git add -N meant");
  return box;
}

Deno.test("a first snapshot from git's index", async (t) => {
  using box = await large();
  const store = storeOf(box);
  const listing = () => sh(box, "find .git -type f -newer meant ! -name index; find .git -type f -exec cksum {} +");
  const before = await listing();
  const first = await point(box);
  assert(box.exists(`${store}/loan.json`));

  await t.step("does not write to the repository", async () => assertEquals(await listing(), before));
  await t.step("has the id that reading every file gives", async () => {
    const elsewhere = { env: { TLC_HOME: `${box.root}/other-home` } };
    await box.git("update-index", "--split-index");
    assertEquals(await capture(box, elsewhere), first);
  });
  await t.step("survives the loss of .git once the store has caught up", async () => {
    await until(
      `${store}/objects/pack`,
      () => listNames(`${store}/objects/pack`).some((name) => name.endsWith(".idx")),
    );
    await sh(box, "rm -rf .git src key");
    await box.tlc(["undo", "--yes"]);
    await sh(box, "git init -q");
    assertEquals([await since(box, first), Deno.statSync(box.path("key")).mode & 0o777], [[], 0o600]);
  });
});

Deno.test("if .git goes before the store has caught up, the files are read instead", async () => {
  using box = await large();
  const packs = `${storeOf(box)}/objects/pack`;
  const first = await point(box);
  await until(packs, () => listNames(packs).some((name) => name.endsWith(".idx")));
  await sh(box, `rm -rf .git '${packs}'/*; rm edited`);
  await box.tlc(["undo", "--yes"]);
  await sh(box, "git init -q");
  assertEquals(await since(box, first), []);
});
