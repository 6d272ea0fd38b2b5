// What a hook starts or loads late, from the installed bundles.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { endpoint, KEY, machineConfig } from "../../core/assist/support.ts";
import { installedTlc, wiredCommand } from "../../support/installed.ts";
import { until } from "../../support/wait.ts";
import { claude } from "../claude/host.ts";
import { HostSandbox } from "../rig/session.ts";

Deno.test("the worker indexes a repository with the real codegraph, and leaves git as it was", async () => {
  using box = await HostSandbox.create(claude, {
    "a.ts": "export function inner() {}\nfunction outer() { inner(); }\n",
  });
  const program = `${JSON.parse(Deno.env.get("TLC_TEST_HOSTS")).codegraph}/.bin/codegraph`;
  machineConfig(box, { codeGraph: { enabled: true, program, attempts: 1 } });
  // With this, codegraph would install git hooks.
  box.env.CODEGRAPH_NO_WATCH = "1";
  const standing = async (...args) =>
    JSON.parse((await installedTlc(box, ["graph", ...args, "--json"])).stdout).standing;
  const stdin = JSON.stringify(box.payload("claude", "SessionStart-startup"));
  await box.run(["sh", "-c", wiredCommand(box, "SessionStart")], { stdin });
  await until(box.root, async () => ["fresh", "failed"].includes(await standing()));
  assertEquals(await standing(), "fresh");

  box.write("b.ts", 'import { inner } from "./a.ts";\nfunction later() { inner(); }\n');
  await box.git("add", "b.ts");
  await box.git("commit", "-m", "more");
  assertEquals([await standing(), await standing("index")], ["stale", "fresh"]);
  const { stdout } = await box.run([program, "callers", "inner"], { env: { DO_NOT_TRACK: "1" } });
  for (const caller of ["outer", "later"]) assertStringIncludes(stdout, caller);
  assertEquals([await box.git("status", "--porcelain"), box.exists(".git/hooks/post-commit")], ["", false]);
});

Deno.test("the skill hint reaches Claude Code's model", async () => {
  using box = await HostSandbox.create(claude);
  await using judge = endpoint(() => Response.json({ answers: { skill: { choice: "pdf" }, wanted: { noul: 1 } } }));
  box.write(`${box.home}/.claude/skills/pdf/SKILL.md`, "---\nname: pdf\ndescription: Fills in forms.\n---\n");
  machineConfig(box, { models: { judge: { skillHint: true } } });
  Object.assign(box.env, { TYPESAFE_API_KEY: KEY, TLC_TYPESAFE_URL: judge.url });
  assertStringIncludes((await box.play([{ text: "Done." }])).modelSaw, "<skill_relevance>");
});
