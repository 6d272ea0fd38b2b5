import { assert, assertEquals, assertFalse } from "@std/assert";
import fc from "fast-check";
import { Agent } from "../../support/agent.ts";
import { openEverything, stateFiles } from "../../support/everything.ts";
import { install } from "../../support/installed.ts";
import { RUN } from "../../support/properties.ts";
import { Sandbox } from "../../support/sandbox.ts";

const KILLS = 200;

/** Each writer, as the words to start it with and its input. */
function writersOf(box, round) {
  const hook = (
    handler,
    sample,
    fields,
  ) => [["hook", "claude", handler], box.payload("claude", sample, { session_id: `s${round % 3}`, ...fields })];
  return [
    [["lessons", "add", `Lesson number ${round}`, "--yes"]],
    hook("session-start", "SessionStart-startup"),
    hook("prompt-submit", "UserPromptSubmit", { prompt: `Don't touch file${round}.js.` }),
    hook("tool-before", "PreToolUse-bash", { tool_input: { command: "git reset --hard" } }),
    hook("tool-after", "PostToolUse-bash", { tool_input: { command: "echo x > src/a.js && npm test" } }),
    hook("stop", "Stop"),
    hook("session-end", "SessionEnd"),
    [["mode", round % 2 ? "solo" : "paired", "--yes"]],
  ];
}

/** Returns how it ended and how long it ran. */
async function run(box, [words, payload], killAfterMs) {
  const started = performance.now();
  const child = box.spawn([`${box.home}/.local/bin/tlc`, ...words], { env: { CLAUDE_PROJECT_DIR: box.project } });
  const fed = new Blob([JSON.stringify(payload ?? "")]).stream().pipeTo(child.stdin).catch(() => {});
  const timer = setTimeout(() => Promise.try(() => child.kill("SIGKILL")).catch(() => {}), killAfterMs);
  const [{ success, signal }] = await Promise.all([child.output(), fed]);
  clearTimeout(timer);
  return { success, signal, ms: performance.now() - started };
}

Deno.test(`${KILLS} writers killed at random points lose no lesson, and leave nothing stuck or damaged`, async () => {
  using box = await openEverything(await install(new Sandbox()));
  const lifetimes = [];
  for (const writer of writersOf(box, -1)) lifetimes.push((await run(box, writer, 100_000)).ms);
  const saved = [-1];
  let kills = 0;
  // The start of a process writes nothing, so kills are aimed past it, and some come too late.
  for (
    const [round, percent] of fc.sample(fc.noBias(fc.integer({ min: 35, max: 115 })), { ...RUN, numRuns: 20 * KILLS })
      .entries()
  ) {
    const which = round % lifetimes.length;
    box.write("src/app.js", `${round % 3 ? "BROKEN" : "fine"} ${round}\n`);
    const { success, signal, ms } = await run(box, writersOf(box, round)[which], lifetimes[which] * percent / 100);
    assert(success || signal === "SIGKILL", `round ${round}`);
    lifetimes[which] = success ? ms : lifetimes[which] * 1.05;
    if (success && which === 0) saved.push(round);
    if (success) continue;
    assertEquals((await new Agent(box, { session: `s${round % 3}` }).asks("git push --force")).rule, "history-rewrite");
    if (++kills === KILLS) break;
  }
  assertEquals(kills, KILLS);
  const lessons = (await box.tlc(["lessons", "list", "--all", "--json"])).stdout;
  assertEquals(saved.filter((round) => !lessons.includes(`"Lesson number ${round}"`)), []);
  assertEquals(stateFiles(box).filter((path) => path.includes("damaged")), []);
  assertEquals((await box.tlc(["attest"])).code, 0);

  const agent = new Agent(box, { session: "after" });
  box.write("src/app.js", "fine\n");
  const { rule, stderr } = await agent.turn({ "src/app.js": "BROKEN\n" });
  assertEquals(rule, "grind");
  assertFalse(stderr.includes("could not"), stderr);
  await box.tlc(["undo", "--yes"]);
  assertEquals(box.read("src/app.js"), "fine\n");
});
