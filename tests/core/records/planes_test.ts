import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";
import { history, line } from "./history.ts";
import { append, rowsIn, STATE, times } from "./support.ts";

Deno.test("30 hooks at once are 30 refusals, in why, the report and the spool", async () => {
  using box = await configured({ obs: { globalSpool: true } });
  await Promise.all(times(30, (index) => box.shell(`git push -f origin b${index}`)));
  const { decisions } = await box.tlcJson(["why", "100"]);
  assertEquals([decisions.length, new Set(decisions.map(({ call }) => call)).size], [30, 30]);
  const { refusals, refusalsByRule } = await box.tlcJson(["obs", "report"]);
  assertEquals([refusals, refusalsByRule], [30, [{ rule: "history-rewrite", denied: 30, asked: 0, lifted: 0 }]]);
  const { events } = await box.tlcJson(["obs", "events", "--plane", "spool"]);
  assertEquals(events.map(({ repo, stream }) => [repo, stream]), times(30, () => [box.project, "obs"]));
});

Deno.test("an ordinary call writes no record, and under TLC_DEBUG one line a hook without its text", async () => {
  using box = await configured({});
  await new Agent(box).asks("echo marker");
  await new Agent(box).ran("echo marker");
  assertEquals([box.exists(STATE), box.exists(`${box.tlcHome}/state/obs-spool.jsonl`)], [false, false]);
  const agent = new Agent(box, { env: { TLC_DEBUG: "1" } });
  await agent.prompt("marker");
  await agent.ran("echo marker", { output: "marker" });
  await agent.asks("git push -f # marker");
  const { events } = await box.tlcJson(["obs", "live", "--plane", "debug"]);
  assertEquals(events.map(({ level, attrs }) => [level, attrs.event, attrs.verdict]), [
    ["debug", "prompt-submit", "none"],
    ["debug", "tool-after", "none"],
    ["debug", "tool-before", "deny"],
  ]);
  assertEquals([box.read(`${STATE}/debug.jsonl`).includes("marker"), box.exists(`${STATE}/audit.jsonl`)], [
    false,
    false,
  ]);
});

Deno.test("planted credentials are in nothing that is stored, even with payloads and the spool on", async () => {
  using box = await configured({
    obs: { includePayloads: true, globalSpool: true },
    evidence: { enabled: true },
    contract: { enabled: true },
    shell: { stallDetection: true },
  });
  const secrets = [`ghp_${"a1".repeat(18)}`, `AKIA${"B2".repeat(8)}`, ...times(7, (index) => `pl4nted${index}value`)];
  const [token, key, ...plain] = secrets;
  const agent = new Agent(box);
  await agent.start();
  await agent.prompt(`visible-prompt. Never push with ${token}. DB_PASSWORD=${plain[0]}`);
  await agent.asks(`git push -f https://me:${plain[1]}@example.com/r`);
  await agent.ran(`API_KEY=${plain[2]} npm test`, { output: `visible-output ${key}`, exitCode: 1 });
  await agent.usedTool("mcp__db__connect", {
    password: plain[3],
    headers: [{ name: "Authorization", value: plain[4] }],
    args: ["--token", plain[5]],
    [token]: 1,
  }, JSON.stringify({ client_secret: plain[6] }));
  await agent.stop({ last_assistant_message: `I used ${token}.` });
  await agent.send("end");
  await box.tlc(["obs", "report", "--html"]);
  const found = await box.run(["grep", "-rlF", ...secrets.flatMap((secret) => ["-e", secret]), box.home, ".tlc"]);
  assertEquals(found.stdout, "");
  for (const path of [`${STATE}/debug.jsonl`, `${STATE}/audit.jsonl`, `${box.tlcHome}/state/obs-spool.jsonl`]) {
    for (const text of ["visible-prompt", "visible-output"]) assertStringIncludes(box.read(path), text);
    assertEquals(Deno.statSync(box.path(path)).mode & 0o777, 0o600);
  }
  assert(!box.read(`${STATE}/obs.jsonl`).includes("visible-"));
});

Deno.test("maxAttrChars bounds text, and spares the names that commands match on", async () => {
  using box = await configured({ obs: { maxAttrChars: 16 } });
  const command = "rm -rf ~/Documents/a/long/way/down";
  await box.shell(command);
  const [{ attrs }] = rowsIn(box);
  assertEquals([attrs.command.length, attrs.rule], [16, "outside-project-destruction"]);
  await box.tlc(["allow", "--yes"]);
  assertEquals((await box.shell(command)).verdict, undefined);
});

Deno.test("why finds rare decisions as the record grows and after it is replaced", async () => {
  using box = await configured({});
  const quiet = [...history({ sessions: 40, end: Date.now(), trouble: 0 })].join("");
  const refusal = (command) => line(Date.now(), "policy.deny", { permission: "deny", command });
  const calls = async () => (await box.tlcJson(["obs", "why"])).decisions.map(({ call }) => call);
  append(box, refusal("première") + quiet);
  assertEquals(await calls(), ["première"]);
  append(box, refusal("second"));
  assertEquals(await calls(), ["second", "première"]);
  box.write(`${STATE}/obs.jsonl`, quiet + refusal("third") + quiet);
  assertEquals(await calls(), ["third"]);
});

Deno.test("live --follow prints rows as they come", async () => {
  using box = await configured({});
  append(box, line(Date.now(), "session.start"));
  const cli = new URL("../../../cli.ts", import.meta.url).pathname;
  const child = box.spawn([Deno.execPath(), "run", "-A", "--no-check", cli, "obs", "--follow"]);
  let shown = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (shown === "") await box.shell("git push -f");
    shown += text;
    if (text.includes("history-rewrite")) child.kill();
  }
  await Promise.all([child.stdin.close(), child.stderr.cancel(), child.status]);
  assertEquals(shown.match(/session\.start|policy\.deny/g), ["session.start", "policy.deny"]);
});

Deno.test("a wrong action, flag, plane or session is named", async () => {
  using box = await configured({});
  for (
    const [args, code, text] of [
      [["reprot"], 2, '"report"'],
      [["live", "--html"], 2, "--html"],
      [["events", "--plane", "x"], 2, "signal"],
      [["rollup"], 2, "give the session"],
      [["rollup", "nobody"], 1, "nobody"],
      [["report", "--html", "--out", "config.json"], 2, ".html"],
      [["prune"], 1, "--yes"],
    ]
  ) {
    const result = await box.tlc(["obs", ...args]);
    assertEquals(result.code, code, args.join(" "));
    assertStringIncludes(result.stderr, text);
  }
});
