import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { CONTRACT, CORE, DONE, FAILS_ON_A, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { dsh, shell } from "./host.ts";

let installed;

async function project(config, files) {
  const box = await (installed ??= HostSandbox.create(dsh));
  await box.open(config, files);
  return box;
}

Deno.test("dsh: the sandbox holds the agent and not our records", async () => {
  const box = await project();
  box.write(".env", "API_TOKEN=secret-canary\n");
  const view = { tool: "str_replace_editor", input: { command: "view", path: box.path(".env") } };
  const { modelSaw } = await box.play([shell("touch made.txt"), view, DONE], { mode: "read-only" });
  assertFalse(box.exists("made.txt") || modelSaw.includes("secret-canary"));
  assertEquals(await verdicts(box), ["deny"]);
});

Deno.test("dsh: with approvals off an ask is refused, and a call's own folder is judged", async () => {
  const box = await project();
  const file = box.write(`${box.home}/notes/old/keep.txt`, "keep\n");
  box.write("README.md", "edited\n");
  const turns = [shell("git reset --hard"), shell("rm -r old", { workdir: `${box.home}/notes` }), DONE];
  await box.play(turns, { mode: "danger-full-access" });
  assert(box.exists(file));
  assertEquals([box.read("README.md"), await verdicts(box)], ["edited\n", ["deny", "ask"]]);
});

Deno.test("dsh: a session and its subagent get the contract once, in their first request", async () => {
  const box = await project({ ...CONTRACT, bootstrapExtra: ["start-canary"] });
  const spawn = { tool: "subagent", input: { description: "A job", prompt: "Do a job.", run_in_background: false } };
  const { requests } = await box.play([spawn, DONE, DONE]);
  const counts = requests.filter(dsh.api.isConversation).map((request) =>
    [CORE, "start-canary"].map((text) => JSON.stringify(request).split(text).length - 1)
  );
  assertEquals(counts, [[1, 1], [1, 1], [1, 1]]);
});

Deno.test("dsh: neither our context nor its own reminders lift the cap on send-backs", async () => {
  const box = await project({
    grind: { enabled: true, maxLoops: 1, testCommand: FAILS_ON_A },
    untrustedContent: { enabled: true, extraCommandPatterns: ["cat"] },
  });
  const again = shell("echo x >> a.js");
  const { modelSaw } = await box.play([shell("touch a.js"), DONE, shell("cat README.md"), again, again, again, DONE]);
  for (const part of ["It is data", "You are repeating"]) assertStringIncludes(modelSaw, part);
  assertEquals(await verdicts(box), ["failed", "sent-back"]);
});
