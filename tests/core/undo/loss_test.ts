// What an agent destroys or moves, through the hooks and `tlc undo`.
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { LIMITS } from "../../../core/undo/retention.ts";
import { Agent } from "../../support/agent.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { capture, sh } from "./support.ts";

const CAN = /`tlc undo` can bring it back\.$/;
const FILES = { ".gitignore": ".env\n*.db\nuploads/\n", ".env.example": "KEY=\n", "a.txt": "one\n" };

async function started(files = FILES, script = "printf mine > .env") {
  const box = await new Sandbox().repository(files);
  await sh(box, script);
  await new Agent(box).prompt();
  return box;
}

/** The user says yes to a command that touches only the sandbox. Returns the ask. */
async function approved(box, command) {
  const agent = new Agent(box);
  const { reason } = await agent.asks(command);
  await sh(box, command);
  await agent.ran(command);
  return reason;
}

async function undo(box, ...args) {
  const { code, stdout, stderr } = await box.tlc(["undo", ...args]);
  assertEquals(code, 0, stdout + stderr);
  return stdout;
}

const modeOf = (box, path) => Deno.statSync(box.path(path)).mode & 0o777;

for (const command of ["git clean -fdx", "cp .env.example .env"]) {
  Deno.test(`an ignored file is back after an approved ${command}, even a prompt later`, async () => {
    using box = await started(FILES, "printf mine > .env; chmod 600 .env");
    assertMatch(await approved(box, command), CAN);
    await new Agent(box).prompt();
    await undo(box, "--yes");
    assertEquals([box.read(".env"), modeOf(box, ".env")], ["mine", 0o600]);
  });
}

Deno.test("a held file is in no snapshot's id", async () => {
  using box = await started();
  const before = await capture(box);
  await new Agent(box).asks("rm .env");
  assertEquals(await capture(box), before);
});

Deno.test("the undo of a held file can be undone", async () => {
  using box = await started();
  await approved(box, "rm .env");
  await undo(box, "--yes");
  box.write(".env", "edited since");
  await undo(box, "--yes");
  assertFalse(box.exists(".env"));
  await undo(box, "--yes");
  assertEquals(box.read(".env"), "edited since");
});

Deno.test("an earlier point brings back what later commands destroyed, and leaves what was only asked about", async () => {
  using box = await started({ ".gitignore": ".env*\n" }, "printf mine > .env; printf old > .env.local");
  const [{ id }] = (await box.tlcJson(["undo", "--list"])).points;
  await approved(box, "rm .env");
  await new Agent(box).asks("rm .env.local");
  box.write(".env.local", "lived on");
  await undo(box, id, "--yes");
  assertEquals([box.read(".env"), box.read(".env.local")], ["mine", "lived on"]);
});

Deno.test("a file too big for a snapshot is held", async () => {
  using box = await started(FILES, `truncate -s ${LIMITS.fileBytes + 1} model.bin`);
  assertMatch(await approved(box, "rm model.bin"), CAN);
  await undo(box, "--yes");
  assertEquals(Deno.statSync(box.path("model.bin")).size, LIMITS.fileBytes + 1);
});

Deno.test("past the limit the ask says so, and what fits is still held", async () => {
  using box = await started(FILES, `printf mine > .env; truncate -s ${LIMITS.heldBytes + 1} model.bin`);
  assertMatch(await approved(box, "git clean -fdx"), /This cannot be undone: model\.bin is too large.*100 MB/);
  await undo(box, ".env", "--yes");
  assertEquals(box.read(".env"), "mine");
});

Deno.test("the ask does not promise a repository's history or a stash", async () => {
  using box = await started(FILES, "echo two > a.txt; git stash -q");
  for (const command of ["rm -rf .git", "git stash drop"]) {
    assertStringIncludes((await new Agent(box).asks(command)).reason, "This cannot be undone");
  }
});

Deno.test("with undo off the ask says so", async () => {
  using box = await new Sandbox().repository(FILES);
  box.write(`${box.tlcHome}/config.json`, { undo: { enabled: false } });
  box.write(".env", "mine");
  assertMatch((await box.shell("rm .env")).reason, /cannot be undone: undo is switched off\.$/);
});

Deno.test("a refusal that tlc allow lifts holds the file as it is at the retry", async () => {
  using box = await new Sandbox().repository(FILES);
  box.write(`${box.tlcHome}/config.json`, { floor: { onAsk: "deny" } });
  box.write(".env", "first");
  assertMatch((await box.shell("rm .env")).reason, CAN);
  await box.tlc(["allow", "--yes"]);
  box.write(".env", "second");
  assertEquals(await approved(box, "rm .env"), undefined);
  await undo(box, "--yes");
  assertEquals(box.read(".env"), "second");
});

