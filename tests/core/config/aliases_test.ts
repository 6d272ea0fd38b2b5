import { assertEquals } from "@std/assert";
import { asWritten } from "../../../core/config/aliases.ts";
import { compilePolicy, floorOnly } from "../../../core/policy/policy.ts";

const source = (name, config) => ({ kind: "config", name, text: JSON.stringify(config) });
const OFF = { shell: { catastrophicAsk: false } };
const UNTRUSTED = { isProjectFile: (name) => name === "project", digests: [] };
const isOn = ({ config }) => config.floor.rules["infra-destruction"].enabled;

Deno.test("catastrophicAsk sets the rule's own switch", () => {
  assertEquals(isOn(compilePolicy([source("machine", OFF)])), false);
});

Deno.test("catastrophicAsk holds where only the floor applies", () => {
  assertEquals(isOn(floorOnly(compilePolicy([source("machine", OFF)]))), false);
});

Deno.test("a repository's catastrophicAsk waits for trust, under that name", () => {
  const policy = compilePolicy([source("project", OFF)], UNTRUSTED);
  assertEquals(isOn(policy), true);
  assertEquals(policy.waiting.map(({ key }) => key), ["shell.catastrophicAsk"]);
});

Deno.test("a boolean syncRulesFile is a mode to the rules, and is shown as it was written", () => {
  const policy = compilePolicy([source("machine", { intelligence: { lessons: { syncRulesFile: false } } })]);
  assertEquals(policy.config.intelligence.lessons.syncRulesFile, "never");
  assertEquals(asWritten(policy).intelligence.lessons.syncRulesFile, false);
});
