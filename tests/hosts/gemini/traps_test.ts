import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { CONTRACT, DONE, FAILS_ON_A, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { gemini } from "./host.ts";

const { shell, spawn } = gemini.calls;
let shared;

async function opened(config, files) {
  const box = await (shared ??= HostSandbox.create(gemini));
  await box.open(config, files);
  return box;
}

function records(box, wanted) {
  const rows = box.read(".tlc/harness/state/obs.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  return rows.filter(({ kind }) => kind === wanted);
}

Deno.test("gemini: the cap holds when the agent works between send-backs", async () => {
  const box = await opened({ ...CONTRACT, grind: { enabled: true, maxLoops: 2, testCommand: FAILS_ON_A } });
  const { requests } = await box.play([1, 2, 3].flatMap((round) => [shell(`echo ${round} > a.js`), DONE]));
  assertEquals(requests.length, 6);
  assertEquals((await verdicts(box)).filter((verdict) => verdict === "sent-back").length, 2);
  assertEquals(records(box, "compact"), []);
});

Deno.test("gemini: a real compaction is recorded once", async () => {
  const box = await opened(CONTRACT);
  const { requests } = await gemini.compact(box, "Look around.");
  assertFalse(JSON.stringify(requests.at(-1)).includes("Look around."));
  assertEquals(records(box, "compact").length, 1);
});

Deno.test("gemini: a plan declared beside a call binds the stop", async () => {
  const box = await opened({ planGate: { enabled: true } });
  const { modelSaw } = await box.play([
    { text: "HARNESS_PLAN: a.js", ...shell("touch a.js notes.txt") },
    DONE,
    { text: "HARNESS_PLAN_DEVIATION: notes.txt — the task asked for a note" },
  ]);
  assertStringIncludes(modelSaw, "outside the declared plan");
  assertEquals(await verdicts(box), ["sent-back"]);
});

Deno.test("gemini: a subagent's calls are judged where they run, and its tokens are counted", async () => {
  const box = await opened({}, { "src/a.txt": "a\n" });
  box.write("src/a.txt", "edited\n");
  const finish = { tool: "complete_task", input: { result: { response: "Done." } } };
  const { modelSaw } = await box.play(spawn([shell("git checkout -- a.txt", "src"), finish]));
  assertStringIncludes(modelSaw, "rule=work-loss");
  assertEquals(box.read("src/a.txt"), "edited\n");
  assertEquals(records(box, "cost.turn").reduce((sum, row) => sum + row.gen_ai.input_tokens, 0), 400);
});
