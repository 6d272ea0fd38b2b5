// What each released version stored and printed, held against this one.
import { assert, assertEquals, assertObjectMatch, assertStringIncludes, equal } from "@std/assert";
import { findCommit, installRelease } from "../../_tools/freeze/release.ts";
import { FROZEN, restoreSample } from "../../_tools/freeze/sample.ts";
import { DRAFT, jsonOutputs, newSandbox, playScenario, READERS } from "../../_tools/freeze/scenario.ts";
import { valueAt } from "../../core/config/keys.ts";
import { Agent } from "../support/agent.ts";
import { stateFiles } from "../support/everything.ts";
import { install, useInstalled } from "../support/installed.ts";
import { Sandbox } from "../support/sandbox.ts";

/** Each field's path with its type. A list stands for all its items, and null for any type. */
function shapeOf(value, path = "") {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => shapeOf(item, `${path}[]`))];
  if (value === null) return [`${path}:`];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  // A date or a path as a key is data.
  return [
    `${path}: object`,
    ...Object.entries(value).flatMap(([key, member]) => shapeOf(member, `${path}.${/^\d|^\//.test(key) ? "*" : key}`)),
  ];
}

/** The same items in the same order, each with every field that it had. */
function assertKept(now, was) {
  assert(was.length > 0, "the scenario stored none");
  assertEquals(now.length, was.length);
  now.forEach((item, index) => assertObjectMatch(item, was[index]));
}

/** Installs this checkout over what is in the sandbox. `was` is what the earlier version's commands printed there. */
async function upgrade(test, box, was) {
  useInstalled(await install(box));
  const now = await jsonOutputs(box, READERS);
  const kept = (command, pick) => assertKept(pick(now[command]), pick(was[command]));
  const agent = new Agent(box);

  await test.step("the new build is the one wired", () => {
    assert(now.status.runtime.build !== was.status.runtime.build);
    assertEquals(now.status.hosts[0].state, "wired");
  });

  await test.step("lessons of every tier and author, with their counts", () => {
    kept("lessons list --all", ({ lessons }) => lessons.filter(({ tier }) => tier !== "core"));
    const { lessons } = now["lessons list --all"];
    assertEquals(new Set(lessons.map(({ tier }) => tier)), new Set(["core", "project", "global"]));
    assertEquals(lessons.filter(({ tier }) => tier !== "core").length, 4);
  });

  await test.step("records, decisions and their attestation", () => {
    kept("obs events 500", ({ events }) => events);
    kept("why 100", ({ decisions }) => decisions);
    // The session that was left running is attested too, once the sample is some hours old.
    kept("attest", ({ records }) => records.filter(({ session }) => session === "ended"));
    assertEquals(now.attest.ok, true);
  });

  await test.step("switches, your rules, and trust in the gate's command", () => {
    kept("status", ({ gates, rails }) => [gates.grind, rails.mode, ...gates.commands]);
    kept("rules", ({ rules }) => rules);
    assertEquals([now.policy.diverged, now.policy.problems], [[], []]);
  });

  await test.step("every setting, once `tlc trust` has passed those that loosen and were never asked about", async () => {
    const waiting = now.status.trust.waiting.map(({ key }) => key);
    const lost = ({ config, origins }) =>
      Object.entries(was.policy.origins).filter(([key, file]) =>
        origins[key] !== file || !equal(valueAt(config, key), valueAt(was.policy.config, key))
      ).map(([key]) => key);
    assertEquals(lost(now.policy), waiting);
    await box.tlc(["trust", "--yes"]);
    assertEquals(lost((await jsonOutputs(box, ["policy"])).policy), []);
  });

  await test.step("undo points, of which the oldest restores a file that git never had", async () => {
    kept("undo --list", ({ points }) => points);
    const failing = box.read("src/app.js");
    box.write(DRAFT.path, "overwritten");
    const { code, stderr } = await box.tlc(["undo", was["undo --list"].points.at(-1).id, "--yes"]);
    assertEquals(
      [code, box.read(DRAFT.path), box.read("src/app.js")],
      [0, DRAFT.text, "export const app = 1;\n"],
      stderr,
    );
    box.write("src/app.js", failing);
  });

  await test.step("the handoff", () => kept("handoff", ({ last }) => [last]));

  await test.step("a running session's constraint and plan still hold, and its gate still runs", async () => {
    kept(
      "constraints",
      ({ constraints }) => constraints.map(({ session, clause, bans }) => ({ session, clause, bans })),
    );
    assertEquals((await agent.asks("echo x > hooks.json")).rule, "user-constraint");
    assertEquals((await agent.asks("terraform destroy -target=scratch")).verdict, undefined);
    await agent.edits({ "src/app.js": "BROKEN again\n", "lib/unplanned.js": "export {};\n" });
    const failing = await agent.stop({ stop_hook_active: true });
    assertStringIncludes(failing.followUp, "rule=grind");
    await agent.edits({ "src/app.js": "mended\n" });
    const straying = await agent.stop({ stop_hook_active: true });
    assertStringIncludes(straying.followUp, "lib/unplanned.js");
    assertEquals(failing.stderr + straying.stderr, "");
  });

  await test.step("nothing was set aside as damaged", () => {
    assertEquals(stateFiles(box).filter((path) => path.includes("damaged")), []);
  });
}

for (const { name } of Deno.readDirSync(FROZEN)) {
  const { commit, state, outputs } = JSON.parse(Deno.readTextFileSync(`${FROZEN}/${name}`));

  Deno.test(`installing over what ${name} stored keeps`, async (test) => {
    using box = new Sandbox();
    restoreSample(box, state);
    await upgrade(test, box, outputs);
  });

  // A shallow or exported checkout has only the sample above.
  Deno.test(`installing over ${commit.slice(0, 7)} itself, from git's history, keeps`, {
    ignore: !findCommit(commit),
  }, async (test) => {
    using box = await installRelease(await newSandbox(), commit);
    await playScenario(box);
    await upgrade(test, box, await jsonOutputs(box, READERS));
  });

  Deno.test(`every field that ${name} printed is still printed, with its type`, async () => {
    using box = await install(await newSandbox());
    await playScenario(box);
    const [was, is] = [shapeOf(outputs), shapeOf(await jsonOutputs(box))];
    assert(was.length > 200);
    assertEquals([...new Set(was)].filter((field) => !is.some((other) => other.startsWith(field))), []);
  });
}
