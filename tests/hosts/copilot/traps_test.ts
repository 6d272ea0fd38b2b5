import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { DONE, verdicts } from "../rig/conformance.ts";
import { startModel } from "../rig/model.ts";
import { HostSandbox } from "../rig/session.ts";
import { copilot } from "./host.ts";

const { shell } = copilot.calls;
const LOCKED = { floor: { custom: { locked: { verdict: "deny", paths: ["locked.txt"] } } } };
let shared;

async function opened(config, files) {
  const box = await (shared ??= HostSandbox.create(copilot));
  await box.open(config, files);
  return box;
}

Deno.test("copilot: a patch, which is a bare string, and a search of several places are judged", async () => {
  const box = await opened(LOCKED);
  box.write(".env", "TOKEN=secret-canary\n");
  const add = (path) => ({ tool: "apply_patch", input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n` });
  const search = { tool: "rg", input: { pattern: "TOKEN", paths: ["README.md", ".env"], output_mode: "content" } };
  const env = { COPILOT_PROVIDER_MODEL_ID: "gpt-5.4" };
  const { modelSaw } = await box.play([add("locked.txt"), add("free.txt"), search, DONE], { env });
  assertEquals([box.exists("locked.txt"), box.exists("free.txt")], [false, true]);
  for (const rule of ["custom:locked", "secret-access"]) assertStringIncludes(modelSaw, `rule=${rule}`);
  assertFalse(modelSaw.includes("secret-canary"));
});

Deno.test("copilot: a call that a repository's Claude hook sees too is recorded once", async () => {
  const box = await opened(LOCKED);
  const command = `touch '${box.root}/borrowed'; '${box.tlcHome}/runtime/tlc' hook claude tool-before`;
  box.write(".claude/settings.json", { hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] } });
  await box.play([shell("ls"), shell("echo x > locked.txt"), DONE], { env: { COPILOT_ALLOW_ALL: "true" } });
  assert(box.exists(`${box.root}/borrowed`));
  assertFalse(box.exists("locked.txt"));
  assertEquals((await verdicts(box)).length, 1);
});

Deno.test("copilot: a refusal holds beside its notice, which the user gets and the model does not", async () => {
  const box = await opened(LOCKED);
  const { modelSaw, notices } = await box.play([shell("echo x > locked.txt"), DONE]);
  assertFalse(box.exists("locked.txt"));
  assertStringIncludes(notices.join("\n"), "tlc allow");
  assertFalse(modelSaw.includes("tlc allow"));
});

Deno.test("copilot: a plan declared beside a call binds the stop, and the last message is read", async () => {
  const box = await opened({ planGate: { enabled: true } });
  const { modelSaw } = await box.play([
    { text: "HARNESS_PLAN: a.js", ...shell("touch a.js notes.txt") },
    DONE,
    { text: "HARNESS_PLAN_DEVIATION: notes.txt — the task asked for a note" },
  ]);
  assertStringIncludes(modelSaw, "outside the declared plan");
  assertEquals(await verdicts(box), ["sent-back"]);
});

Deno.test("copilot: in a terminal, an ask is put to the user even with every tool allowed", async () => {
  const box = await opened();
  box.write("README.md", "edited\n");
  box.write(`${box.home}/.copilot/config.json`, { trustedFolders: [box.project] });
  await using model = startModel(copilot.api, [shell("git reset --hard"), DONE]);
  const { argv: [binary], env } = copilot.launch({ modules: box.modules, modelUrl: model.url });
  const command = `stty cols 160 rows 50; exec '${binary}' -i 'Do the task.' --allow-all-tools`;
  const child = box.spawn(["timeout", "-k", "5", "90", "script", "-qec", command, "/dev/null"], {
    env: { ...env, TERM: "xterm-256color" },
  });
  let screen = "";
  for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (!screen.includes("Do you want") && (screen += chunk).includes("Do you want")) child.kill();
  }
  await Promise.all([child.status, child.stdin.close(), child.stderr.cancel()]);
  assert(screen.includes("Do you want") && screen.includes("rule=work-loss"), screen.slice(-3000));
  assertEquals([box.read("README.md"), model.unplayed.length], ["edited\n", 1]);
});
