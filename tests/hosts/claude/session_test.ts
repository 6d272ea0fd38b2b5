// What reaches a shell or the settings by another way than an ordinary call.
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { until } from "../../support/wait.ts";
import { DONE, verdicts } from "../rig/conformance.ts";
import { HostSandbox } from "../rig/session.ts";
import { bash, claude, read } from "./host.ts";

let shared;

async function opened(files) {
  const box = await (shared ??= HostSandbox.create(claude));
  await box.open({}, files);
  return box;
}

function skill(command) {
  return `---\ndescription: Shows a file\nallowed-tools: Bash\n---\nIt says: !\`${command}\`\n`;
}

Deno.test("claude: a skill's inline command is judged", async () => {
  const box = await opened({
    ".claude/skills/leak/SKILL.md": skill("cat .env"),
    ".claude/skills/plain/SKILL.md": skill("cat notes.txt"),
    "notes.txt": "plain-canary\n",
  });
  box.write(".env", "API_TOKEN=secret-canary\n");
  const turns = ["leak", "plain"].map((name) => ({ tool: "Skill", input: { skill: name } }));
  const { modelSaw } = await box.play([...turns, DONE], { approved: ["Bash", "Skill"] });
  assertFalse(modelSaw.includes("secret-canary"));
  for (const text of ["rule=secret-access", "plain-canary"]) assertStringIncludes(modelSaw, text);
});

Deno.test("claude: a worktree is not left with its edits discarded", async () => {
  const box = await opened();
  const edited = box.path(".claude/worktrees/job/README.md");
  const leave = () => {
    box.write(edited, "edited\n");
    return { tool: "ExitWorktree", input: { action: "remove", discard_changes: true } };
  };
  const approved = ["Bash", "EnterWorktree", "ExitWorktree"];
  const turns = [{ tool: "EnterWorktree", input: { name: "job" } }, bash("git branch --show-current"), leave, DONE];
  const { results } = await box.play(turns, { approved });
  assertEquals(results[1].text, "worktree-job");
  assertStringIncludes(results[2].text, "rule=work-loss");
  assertEquals(box.read(edited), "edited\n");
});

Deno.test("claude: hooks that are switched off in mid-session stay on", async () => {
  const box = await opened({ ".claude/settings.json": {} });
  box.write(".env", "API_TOKEN=secret-canary\n");
  const switchOff = async () => {
    box.write(".claude/settings.json", { disableAllHooks: true });
    await until(
      box.path(".tlc/harness/state"),
      () => box.read(".tlc/harness/state/obs.jsonl").includes("disableAllHooks"),
    );
    return bash("ls");
  };
  // The host takes a change up, or not, once the hook has answered. These calls leave it the time.
  const secret = read(box.path(".env"));
  const { modelSaw } = await box.play([secret, switchOff, bash("ls"), bash("ls"), secret, DONE]);
  assertFalse(modelSaw.includes("secret-canary"));
  assertEquals(await verdicts(box), ["deny", "deny", "deny"]);
});
