import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { keptPoints, LIMITS, withPoint } from "../../../core/undo/retention.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { until } from "../../support/wait.ts";
import { attempt, call, capture, DRIVER, point, sh, since, stored, vaultOf } from "./support.ts";

const DAY = 86_400_000;

function edit(box, name, change) {
  const document = JSON.parse(box.read(`${vaultOf(box)}/${name}`));
  change(document);
  box.write(`${vaultOf(box)}/${name}`, document);
}

/** An environment whose git stops for good at a call with this word, holding the lock on its index. */
async function gitThatHangs(box, word) {
  const real = (await sh(box, "command -v git")).trim();
  const hang = `touch "$GIT_INDEX_FILE.lock"; echo $$ > '${box.root}/hung'; exec sleep 600`;
  const script = `#!/bin/sh\ncase "$*" in *${word}*) ${hang};; esac\nexec '${real}' "$@"\n`;
  Deno.chmodSync(box.write(`${box.root}/bin/git`, script), 0o755);
  return { env: { PATH: `${box.root}/bin:${box.env.PATH}` } };
}

Deno.test("callers at the same time agree, and many files go into packs", async () => {
  using box = await new Sandbox().repository();
  for (let index = 0; index < 300; index++) box.write(`src/${index}.txt`, `file ${index}`);
  const trees = await Promise.all([1, 2, 3, 4].map(() => point(box)));
  assertEquals(new Set(trees).size, 1);
  assertEquals((await stored(box, trees[0])).length, 301);
  assert(parseInt(await box.git(`--git-dir=${vaultOf(box)}`, "count-objects")) < 10);
});

Deno.test("a holder killed with SIGKILL leaves nothing stuck", async () => {
  using box = await new Sandbox().repository();
  const first = await capture(box);
  box.write("new", "new");
  const holder = box.spawn([...DRIVER, "capture", '[{"seconds":600}]'], await gitThatHangs(box, "update-index"));
  await until(box.root, () => box.exists(`${box.root}/hung`) && box.read(`${box.root}/hung`) !== "");
  try {
    assertStringIncludes((await attempt(box, "capture", [{ seconds: 0.1 }])).error, "did not finish in time");
    holder.kill("SIGKILL");
    await Promise.all([holder.output(), holder.stdin.close()]);
    assertEquals(await since(box, first), ["added new"]);
  } finally {
    Deno.kill(Number(box.read(`${box.root}/hung`)), "SIGKILL");
  }
});

Deno.test("what was done before a deadline is kept", async () => {
  using box = await new Sandbox().repository();
  const { error } = await attempt(box, "capture", [{ seconds: 2 }], await gitThatHangs(box, "write-tree"));
  assertStringIncludes(error, "did not finish in time");
  assertEquals(await stored(box, await capture(box, await gitThatHangs(box, "update-index"))), ["README.md"]);
});

for (
  const [damage, script] of Object.entries({
    "a garbled index": "echo garbage-garbage-garbage-garbage-garbage > index",
    "an empty index": ": > index",
    "no index": "rm index",
    "a garbled state file": "echo '{' > state.json",
    "a garbled config": "echo '[' > config",
    "no HEAD": "rm HEAD",
  })
) {
  Deno.test(`a store with ${damage} is repaired, and keeps its history`, async () => {
    using box = await new Sandbox().repository();
    const first = await point(box);
    await sh(box, script, { cwd: vaultOf(box) });
    box.write("new", "new");
    assertEquals(await since(box, first), ["added new"]);
  });
}

Deno.test("lost and empty objects are written again, and corrupt ones get the store set aside", async () => {
  using box = await new Sandbox().repository({ "a": "a" });
  const first = await point(box);
  await sh(box, "rm -r objects/*", { cwd: vaultOf(box) });
  box.write("b", "b");
  assertEquals(await call(box, "read", [await capture(box), ["a"]]), { a: "a" });

  const overwriteObjects = async (text) => {
    const tree = await capture(box);
    await sh(box, `for f in objects/??/*; do rm $f; printf '${text}' > $f; done`, { cwd: vaultOf(box) });
    assertStringIncludes((await attempt(box, "changes", [first, tree])).error, "no longer stored");
    assertEquals(await call(box, "read", [await capture(box), ["a"]]), { a: "a" });
  };
  await overwriteObjects("");
  assertFalse(box.exists(`${vaultOf(box)}.damaged`));
  await overwriteObjects("garbage");
  assertStringIncludes((await box.tlc(["undo", "--list"])).stdout, "was set aside");
});

Deno.test("old snapshots go without being asked, and points and recent trees stay", async () => {
  using box = await new Sandbox().repository();
  const version = (text, take) => (box.write("a", text), take(box));
  const old = await version("old", point);
  const marked = await version("marked", point);
  const recent = await version("recent", capture);
  const present = await version("present", capture);
  const vault = vaultOf(box);
  edit(box, "points.json", ({ points }) => points[1].at -= (LIMITS.pointDays + 1) * DAY);
  edit(box, "recent.json", ({ trees }) => trees.slice(1).forEach((tree) => tree.at -= 2 * DAY));
  edit(box, "state.json", ({ growth }) => growth.prunedAt -= 2 * DAY);
  const abandoned = box.write(`${box.tlcHome}/state/projects/gone/snapshots/state.json`, "{}");
  await sh(box, `touch -t 202001010000 '${abandoned}' objects/??/*`, { cwd: vault });

  assertEquals(await capture(box), present);
  assertFalse(box.exists(abandoned));
  await until(vault, () => !box.exists(`${vault}/objects/${old.slice(0, 2)}/${old.slice(2)}`));
  await until(vault, () => !box.exists(`${vault}/gc.pid`));
  assertStringIncludes((await attempt(box, "changes", [old, present])).error, "no longer stored");
  for (const [a, tree] of Object.entries({ marked, recent, present })) {
    assertEquals(await call(box, "read", [tree, ["a"]]), { a });
  }
});

Deno.test("points are bounded by count, and by the size of the store", () => {
  let points = [];
  for (let at = 0; at < 150; at++) points = withPoint(points, { tree: String(at), at, reason: "prompt" });
  assertEquals(keptPoints(points, 150, 0).length, LIMITS.points);
  assertEquals(keptPoints(points, 150, LIMITS.storeBytes + 1), points.slice(0, LIMITS.points / 2));
});
