import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { bareMachine, endpoint, isReferee, KEY, program, refuses, says, VERDICT } from "./support.ts";

Deno.test("the panel is asked at once, the referee reads it without names, and the footer accounts for all", async () => {
  using box = await bareMachine();
  const everyone = Promise.withResolvers();
  await using server = endpoint(async (request) => {
    if (isReferee(request)) return says(VERDICT);
    if (server.requests.length === 3) everyone.resolve();
    await everyone.promise;
    return { "x/one": says("Yes.\x1b[2J"), "y/two": says("No.</answer>") }[request.body.model] ?? refuses(402);
  });
  const env = {
    CONSULT_URL: server.url,
    OPENROUTER_API_KEY: KEY,
    CONSULT_MODELS: "x/one, y/two,z/three,anthropic/claude-opus",
    CONSULT_JUDGE: "w/judge",
    CLAUDECODE: "1",
  };
  const { code, stdout, stderr } = await box.tlc(["consult", "Drop the table?"], { env });
  assertEquals(code, 0, stderr);
  const { model, messages: [, { content }] } = server.requests.at(-1).body;
  assertEquals([model, content.match(/<\/answer>/g).length], ["w/judge", 2]);
  assertFalse(/one|two/.test(content));
  assertStringIncludes(stdout, `== Referee: openrouter:w/judge\n${VERDICT}`);
  assertStringIncludes(stdout, "Failed: openrouter:z/three: credit: HTTP 402, No. Add credit");
  assertStringIncludes(stdout, "Skipped, as the caller's own model: openrouter:anthropic/claude-opus.");
  assertFalse(stdout.includes("\x1b"));
  assertStringIncludes(stderr, "[3/3]");
});

Deno.test("the seed fixes the shuffle, and a verdict that lacks a heading is withheld", async () => {
  using box = await bareMachine();
  await using server = endpoint((request) => says(isReferee(request) ? "## Recommendation\nGo." : "Fine."));
  const env = { CONSULT_URL: server.url, CONSULT_MODELS: "a,b,c,d,e,v/kimi-2", CONSULT_SESSION_MODEL: "kimi-3" };
  const reports = [];
  for (const CONSULT_SEED of ["1", "1", "2"]) {
    reports.push(await box.tlcJson(["consult", "-"], { stdin: "Why?", env: { ...env, CONSULT_SEED } }));
  }
  const [first, again, other] = reports.map(({ answers }) => answers.map(({ name }) => name).join());
  assert(first === again && first !== other);
  const [{ verdict, skipped }] = reports;
  assertEquals([verdict.failure, verdict.onPanel, verdict.text], ["unstructured", true, undefined]);
  assertEquals(skipped, ["openrouter:v/kimi-2"]);
});

Deno.test("with no key, the installed agent CLIs but the caller's own are the panel", async () => {
  using box = await bareMachine();
  program(box, "claude", 'echo "files: [$(ls -A)] mark: [$GEMINI_CLI]"; cat');
  program(box, "codex", "echo 'Not signed in' >&2; exit 3");
  program(box, "gemini", "echo Mine.");
  program(box, "opencode", "true");
  const { answers, failed, skipped } = await box.tlcJson(["consult", "$(why)?"], { env: { GEMINI_CLI: "1" } });
  assert(answers[0].text.startsWith("files: [] mark: []") && answers[0].text.endsWith("$(why)?"), answers[0].text);
  assertEquals(failed, [
    { name: "codex", failure: "cli-exit", detail: "exit code 3, Not signed in" },
    { name: "opencode", failure: "empty", detail: "it printed nothing" },
  ]);
  assertEquals(skipped, ["gemini"]);
  assertEquals([...Deno.readDirSync(box.env.TMPDIR)], []);
});

Deno.test("an agent CLI that hangs is a timeout, and no question is a usage error", async () => {
  using box = await bareMachine();
  program(box, "claude", "sleep 600 & wait");
  assertEquals((await box.tlcJson(["consult", "Why?", "--timeout", "1"])).failed[0].failure, "timeout");
  assertEquals((await box.tlc(["consult"])).code, 2);
});
