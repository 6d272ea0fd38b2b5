// From a failure to a lesson, and from a lesson to its grade.
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { Agent } from "../../../support/agent.ts";
import { CALCULATOR, gated } from "../../checks/gates/support.ts";
import { daysAgo, lessons, opening, seed, stored, switchedOn, withLessons } from "./support.ts";

const BROKEN = { "src/app.js": "BROKEN\n" };

function counts({ injectedCount, gradeableCount, helpedCount, neutralCount }) {
  return [injectedCount, gradeableCount, helpedCount, neutralCount];
}

Deno.test("a failure in two sessions becomes a lesson, which is shown, graded, and withheld after a rename", async () => {
  using box = await withLessons({}, { grind: { enabled: true, testCommand: ["node", "--test"] } }, CALCULATOR);
  const failAndFix = async (session) => {
    const agent = new Agent(box, { session });
    const { followUp } = await agent.turn({ "src/add.js": "export const add = (a, b) => a - b;\n" });
    box.write("src/add.js", `export const add = (a, b) => b + a; // ${session}\n`);
    assertEquals((await agent.stop()).followUp, undefined);
    return followUp;
  };
  const first = await failAndFix("one");
  assertFalse(first.includes("Lessons"), first);
  assert(first.length < 800, first);
  assertFalse((await opening(box)).includes("Lessons"));

  await failAndFix("two");
  const [lesson] = stored(box);
  assertMatch(lesson.instruction, /adds two numbers \(test\/add.test.js\).*-1.*5.*A change to src\/add.js fixed it/);
  assertEquals([lesson.status, lesson.confidence, counts(lesson)], ["active", 0.7, [1, 1, 1, 0]]);

  const third = new Agent(box, { session: "three" });
  assertFalse((await opening(box)).includes("Lessons"), "no failure bears on the start of a session");
  const other = await third.turn({
    "test/other.test.js": 'import { test } from "node:test";\ntest("other", () => { throw new Error("no"); });\n',
  });
  assertFalse(other.followUp.includes("has failed before"), "nor does another test's");
  await third.edits({ "test/other.test.js": null });
  await third.stop();
  assertStringIncludes(await failAndFix("four"), `\n- ${lesson.instruction}`);

  const asks = async () =>
    (await new Agent(box, { session: crypto.randomUUID() }).prompt("why do the two numbers fail to add?")).context ??
      "";
  await box.git("mv", "src/add.js", "src/sum.js");
  assertFalse((await asks()).includes("Lessons"));
  await box.git("mv", "src/sum.js", "src/add.js");
  assertStringIncludes(await asks(), lesson.instruction);
});

Deno.test("a failure that names no test or file makes no lesson, and brings none up", async () => {
  using box = await gated({ testCommand: "grep -q ok src/app.js" }, {}, switchedOn());
  assertFalse((await new Agent(box).turn(BROKEN)).followUp.includes("Lessons"));
  assertEquals((await lessons(box, ["list", "--all"])).lessons.filter(({ tier }) => tier === "project"), []);
});

Deno.test("a pass by a deleted test credits no lesson", async () => {
  using box = await withLessons({}, { grind: { enabled: true, testCommand: ["node", "--test"] } }, CALCULATOR);
  const agent = new Agent(box);
  await agent.turn({ "src/add.js": "export const add = (a, b) => a - b;\n" });
  await agent.edits({ "test/add.test.js": null });
  assertEquals((await agent.stop()).rule, "checks-changed");
  assertEquals(stored(box).map(({ fixedBy }) => fixedBy), [[]]);
});

Deno.test("one stuck session promotes nothing, and promoteHitCount counts sessions", async () => {
  using box = await gated({}, {}, switchedOn({ promoteHitCount: 3 }));
  const stuck = new Agent(box);
  await stuck.turn(BROKEN);
  box.write("src/b.js", "1\n");
  const { followUp } = await stuck.stop();
  assertFalse(followUp.includes("Lessons"), followUp);
  assertEquals(stored(box).map(({ status, hitCount }) => [status, hitCount]), [["candidate", 2]]);

  const breaksAgain = (session) => {
    box.write("src/app.js", "ok\n");
    return new Agent(box, { session }).turn(BROKEN);
  };
  const second = await breaksAgain("two");
  assertStringIncludes(second.followUp, "has failed before");
  await breaksAgain("three");
  assertEquals(stored(box)[0].status, "active");
});

Deno.test("only the same gate's next real verdict grades a lesson, once, in whichever session", async () => {
  using box = await gated({ lintCommand: "true" }, {}, switchedOn());
  seed(box, [{ instruction: "Look at the fixture", failedGate: "test" }, { instruction: "Be brief" }]);
  const agent = new Agent(box);
  const { followUp } = await agent.turn(BROKEN);
  assertStringIncludes(followUp, "Look at the fixture");
  assertFalse(followUp.includes("Be brief"));
  await agent.stop();
  const waiting = await lessons(box, ["show", "manual:0"]);
  assertEquals([waiting.grade, waiting.helpRate, counts(waiting)], ["unproven", null, [2, 1, 0, 0]]);

  box.write("src/app.js", "BROKEN still\n");
  await agent.stop();
  const later = new Agent(box, { session: "two" });
  await later.turn({ "src/app.js": "fine\n" });
  await later.turn({ "src/app.js": "finer\n" });
  const graded = await lessons(box, ["show", "manual:0"]);
  assertEquals([graded.grade, graded.helpRate, counts(graded)], ["helped", 0.5, [3, 2, 1, 1]]);
});

Deno.test("a send-back's lessons keep to their limits, and switched off nothing is learned", async () => {
  for (const [settings, shown] of [[{ maxInjectRetry: 1 }, 1], [{ maxCharsRetry: 0 }, 0], [{ enabled: false }, 0]]) {
    using box = await gated({}, {}, switchedOn(settings));
    seed(box, [{ instruction: "Look at the fixture", failedGate: "test" }]);
    const { followUp } = await new Agent(box).turn(BROKEN);
    assertEquals(followUp.split("- Look at the fixture (about test)").length - 1, shown);
    assertEquals(stored(box).length, settings.enabled === false ? 1 : 2);
  }
});

Deno.test("only automatic lessons fade", async () => {
  for (const [decayLambda, first] of [[0.02, "written"], [0, "src/app.js"]]) {
    using box = await gated({}, {}, switchedOn({ decayLambda }));
    seed(box, [
      { instruction: "./src/app.js", failedGate: "test", source: "project", confidence: 1, lastSeenAt: daysAgo(5) },
      { instruction: "written", failedGate: "test", lastSeenAt: daysAgo(900) },
    ]);
    const { followUp } = await new Agent(box).turn(BROKEN);
    assertStringIncludes(followUp.match(/^Lessons:\n.*/m)[0], first);
  }
});
