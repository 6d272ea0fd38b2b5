import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { HANDLERS } from "../../core/session/event.ts";
import { Sandbox } from "../support/sandbox.ts";

const before = { handler: "tool-before" };

Deno.test("a payload with no call in it gets a valid reply, and the user is told", async () => {
  using box = new Sandbox();
  const unknown = JSON.stringify({ hook_event_name: "BrandNew", session_id: "s" });
  for (const text of ["", "null", "[1]", "not json", unknown]) {
    for (const host of ["claude", "cursor"]) {
      const { code, verdict, notice } = await box.hook(host, text, {
        ...before,
        env: { TLC_HOME: Deno.makeTempDirSync() },
      });
      assertEquals([code, verdict], [0, undefined], text);
      assertStringIncludes(notice, "could not read what");
    }
  }
  await Promise.all(HANDLERS.map(async (handler) => {
    const { code, reply } = await box.hook("cursor", "", { handler });
    assertEquals([code, reply.permission], [0, undefined]);
  }));
});

Deno.test("a truncated payload is judged on what arrived, and otherwise asked about", async () => {
  using box = new Sandbox();
  const cut = (command, end) => {
    const text = JSON.stringify(box.payload("claude", "PreToolUse-bash", { tool_input: { command } }));
    return box.hook("claude", text.slice(0, text.indexOf(end) + end.length), before);
  };
  assertEquals((await cut("git push --force origin", "--force")).rule, "history-rewrite");
  const unsure = await cut("echo one; echo two", "one;");
  assertEquals([unsure.verdict, unsure.rule], ["ask", "unjudged-call"]);
  assertEquals((await cut("ls", '"tool_inp')).rule, "unjudged-call");
});

Deno.test("unknown event names, tools and field types do not hide a call", async () => {
  using box = new Sandbox();
  const odd = {
    hook_event_name: "PreToolUseV2",
    tool_name: "Terminal",
    cwd: 7,
    session_id: { a: 1 },
    effort: "extreme",
  };
  assertEquals((await box.shell("git push -f", { fields: odd, ...before })).rule, "history-rewrite");
  assertEquals(
    (await box.shell("git push -f", { host: "cursor", fields: { hook_event_name: "beforeShell2" }, ...before })).rule,
    "history-rewrite",
  );
  assertEquals((await box.shell(["rm", "-rf", "x"])).rule, "unjudged-call");
  await box.shell("git push -f", { fields: { session_id: "../../../escape" } });
  assertEquals([...Deno.readDirSync(box.tlcHome)].map(({ name }) => name), ["state"]);
});

Deno.test("a corrupt config is named with its line, left alone, and the floor still decides", async () => {
  using box = await new Sandbox().repository();
  box.config('{\n  "shell": {\n    "catastrophicAsk": flase\n');
  const { rule, notice } = await box.shell("terraform destroy");
  assertEquals(rule, "infra-destruction");
  assertMatch(notice, /config\.json: not valid JSON at line 3/);
  assertStringIncludes(box.read(".tlc/harness/config.json"), "flase");
});

Deno.test("state that cannot be written is reported, and the floor still decides", async () => {
  using box = await new Sandbox().repository();
  box.write(".tlc/harness/state", "a file where a folder belongs");
  box.write(`${box.tlcHome}/state`, "the same");
  const { rule, notice } = await box.shell("git push -f");
  assertEquals(rule, "history-rewrite");
  assertStringIncludes(notice, "could not write its record");
  assertEquals((await box.shell("echo a > new.txt")).verdict, undefined);
});

Deno.test("damaged state is set aside, and a torn record costs only its own line", async () => {
  using box = await new Sandbox().repository();
  await box.shell("echo a > new.txt");
  await box.shell("git push -f");
  const [{ name }] = Deno.readDirSync(`${box.tlcHome}/state/projects`);
  const directory = `${box.tlcHome}/state/projects/${name}`;
  const session = [...Deno.readDirSync(`${directory}/sessions`)].find((entry) => /^[^.]+\.json$/.test(entry.name)).name;
  box.write(`${directory}/sessions/${session}`, '{"version":1,"created":"wrong"}');
  box.write(`${directory}/config.cache`, "[");
  box.write(`${directory}/obs.jsonl`, `${box.read(`${directory}/obs.jsonl`)}{"schema":"harn`);
  assertStringIncludes((await box.shell("echo a > other.txt")).notice, "set aside");
  assert([...Deno.readDirSync(`${directory}/sessions`)].some((entry) => entry.name.includes(".damaged-")));
  assertEquals((await box.tlcJson(["why"])).decisions.map(({ verdict }) => verdict), ["fault", "deny"]);
});

Deno.test("when git cannot answer, a possible loss is asked about", async () => {
  using box = await new Sandbox().repository();
  const { verdict, rule } = await box.shell("git reset --hard", { env: { PATH: "/nonexistent" } });
  assertEquals([verdict, rule], ["ask", "unjudged-call"]);
});

Deno.test("a command that does not parse is judged on what does", async () => {
  using box = await new Sandbox().repository();
  const cases = {
    "git push -f; echo 'open": "history-rewrite",
    'echo "open; rm -rf ~': "unjudged-call",
    "if true; then git push -f": "history-rewrite",
    "echo it's fine": undefined,
    "cat <<EOF\nrm -rf ~": undefined,
  };
  await Promise.all(
    Object.entries(cases).map(async ([command, rule]) => assertEquals((await box.shell(command)).rule, rule, command)),
  );
});

Deno.test("past a limit the answer is an ask, and well below one it is not", async () => {
  using box = await new Sandbox().repository();
  const nested = (depth) => `${"echo $(".repeat(depth)}ls${")".repeat(depth)}`;
  const beyond = [
    nested(150),
    nested(5000),
    `echo ${"x".repeat(1_100_000)}`,
    `echo ${"x".repeat(17_000_000)}`,
    `echo ${"{a,b}".repeat(40)}`,
    `a=xx; ${"a=$a$a; ".repeat(60)}`,
  ];
  for (const command of beyond) {
    const { verdict, rule } = await box.shell(command);
    assertEquals([verdict, rule], ["ask", "unjudged-call"], command.slice(0, 30));
  }
  for (
    const command of [
      nested(20),
      `cat > big.txt <<'EOF'\n${"a line\n".repeat(100_000)}EOF`,
      "echo a && ".repeat(3000) + "ls",
    ]
  ) {
    assertEquals((await box.shell(command)).verdict, undefined, command.slice(0, 30));
  }
  assertEquals((await box.shell(`git push -f; ${nested(150)}`)).rule, "history-rewrite");
});