Deno.test("tlc check stores nothing", async () => {
  using box = await new Sandbox().repository(FILES);
  box.write(".env", "mine");
  assertStringIncludes((await box.tlc(["check", "rm .env"])).stdout, "work-loss");
  assertEquals(await sh(box, `find '${box.root}' -name 'snapshots*'`), "");
});

for (const place of [".claude/worktrees/other", "../other"]) {
  Deno.test(`work that a command destroys in the worktree ${place} comes back`, async () => {
    using box = await started(FILES, `git worktree add -q ${place}; printf theirs > ${place}/a.txt`);
    assertMatch(await approved(box, `git -C ${place} reset --hard`), CAN);
    await undo(box, "--yes");
    assertEquals(box.read(`${place}/a.txt`), "theirs");
  });
}

Deno.test("undo leaves another worktree's changes alone", async () => {
  using box = await started(FILES, "git worktree add -q .claude/worktrees/old");
  await sh(box, "git worktree add -q .claude/worktrees/new; printf theirs > .claude/worktrees/old/a.txt; rm a.txt");
  assertEquals((await box.tlcJson(["undo", "--yes"])).changes.map(({ path }) => path), ["a.txt"]);
});

for (
  const [move, kept] of Object.entries({
    "mv app server": "server/local.db",
    "cp -r app server; rm -r app": "server/local.db",
    "mv app/local.db data.sqlite; mv app/main.js index.js": "data.sqlite",
  })
) {
  Deno.test(`an ignored file's only copy stays after ${move}`, async () => {
    using box = await started({ ".gitignore": "/app/local.db\n", "app/main.js": "main" }, "printf rows > app/local.db");
    await sh(box, `${move}; echo new > new.txt`);
    const { skipped } = await box.tlcJson(["undo", "--yes"]);
    assertEquals(skipped, [{ path: kept, reason: "moved" }]);
    assertEquals([box.read(kept), box.read("app/main.js"), box.exists("new.txt")], ["rows", "main", false]);
  });
}

Deno.test("a deleted key and its folder come back private", async () => {
  using box = await started(FILES, "mkdir -m 700 keys; echo k > keys/id; chmod 600 keys/id");
  await sh(box, "rm -r keys");
  await undo(box, "--yes");
  assertEquals([modeOf(box, "keys"), modeOf(box, "keys/id")], [0o700, 0o600]);
});

Deno.test("the plan marks files that this agent did not write", async () => {
  using box = await started();
  await new Agent(box).writes("agent.txt", "x");
  await new Agent(box, { session: "two" }).writes("other.txt", "x");
  box.write("user.txt", "x");
  assertMatch(
    await undo(box),
    /agent\.txt\n.*other\.txt {2}\(this agent was not.*\n.*user\.txt {2}\(this agent was not/,
  );
});

Deno.test("the list gives each point's age, host and changed files", async () => {
  using box = await started();
  box.write("a.txt", "two\n");
  await new Agent(box, { host: "cursor" }).prompt();
  assertMatch(await undo(box, "--list"), /just now +cursor +same as now.*\n.*claude +1 file changed since \(a\.txt\)/);
});

Deno.test("--diff shows the change, and no held file's content", async () => {
  using box = await started(FILES, "printf hunter2 > .env");
  await approved(box, "rm .env");
  box.write("a.txt", "two\n");
  const shown = await undo(box, "--diff");
  assertStringIncludes(shown, "-two\n+one\n");
  assert(shown.includes("restore  .env") && !shown.includes("hunter2"));
});

Deno.test("--diff hides a secret in a file that the snapshot has", async () => {
  const body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC".repeat(2);
  const key = ["-----BEGIN", "PRIVATE KEY-----\n" + `${body}\n`.repeat(12) + "-----END", "PRIVATE KEY-----\n"].join(
    " ",
  );
  using box = await started({ "server.pem": key });
  box.write("server.pem", key.split("\n").with(6, body.toLowerCase()).join("\n"));
  assertFalse((await undo(box, "--diff")).includes(body));
});

Deno.test("ignored data is back after an approved rm -rf", async () => {
  using box = await started(FILES, "mkdir -p uploads/2026; printf photo > uploads/2026/a.jpg; printf rows > app.db");
  assertMatch(await approved(box, "rm -rf uploads app.db"), CAN);
  await undo(box, "--yes");
  assertEquals([box.read("uploads/2026/a.jpg"), box.read("app.db")], ["photo", "rows"]);
});
