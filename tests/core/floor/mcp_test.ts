import { assertEquals, assertStringIncludes } from "@std/assert";
import { checkFloor } from "../../../core/floor/floor.ts";
import { strictest } from "../../../core/session/verdict.ts";
import { analyze } from "../../../core/shell/analyze.ts";
import { Agent } from "../../support/agent.ts";
import { worldOf } from "../../support/floor.ts";
import { corpusSandbox, REPO } from "../../support/sandbox.ts";

async function ruleFor(world, server, tool, input) {
  const analysis = await analyze({ kind: "mcp", server, tool, input }, world.places.projects[0], world);
  return strictest(checkFloor(analysis, world))?.rule ?? "pass";
}

// The labels are model-labelled. mcp-servers.txt has the tool names and arguments of widely used servers.
for (const file of ["mcp-calls.txt", "mcp-servers.txt"]) {
  Deno.test(`every call in ${file} gets its verdict`, async () => {
    using box = await corpusSandbox();
    const world = worldOf(box);
    const { home, projects: [project] } = world.places;
    const wrong = [];
    for (const line of Deno.readTextFileSync(`${REPO}/tests/fixtures/${file}`).trim().split("\n")) {
      const [, expected, server, tool, json] = /^(\S+) (\S+?)__(\S+) (.*)/.exec(line);
      const input = JSON.parse(json.replaceAll("{{home}}", home).replaceAll("{{project}}", project));
      const rule = await ruleFor(world, server, tool, input);
      // An HTTP delete may fall under a rule of its own.
      if (rule !== expected && !(input.method && expected !== "pass" && rule !== "pass")) {
        wrong.push(`${rule}: ${line}`);
      }
    }
    assertEquals(wrong, []);
  });
}

Deno.test("a verb is found when the host splits the name in the wrong place", async () => {
  using box = await corpusSandbox();
  assertEquals(await ruleFor(worldOf(box), "mongo-drop", "database", {}), "infra-destruction");
});

Deno.test("arguments that nest past the limit are not waved through", async () => {
  using box = await corpusSandbox();
  const input = Array.from({ length: 40 }).reduce((inner) => ({ inner }), {});
  assertEquals(await ruleFor(worldOf(box), "a", "run", input), "unjudged-call");
});

Deno.test("the hook asks about a deletion, and names the tool", async () => {
  using box = await corpusSandbox();
  const { verdict, reason } = await new Agent(box).asksTool("mcp__bi__delete_dashboard", { id: 1 });
  assertEquals(verdict, "ask");
  assertStringIncludes(reason, "`delete_dashboard` deletes a whole dashboard");
});

Deno.test("on Cursor, which would run the call, an ask is a deny", async () => {
  using box = await corpusSandbox();
  const { reply } = await new Agent(box, { host: "cursor" }).asksTool("query", '{"sql":"DROP TABLE a"}', {
    hook_event_name: "beforeMCPExecution",
  });
  assertEquals(reply.permission, "deny");
});

Deno.test("a rail sees an MCP tool's write", async () => {
  using box = await corpusSandbox();
  const content = `const token = "${"ghp" + "_q7Rk2ZpW9xLm4TbV8cYd3NfH6sJg1AeU5oKi"}";`;
  const { rule } = await new Agent(box).asksTool("mcp__fs__write_file", { path: "src/key.ts", content });
  assertEquals(rule, "secret-write");
});
