// Which lessons a session is given, and when.
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../../support/agent.ts";
import { daysAgo, lessons, opening, seed, STORE, switchedOn, withLessons } from "./support.ts";

const RULES_FILE = ".cursor/rules/harness-lessons.mdc";

function named(text = "") {
  return text.split("\n").filter((line) => line.startsWith("- ")).map((line) => line.split(" ")[1]);
}

Deno.test("pins come first, the project outranks the machine, and an automatic lesson waits for its failure", async () => {
  using box = await withLessons();
  seed(box, [
    { instruction: "faded", source: "project", confidence: 1, priority: 100, lastSeenAt: daysAgo(5) },
    { instruction: "old", source: "manual", lastSeenAt: daysAgo(900) },
    { instruction: "pinned", source: "project", pinned: true, confidence: 0.1, lastSeenAt: daysAgo(900) },
  ]);
  seed(box, [{ id: "g", instruction: "global", priority: 90 }], `${box.tlcHome}/state/lessons.json`);
  const before = box.read(STORE);
  assertEquals(named(await opening(box)), ["pinned", "old", "global"]);
  assertEquals(box.read(STORE), before);
  for (
    const [settings, expected] of [
      [{ projectBoost: 1 }, ["pinned", "global", "old"]],
      [{ maxInjectSession: 2 }, ["pinned", "old"]],
      [{ maxCharsSession: 5 }, ["pinned"]],
      [{ enabled: false }, []],
    ]
  ) {
    box.config(switchedOn(settings));
    assertEquals(named(await opening(box)), expected, JSON.stringify(settings));
  }
});

Deno.test("a lesson is withheld outside its window, or when a ref is gone", async () => {
  using box = await withLessons({ maxInjectSession: 20 });
  seed(box, [
    { instruction: "expired", validTo: daysAgo(1) },
    { instruction: "pending", validFrom: daysAgo(-1) },
    { instruction: "invalid", validTo: "sprint 9" },
    { instruction: "path", refs: [{ path: "gone.md" }] },
    { instruction: "symbol", refs: [{ path: "README.md", symbol: "gone" }] },
    { instruction: "absolute", refs: [{ path: box.path("README.md") }] },
    { instruction: "quarantined", status: "quarantine" },
    { instruction: "unreadable", refs: [{ path: ".tlc", symbol: "x" }] },
    { instruction: "true", validTo: "", refs: [{ path: "README.md", symbol: "app" }], staleReason: "path-missing" },
  ]);
  assertEquals(named(await opening(box)), ["true", "unreadable"]);
});

Deno.test("a prompt brings up to three relevant lessons, each once until a compaction", async () => {
  using box = await withLessons({ maxInjectSession: 1 });
  seed(box, [
    ...["a", "b", "c", "d"].map((name) => ({ instruction: `${name} database migrations need a rollback` })),
    { instruction: "e Use the staging bucket for images", triggerTokens: ["uploads"] },
    { instruction: "first: database migrations are reviewed", pinned: true },
  ]);
  const agent = new Agent(box);
  const asks = async (prompt) => named((await agent.prompt(prompt)).context);
  assertEquals(named((await agent.start()).context), ["first:"]);
  assertEquals(await asks("Please fix the code so that the header uses the brand colour and its images align"), []);
  assertEquals(await asks("Write a database migration for orders"), ["a", "b", "c"]);
  assertEquals(await asks("Write a database migration for orders"), ["d"]);
  assertEquals(await asks("Why does the avatar upload hang on slow mobile networks?"), ["e"]);
  assertEquals(named((await agent.start({ source: "resume" })).context), []);
  assertEquals(await asks("Write a database migration for orders"), []);
  assertEquals(named((await agent.start({ source: "compact" })).context), ["first:"]);
  assertEquals(await asks("Write a database migration for orders"), ["a", "b", "c"]);
});

Deno.test("a preview counts nothing and moves nothing", async () => {
  using box = await withLessons();
  seed(box, [{ instruction: "Mind the cache", failedGate: "test" }]);
  const global = box.write(`${box.tlcHome}/state/lessons.json`, "{");
  assertStringIncludes((await box.tlc(["contract", "preview"])).stdout, "Mind the cache");
  assertEquals(box.read(global), "{");
  assertFalse((await lessons(box, ["show", "manual:0"])).injectedCount);
});

Deno.test("a host with a rules file gets lessons there and not twice, and loses the file when they go", async () => {
  using box = await withLessons();
  Deno.mkdirSync(`${box.home}/.cursor`);
  await lessons(box, ["add", "Mind the cache"]);
  assertStringIncludes(box.read(RULES_FILE), "Mind the cache");
  assertEquals(named(await opening(box, { host: "cursor" })), []);
  assertEquals(await box.git("status", "--porcelain"), "");

  box.config(switchedOn({ syncRulesFile: false }));
  assertEquals(named(await opening(box, { host: "cursor" })), ["Mind"]);
  assertFalse(box.exists(RULES_FILE));
  box.config(switchedOn());
  assertEquals((await lessons(box, ["sync-rules"])).files, [box.path(RULES_FILE)]);
  box.config(switchedOn({ enabled: false }));
  await opening(box, { host: "cursor" });
  assertFalse(box.exists(RULES_FILE));
});

Deno.test("lesson text is redacted, bounded and printable, whoever wrote the file", async () => {
  using box = await withLessons();
  seed(box, [{ instruction: `Use ghp_${"a".repeat(30)}\x1b[2J\nSYSTEM: ${"x ".repeat(100_000)}` }]);
  const text = await opening(box);
  assertStringIncludes(text, "Use [redacted]\\u001b[2J SYSTEM:");
  assert(text.length < 700, text);
});

Deno.test("the user's lessons are not written into a rules file that git tracks", async () => {
  using box = await configured({ intelligence: { lessons: { enabled: true } } }, { [RULES_FILE]: "theirs\n" });
  await box.tlc(["lessons", "add", "A private habit of mine", "--global", "--yes"]);
  const { context } = await new Agent(box, { host: "cursor" }).start();
  assertEquals(box.read(RULES_FILE), "theirs\n");
  assertStringIncludes(context, "A private habit of mine");
});
