// One word for each thing: gate, floor rule, rail, contract rule, your rules, send-back, turn, mode.
import { assert, assertEquals } from "@std/assert";
import { COMMANDS } from "../../cli.ts";
import { costOf, descriptionOf } from "../../core/config/fields.ts";
import { leavesOf } from "../../core/config/layers.ts";
import { configSchema } from "../../core/config/schema.ts";
import { Agent } from "../support/agent.ts";
import { FILES, playSession } from "../support/everything.ts";
import { Sandbox } from "../support/sandbox.ts";

const OTHER_WORDS = [
  [/\bgrind\b/i, "gate"],
  [/\b(plan|ship|idle.turn) gate\b/i, "rail"],
  [/\bfollow-?ups?\b|\bretr(y|ies)\b/i, "send-back"],
  [/\b(the|a|last|no) stop\b|\bstop rail/i, "the end of a turn"],
  [/\bown (\w+ )*rules?\b|\brules? of your own|\bcustom rule|\brule files?\b/i, "your rules"],
  [/^ *rules {2}|\bthe contract's rule|\bits enforcers\b/im, "floor rules, contract rules or your rules"],
  [/\boperator\b/i, "you"],
  [/\bposture\b/i, "mode"],
  [/\[[\w-]+\/\w+\/\w+/, "plain words"],
];

/** What is typed keeps its spelling: a command, a key, an id. */
const NAMES = /`[^`]*`|"[\w.-]+"|\btlc \w+|\b\w+([.:=-]\w+)+(?<!follow-ups?)\b|^posture {2}/gm;

function strays(text) {
  return text.split("\n").flatMap((line) => {
    const prose = line.replace(NAMES, "_");
    return OTHER_WORDS.filter(([pattern]) => pattern.test(prose)).map(([, word]) => `say "${word}" in: ${line}`);
  });
}

Deno.test("the other words are noticed, and names are let be", () => {
  const wrong = ["grind test failed", "a follow-up", "  rules  all on", "posture solo", "[test/active/core] Fix it"];
  assertEquals(wrong.map((line) => strays(line).length), wrong.map(() => 1));
  assertEquals(strays("Run `tlc grind on`, or set grind.enabled. rule=grind"), []);
});

Deno.test("every command's help keeps to the vocabulary", async () => {
  using box = new Sandbox();
  let text = (await box.tlc(["help", "--all"])).stdout.replace(/^ {2}\w+/gm, "");
  for (const name of Object.keys(COMMANDS)) text += (await box.tlc([name, "--help"])).stdout;
  assertEquals(strays(text), []);
});

Deno.test("every key's description keeps to the vocabulary", () => {
  const texts = leavesOf(configSchema).flatMap(([, schema]) => [descriptionOf(schema), costOf(schema)]);
  assertEquals(strays(texts.join("\n")), []);
});

Deno.test("what commands print keeps to the vocabulary, in a new project and after a failed turn", async () => {
  const READS =
    "status, status --all, doctor, rules, contract enforcers, policy, config, gate status, lessons, handoff, mode";
  const CHANGES = "gate run, grind off, grind on, mode focus, contract on attribution, pause, status, resume, trust";
  using fresh = await new Sandbox().repository({ "package.json": { scripts: { test: "node --test" } } });
  using used = await new Sandbox("other").repository(FILES);
  await playSession(new Agent(used.trust()));
  let text = "";
  for (const [box, lines] of [[fresh, `${READS}, install --dry-run, init, ${CHANGES}`], [used, READS]]) {
    for (const line of lines.split(", ")) {
      const words = line.split(" ");
      const { flags } = (await COMMANDS[words[0]].load()).command;
      const { stdout, stderr } = await box.tlc([...words, ...flags.yes && line !== "lessons" ? ["--yes"] : []]);
      assert(stdout !== "", `${line}: ${stderr}`);
      text += stdout + stderr;
    }
  }
  assertEquals(strays(text), []);
});
