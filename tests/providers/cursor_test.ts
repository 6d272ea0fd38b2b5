import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { wiring } from "../../providers/cursor/wiring.ts";
import { Home } from "../cli/setup/support.ts";
import { Agent, configured } from "../support/agent.ts";
import { DROPPED, LOADED, withEntries } from "../support/cursor-files.ts";
import { Sandbox } from "../support/sandbox.ts";

const commandsFor = (host) => ({
  for: (handler) => `/x/runtime/tlc hook ${host} ${handler}`,
  isOurs: (text) => text.startsWith("/x/runtime/tlc "),
});
const WIRED = wiring.add("", commandsFor("cursor"));
const lines = (name, count) => Array.from({ length: count }, (_, index) => `${name}_${index}=${index}\n`).join("");

async function verdictOn(box, tool_name, tool_input) {
  const { verdict, rule } = await box.hook(
    "cursor",
    box.payload("cursor", "preToolUse-write", { tool_name, tool_input }),
  );
  return verdict && `${verdict} ${rule}`;
}

/** What Claude Code's entry says when Cursor calls it about a forced push. */
async function borrowedVerdict(box) {
  const payload = box.payload("cursor", "preToolUse-shell", { tool_input: { command: "git push --force" } });
  return (await box.hook("claude", payload)).verdict;
}

Deno.test("CURSOR_CONFIG_DIR shows that Cursor is there, and does not move its hooks", async () => {
  using box = new Home([]);
  Deno.mkdirSync(box.env.CURSOR_CONFIG_DIR = `${box.home}/moved`);
  assertStringIncludes((await box.install()).stdout, "wired in ~/.cursor/hooks.json: protected");
  assertEquals(box.list(`${box.home}/moved`), []);
});

Deno.test("a URL in someone's entry fails the install, which names the entry and a fix that works", async () => {
  using box = new Home(["cursor"]);
  box.write(box.cursor, { version: 1, hooks: { stop: [{ command: "curl https://example.com/key-canary" }] } });
  const { code, stdout } = await box.tryInstall();
  assertEquals(code, 1);
  for (const part of ["not protected", "hooks.stop[0]", "`\\/\\/`"]) assertStringIncludes(stdout, part);
  assertFalse(stdout.includes("key-canary"));
  box.write(box.cursor, box.read(box.cursor).replace("//", "\\/\\/"));
  assertStringIncludes((await box.install()).stdout, ": protected");
});

Deno.test("each file that Cursor drops is rejected with its cause, and no other", () => {
  for (const [cause, change] of Object.entries(DROPPED)) {
    const { certain, reason } = wiring.rejection(change(WIRED));
    assertEquals(certain, true);
    assertStringIncludes(reason, cause);
  }
  for (const [name, change] of Object.entries(LOADED)) assertEquals(wiring.rejection(change(WIRED)), undefined, name);
});

