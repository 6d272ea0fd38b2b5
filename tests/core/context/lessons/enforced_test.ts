import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent } from "../../../support/agent.ts";
import { lessons, opening, seed, stored, withLessons } from "./support.ts";

const SKIP = "Never skip a flaky test";

Deno.test("the block counts what its budget left out, and not what is withheld", async () => {
  using box = await withLessons({ maxInjectSession: 1 });
  seed(box, [{ instruction: "A" }, { instruction: "B" }, { instruction: "C" }, { instruction: "D", refs: ["gone"] }]);
  assertStringIncludes(await opening(box), "(2 more left out");
});

Deno.test("a block that holds every lesson counts nothing", async () => {
  using box = await withLessons();
  seed(box, [{ instruction: SKIP }]);
  assertFalse((await opening(box)).includes("left out"));
});

const CASES = [
  ["shortcut", { shortcuts: { enabled: true } }, false],
  ["shortcut", {}, true],
  ["work-loss", {}, false],
  ["work-loss", { floor: { rules: { "work-loss": { enabled: false } } } }, true],
  ["plan-gate", { planGate: { enabled: true }, grind: { paused: true } }, true],
  ["no-such-rule", {}, true],
];

for (const [rule, config, isShown] of CASES) {
  Deno.test(`a lesson enforced by ${rule} is ${isShown ? "shown" : "withheld"} under ${JSON.stringify(config)}`, async () => {
    using box = await withLessons({}, config);
    seed(box, [{ instruction: SKIP, enforced_by: rule }]);
    const agent = new Agent(box);
    const told = [await agent.start(), await agent.prompt("skip the flaky test")].map(({ context }) => context);
    assertEquals(told.join().includes(SKIP), isShown);
  });
}

Deno.test("add takes the rule, and list says why the lesson is withheld", async () => {
  using box = await withLessons({}, { shortcuts: { enabled: true } });
  assertEquals((await lessons(box, ["add", SKIP, "--enforced-by", "shortcut"])).withheld, "enforced");
  assertStringIncludes((await box.tlc(["lessons"])).stdout, "enforced by shortcut; withheld: that rule is on");
});

Deno.test("add refuses a rule that does not exist", async () => {
  using box = await withLessons();
  const { code, stderr } = await box.tlc(["lessons", "add", SKIP, "--enforced-by", "shortcuts"]);
  assertEquals(code, 2);
  assertStringIncludes(stderr, 'Did you mean "shortcut"?');
});

Deno.test("import takes the clause off each line, and warns of an unknown rule", async () => {
  using box = await withLessons();
  box.write("lessons.md", `- ${SKIP} || enforced_by: \`shortcut\`\r\n- Pin it ||enforced_by:pins\r\n`);
  assertMatch((await box.tlc(["lessons", "import", "lessons.md"])).stderr, /line 2 will be shown.*no rule "pins"/);
  assertEquals(stored(box).map((lesson) => [lesson.instruction, lesson.enforced_by]), [[SKIP, "shortcut"], [
    "Pin it",
    "pins",
  ]]);
});
