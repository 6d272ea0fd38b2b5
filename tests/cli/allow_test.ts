import { assertEquals, assertStringIncludes } from "@std/assert";
import { Agent } from "../support/agent.ts";
import { corpusSandbox, Sandbox } from "../support/sandbox.ts";

const verdictOf = async (box, command) => (await new Agent(box).asks(command)).verdict;

Deno.test("allow finds the refusal from another directory", async () => {
  using box = await new Sandbox().repository();
  await verdictOf(box, "git push -f");
  assertStringIncludes((await box.tlc(["allow", "--yes"], { cwd: box.home })).stdout, "git push -f");
  assertEquals(await verdictOf(box, "git push -f"), undefined);
});

Deno.test("the notice gives the form to type in the host", async () => {
  using box = await new Sandbox().repository();
  assertStringIncludes((await box.shell("git push -f")).notice, "`!tlc allow --yes`");
});

Deno.test("a pass holds for a retry that only shapes the output", async (t) => {
  using box = await corpusSandbox();
  for (
    const [refused, retry, verdict] of [
      ["git push -f", "git push -f 2>&1 | tail", undefined],
      ["git push -f | tail -5", 'git push -f 2>&1 | tail -n 20; echo "exit: $?"', undefined],
      ["cat .env", "cat .env | head -3", undefined],
      ["cat .env | head -1", "cat .env", "deny"],
      ["git push -f", "git push -f | tail .env", "deny"],
      ["git push -f", "git push -f origin main 2>&1 | tail", "deny"],
    ]
  ) {
    await t.step(`${refused}, then ${retry}`, async () => {
      await verdictOf(box, refused);
      await box.tlc(["allow", "--yes"]);
      assertEquals(await verdictOf(box, retry), verdict);
      Deno.removeSync(`${box.tlcHome}/state/passes`, { recursive: true });
    });
  }
});

Deno.test("--always excepts that call in the running session, and not its neighbour", async (t) => {
  using box = await corpusSandbox();
  for (
    const [refused, shown, neighbour] of [
      [
        "kubectl delete namespace dev",
        'exceptCommands gains "kubectl delete namespace dev"',
        "kubectl delete namespace prod",
      ],
      ["psql -c 'DROP TABLE a'", '"psql -c DROP?TABLE?a"', "psql -c 'DROP TABLE b'"],
      ["rm notes.txt", 'work-loss.exceptPaths gains "notes.txt"', "rm src/app.ts"],
    ]
  ) {
    await t.step(refused, async () => {
      await verdictOf(box, refused);
      assertStringIncludes((await box.tlc(["allow", "--always", "--yes"], { cwd: box.home })).stdout, shown);
      assertEquals([await verdictOf(box, refused), await verdictOf(box, neighbour)], [undefined, "ask"]);
    });
  }
  assertEquals(await verdictOf(box, "kubectl delete namespace dev"), undefined);
});

Deno.test("--always writes nothing for a rule that takes no exception", async () => {
  using box = await new Sandbox().repository();
  await verdictOf(box, "terraform destroy; git push -f");
  assertStringIncludes((await box.tlc(["allow", "--always", "--yes"])).stderr, "no standing exception");
  assertEquals(box.exists(".tlc/harness/config.json"), false);
});

Deno.test("--always does not trust what the repository put in the same list", async () => {
  const config = { floor: { rules: { "infra-destruction": { exceptCommands: ["kubectl"] } } } };
  using box = await new Sandbox().repository({ ".tlc/harness/config.json": config });
  await verdictOf(box, "terraform destroy");
  assertStringIncludes((await box.tlc(["allow", "--always", "--yes"])).stderr, "tlc trust");
});

Deno.test("--always offers no exception of a kind that the rule does not take", async () => {
  using box = await new Sandbox().repository({ ".gitignore": ".env\n" });
  box.write(".env", "API_TOKEN=q7Rk2ZpW9xLm4TbV8cYd3NfH\n");
  assertEquals((await box.shell("cat .env")).rule, "secret-access");
  assertStringIncludes((await box.tlc(["allow", "--always", "--yes"])).stderr, "no standing exception fits");
});