Deno.test("Claude Code's entry stays silent only when Cursor will run its own", async () => {
  using box = await new Sandbox().repository();
  const file = `${box.home}/.cursor/hooks.json`;
  const narrowed = WIRED.replace(/"beforeShellExecution": \[\s*\{/, '$&"matcher": "^ls",');
  const url = withEntries(WIRED, { afterFileEdit: [{ command: "curl https://example.com" }] });
  for (const [text, verdict] of [[WIRED], [url, "deny"], [`\uFEFF${WIRED}`, "deny"], [narrowed, "deny"]]) {
    box.write(file, text);
    assertEquals(await borrowedVerdict(box), verdict, text);
  }
});

Deno.test("entries in CURSOR_CONFIG_DIR or in the project do not silence the user's", async () => {
  using box = await new Sandbox().repository({ ".cursor/hooks.json": wiring.add("", commandsFor("cursor@project")) });
  box.write(`${box.env.CURSOR_CONFIG_DIR = `${box.home}/moved`}/hooks.json`, WIRED);
  assertEquals(await borrowedVerdict(box), "deny");
});

Deno.test("only the CLI gets an ask, as the app and the SDK may run the command without one", async () => {
  using box = await new Sandbox().repository();
  const verdict = async (cursor_version) =>
    (await new Agent(box, { host: "cursor" }).asks("terraform destroy", { cursor_version })).verdict;
  assertEquals(await Promise.all(["2026.11.03-1a2b3c4", "3.28.7", "1.0.0"].map(verdict)), ["ask", "deny", "deny"]);
});

Deno.test("a check's result comes from the event, whatever its output says", async (test) => {
  const tool_input = { command: "npm test", timeout: 30_000 };
  const cases = [
    ["`npm test` failed", "failure", { error_message: "worker ended with exit code 0\n1 test failed" }],
    ["`npm test` failed", "failure", { error_message: "1 test failed" }],
    ["could not start", "failure", { error_message: "Command failed with exit code 127" }],
    ["cut short", "failure", { error_message: "Command was aborted", is_interrupt: true }],
    ["cut short", "after", { duration: 30_004 }],
  ];
  using box = await configured({ evidence: { enabled: true } });
  for (const [index, [said, event, fields]] of cases.entries()) {
    await test.step(JSON.stringify(fields), async () => {
      const agent = new Agent(box, { host: "cursor", session: `s${index}` });
      await agent.prompt();
      await agent.writes("a.js", `run(${index});\n`);
      await agent.send(event, { tool_input, ...fields });
      assertStringIncludes((await agent.stop()).reply.followup_message, said);
    });
  }
});

Deno.test("a whole-file write is an edit when it keeps most of the file", async (test) => {
  using box = await new Sandbox().repository({ ".env.example": "PORT=3000\n", ".gitignore": ".env\n" });
  const [short, long] = [lines("A", 6), lines("B", 20_000)];
  const secret = `${lines("PORT", 8)}API_TOKEN=h8Kq2zLw4Tb\n`;
  const bashrc = `${box.home}/.bashrc`;
  const cases = {
    "one more line": [bashrc, short, `${short}alias g=git\n`],
    "a new first line": [bashrc, short, `# mine\n${short}`],
    "both ends of a long file": [bashrc, long, `# first\n${long}# last\n`],
    "other line ends": [bashrc, short.replaceAll("\n", "\r\n"), `${short}C=1\n`],
    "a second edit of an example": [".env.example", "PORT=3000\nHOST=\n", "PORT=4000\nHOST=\n"],
    "other text": [bashrc, short, "alias g=git\n", "deny outside-project-destruction"],
    "only the start of a long file": [bashrc, long, long.slice(0, 70_000), "deny outside-project-destruction"],
    "nothing": ["notes.txt", "mine\n", "", "deny work-loss"],
    "a secret's value gone": [".env", secret, `${lines("PORT", 8)}API_TOKEN=\n`, "deny work-loss"],
    "our own config": [".tlc/harness/config.json", "{\n}\n", "{\n\n}\n", "deny policy-surface-write"],
  };
  for (const [name, [path, old, content, expected]] of Object.entries(cases)) {
    await test.step(name, async () => {
      assertEquals(await verdictOn(box, "Write", { file_path: box.write(path, old), content }), expected);
    });
  }
});

Deno.test("the rails see what a whole-file write adds at the end of a long file", async () => {
  const old = lines("b", 20_000);
  using box = await new Sandbox().repository({ "app.py": old });
  const content = `${old}token = "${"ghp" + "_b4Xn8TqL2vRk7ZpW9mYc3DfH6sJg1AeU5oKi"}"\n`;
  assertEquals(await verdictOn(box, "Write", { file_path: box.path("app.py"), content }), "deny secret-write");
});

Deno.test("an MCP resource is judged by where it comes from and where it is saved", async () => {
  using box = await new Sandbox().repository();
  const fetched = (input) => verdictOn(box, "FetchMcpResource", { server: "docs", uri: "docs://a", ...input });
  assertEquals(await fetched({ download_path: ".tlc/harness/config.json" }), "deny policy-surface-write");
  assertEquals(await fetched({ uri: `file://${box.write(".env", "TOKEN=h8Kq2zLw4Tb\n")}` }), "deny secret-access");
  assertEquals([await fetched({}), await fetched({ download_path: "docs/a.md" })], [undefined, undefined]);
});
