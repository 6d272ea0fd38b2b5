// The before-call hook's deadline. Each case takes the real time, so they all run at once.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { projectAt } from "../../../platform/session/project.ts";
import { hold } from "../../support/wait.ts";
import { installedProject, script } from "./projects.ts";

const MAX_MS = 10_000;

async function repository(files = {}) {
  const box = await (await installedProject()).repository({ "app.txt": "one\n", ...files });
  // Of the same size, so that git must read it.
  box.write("app.txt", "two\n");
  return box;
}

/** `body` is the clean filter. It and git note their process ids. */
async function withFilter(body, files) {
  const box = await repository({ ".gitattributes": "app.txt filter=slow\n", ...files });
  await box.git("config", "filter.slow.clean", script(box, "filter", `echo $$ $PPID >> "$0.pids"\n${body}`));
  return box;
}

async function stillRunning(box) {
  const pids = box.read(`${box.project}.bin/filter.pids`).trim().split(/\s+/);
  const { stdout } = await box.run(["ps", "-o", "stat=,args=", "-p", pids.join(",")]);
  return stdout.split("\n").filter((line) => line !== "" && !line.trim().startsWith("Z"));
}

async function timed(box, command) {
  const start = performance.now();
  const result = await box.shell(command);
  return { ...result, box, milliseconds: performance.now() - start };
}

const HANG = 'sleep 60 & echo $! >> "$0.pids"; wait';

/** Each prepares a project, and gives the call to time. */
const CASES = {
  async filter() {
    return [await withFilter(HANG), "git reset --hard"];
  },
  async denyAfterGit() {
    const custom = { "no-deploy": { verdict: "deny", commands: ["deploy"], reason: "Ask first." } };
    const box = await withFilter(HANG, { ".tlc/harness/config.json": { floor: { custom } } });
    return [box, "git reset --hard && deploy"];
  },
  async rail() {
    const box = await repository({ ".tlc/harness/config.json": { secretWrite: { enabled: true } } });
    // The floor has no question for git about an `add`, and this rail has.
    script(box, "git", "sleep 60");
    box.env.PATH = `${box.project}.bin:${box.env.PATH}`;
    return [box, "git add -A"];
  },
  async stateLock(locks) {
    const box = await repository();
    await box.shell("echo a > first.txt");
    const sessions = `${projectAt(box.project, box).privateDir}/sessions`;
    for (const { name } of Deno.readDirSync(sessions)) {
      if (name.endsWith(".lock")) locks.push(hold(`${sessions}/${name}`));
    }
    return [box, "echo b > second.txt"];
  },
  async snapshot(locks) {
    const box = await repository();
    await box.shell("ls");
    locks.push(hold(`${projectAt(box.project, box).privateDir}/snapshots.lock`));
    return [box, "git reset --hard"];
  },
  async computation() {
    const box = await repository();
    for (let file = 0; file < 5000; file++) box.write(`logs/${"a".repeat(200)}${file}`, "");
    // Each pattern must be tried on each file.
    return [box, `rm -f ${Array.from({ length: 4000 }, (_, index) => `logs/a"$NAME"b${index}`).join(" ")}`];
  },
};

Deno.test("a judgement that cannot finish", async (t) => {
  const locks = [];
  const prepared = [];
  for (const [name, prepare] of Object.entries(CASES)) prepared.push([name, await prepare(locks)]);
  const results = Object.fromEntries(
    await Promise.all(prepared.map(async ([name, call]) => [name, await timed(...call)])),
  );
  for (const lock of locks) lock.close();

  for (const [name, { milliseconds }] of Object.entries(results)) {
    await t.step(`${name}: is answered within ten seconds`, () => assert(milliseconds < MAX_MS, `${milliseconds} ms`));
  }
  for (const name of ["filter", "rail", "stateLock", "computation"]) {
    const { box, verdict, rule } = results[name];
    await t.step(`${name}: is asked about`, () => assertEquals([verdict, rule], ["ask", "unjudged-call"]));
    await t.step(`${name}: is recorded`, async () => {
      assertStringIncludes((await box.tlc(["why"])).stdout, "unjudged-call");
    });
  }
  await t.step("leaves neither git nor its children running", async () => {
    assertEquals(await stillRunning(results.filter.box), []);
  });
  await t.step(
    "still earns a deny that needs no git",
    () => assertEquals(results.denyAfterGit.rule, "custom:no-deploy"),
  );
  await t.step("keeps its ask when only the snapshot is late, and says so", () => {
    assertEquals(results.snapshot.rule, "work-loss");
    assertStringIncludes(results.snapshot.notice, "did not finish in time");
  });
});

Deno.test("a child of git that holds its pipes open delays nothing, and is ended", async () => {
  const box = await withFilter('sleep 60 >/dev/null </dev/null & echo $! >> "$0.pids"; cat');
  assertEquals((await box.shell("git reset --hard")).rule, "work-loss");
  assertEquals(await stillRunning(box), []);
});
