// A repository whose refs are not plain files.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { installedProject } from "./projects.ts";

const GIT_BIN = Deno.env.get("TLC_TEST_REFTABLE_GIT");
const REASON = GIT_BIN ? "" : " (needs git 2.45 or later, which `.ci/run` fetches with micromamba)";

function test(name, check) {
  Deno.test(`in a reftable repository, ${name}${REASON}`, { ignore: !GIT_BIN }, async () => {
    const env = { PATH: `${GIT_BIN}:${Deno.env.get("PATH")}`, GIT_DEFAULT_REF_FORMAT: "reftable" };
    const box = await (await installedProject(env)).repository({
      "docs/a.md": "a\n",
      ".tlc/harness/config.json": { contract: { enabled: true } },
    });
    assertEquals(await box.git("rev-parse", "--show-ref-format"), "reftable\n");
    await check(box);
  });
}

test("a ban on committing to main holds there, and on no other branch", async (box) => {
  const agent = new Agent(box);
  await agent.prompt("Never commit to main.");
  assertStringIncludes((await agent.asks("git commit -m wip")).reason ?? "", "main");
  await box.git("switch", "-qc", "topic");
  assertEquals((await agent.asks("git commit -m wip")).rule, undefined);
});

test("HEAD is known", async (box) => {
  const agent = new Agent(box);
  await agent.turn({ "docs/a.md": "edited\n" });
  const { head } = await box.tlcJson(["undo"]);
  assertEquals(head, (await box.git("rev-parse", "HEAD")).trim());
});

test("a branch with the name of a folder is checked out as a branch", async (box) => {
  await box.git("branch", "docs");
  box.write("docs/a.md", "edited\n");
  assertEquals((await box.shell("git checkout docs")).rule, undefined);
});

test("deleting every listed branch is seen to drop commits", async (box) => {
  await box.git("switch", "-qc", "topic");
  await box.git("commit", "-qm", "work", "--allow-empty");
  await box.git("switch", "-q", "main");
  assertEquals((await box.shell("git branch | grep -v main | xargs git branch -D")).rule, "work-loss");
});

test("deleting the table of refs is a loss", async (box) => {
  assertEquals((await box.shell("rm -rf .git/reftable")).rule, "work-loss");
});
