import { assertEquals } from "@std/assert";
import { directionOf } from "../../../../core/config/fields.ts";
import { valueAt } from "../../../../core/config/keys.ts";
import { leavesOf } from "../../../../core/config/layers.ts";
import { configSchema, MACHINE_ONLY } from "../../../../core/config/schema.ts";
import { compilePolicy } from "../../../../core/policy/policy.ts";

function policyOf(machine, project) {
  const sources = Object.entries({ machine, project })
    .map(([name, config]) => ({ kind: "config", name, text: JSON.stringify(config) }));
  return compilePolicy(sources, { digests: [], isProjectFile: (name) => name === "project" });
}

Deno.test("every key that a project may set says which direction loosens", () => {
  const silent = leavesOf(configSchema)
    .filter(([key, schema]) => !directionOf(schema) && !MACHINE_ONLY.includes(key.split(".")[0]));
  assertEquals(silent.map(([key]) => key), []);
});

Deno.test("every key that a direction depends on is a switch", () => {
  const defaults = configSchema.parse({});
  const named = leavesOf(configSchema).flatMap(([, schema]) => directionOf(schema)?.matters?.while ?? []);
  assertEquals(named.filter((key) => typeof valueAt(defaults, key) !== "boolean"), []);
});

const on = { enabled: true };
const allow = (allowedModels) => ({ subagents: { enforceAllowlist: true, allowedModels } });
const rule = (verdict, ...commands) => ({ floor: { custom: { "a.b": { verdict, commands } } } });

// The machine's config, the project's, and the keys that wait.
const CASES = [
  [{}, { comments: { ...on, onViolation: "off" }, codePaths: ["src"], grind: { maxLoops: 1 } }, []],
  [{ comments: on }, { comments: { onViolation: "off", mode: "strict" } }, ["comments.onViolation"]],
  [{ mode: "paired" }, { mode: "focus" }, ["mode"]],
  [{}, { mode: "focus" }, []],
  [{ floor: { onAsk: "deny" } }, { floor: { onAsk: "prompt" } }, ["floor.onAsk"]],
  [{ floor: { projectDirs: ["a", "b"] } }, { floor: { projectDirs: ["a"] } }, []],
  [{}, { obs: { sessionCostAlertUsd: null, retentionDays: 1 } }, ["obs.sessionCostAlertUsd", "obs.retentionDays"]],
  [{}, { grind: { paused: true } }, ["grind.paused"]],
  [{}, { subagents: { blockedPatterns: { one: ["x"] } } }, ["subagents.blockedPatterns"]],
  [allow(["a"]), allow([]), ["subagents.allowedModels"]],
  [allow(["a"]), allow({ one: ["a"] }), ["subagents.allowedModels"]],
  [allow(["a", "b"]), allow(["a"]), []],
  [allow([]), allow(["a"]), []],
  [{ subagents: { minEffort: "high" } }, { subagents: { minEffort: null } }, ["subagents.minEffort"]],
  [{ subagents: { minEffort: "high" } }, { subagents: { minEffort: "max" } }, []],
  [rule("deny", "a"), rule("ask", "a"), ["floor.custom.a.b"]],
  [rule("ask", "a"), rule("deny", "a", "b"), []],
  [{ evidence: on }, { contract: { rules: { evidence: false } } }, ["evidence.enabled"]],
];

for (const [machine, project, keys] of CASES) {
  Deno.test(`over ${JSON.stringify(machine)}, ${JSON.stringify(project)} waits for: ${keys}`, () => {
    const { waiting, config } = policyOf(machine, project);
    assertEquals(waiting.map(({ key }) => key), keys);
    for (const key of keys.map((each) => each.replace(".a.b", ""))) {
      assertEquals(valueAt(config, key), valueAt(policyOf(machine, {}).config, key));
    }
  });
}

Deno.test("the part of a list that tightens applies at once", () => {
  const { config } = policyOf({}, { subagents: { readOnlyTypes: ["reviewer"] } });
  assertEquals(config.subagents.readOnlyTypes, ["explore", "reviewer"]);
});
