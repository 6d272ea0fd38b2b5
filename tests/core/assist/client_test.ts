import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { bareMachine, endpoint, isReferee, KEY, machineConfig, refuses, says, VERDICT } from "./support.ts";

const withError = (code) => Response.json({ error: { code, message: "Upstream." } });

/** Still our own mock, by an address that does not count as loopback. */
const offLoopback = ({ url }) => url.replace("127.0.0.1", "0.0.0.0");

/** By model: the reply, the failure that it is, and how many requests it gets. */
const FAILURES = {
  401: [() => refuses(401, {}, `Bad key ${KEY}`), "key", 1],
  402: [() => refuses(402), "credit", 1],
  404: [() => refuses(404), "rejected", 1],
  408: [() => refuses(408), "timeout", 2],
  429: [() => refuses(429, { "retry-after": "0" }), "rate-limit", 2],
  "long-wait": [() => refuses(429, { "retry-after": "3600" }), "rate-limit", 1],
  "dated-wait": [() => refuses(503, { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }), "server", 1],
  502: [() => new Response("<html>Bad gateway</html>", { status: 502 }), "server", 2],
  "inside-402": [() => withError(402), "credit", 1],
  "inside-502": [() => withError(502), "server", 2],
  "inside-choice": [
    () => says("Half", { finish_reason: "error", error: { code: 502, message: "Lost." } }),
    "server",
    1,
  ],
  resources: [() => says("Half", { finish_reason: "insufficient_system_resource" }), "server", 1],
  length: [() => says("Half", { finish_reason: "length" }), "truncated", 1],
  filter: [() => says("", { finish_reason: "content_filter" }), "filtered", 1],
  blank: [() => says(" \n"), "empty", 1],
  "no-body": [() => new Response("\n\n"), "empty", 1],
  html: [() => new Response("<html>"), "malformed-reply", 1],
  shape: [() => Response.json({ hello: 1 }), "malformed-reply", 1],
  flood: [() => says("x".repeat(9 << 20)), "malformed-reply", 1],
};

Deno.test("each way that an endpoint fails has a name, and is retried only if that can help", async () => {
  using box = await bareMachine();
  await using server = endpoint(({ body }) => FAILURES[body.model][0]());
  const env = { CONSULT_URL: server.url, OPENROUTER_API_KEY: KEY, CONSULT_MODELS: Object.keys(FAILURES).join() };
  const { code, stdout, stderr } = await box.tlc(["consult", "Why?", "--json"], { env });
  const count = (model) => server.requests.filter(({ body }) => `openrouter:${body.model}` === model).length;
  assertEquals(
    JSON.parse(stdout).failed.map(({ name, failure }) => [name, failure, count(name)]),
    Object.entries(FAILURES).map(([model, [, ...expected]]) => [`openrouter:${model}`, ...expected]),
  );
  assertEquals(code, 1);
  assertStringIncludes(stdout, "a wait of 3600 seconds");
  assertFalse((stdout + stderr).includes(KEY));
});

Deno.test("a request that Retry-After put off is made again", async () => {
  using box = await bareMachine();
  const replies = [refuses(402, { "retry-after": "1" }), says("Now.")];
  await using server = endpoint(() => replies.shift());
  const report = await box.tlcJson(["consult", "Why?"], { env: { CONSULT_URL: server.url, CONSULT_MODELS: "a" } });
  assertEquals(report.answers[0].text, "Now.");
});

Deno.test("an endpoint that is silent, broken, unencrypted or misnamed is a named failure", async () => {
  using box = await bareMachine();
  await using silent = endpoint(() => {});
  const at = (url, more) => ({ url, model: "m", ...more });
  const endpoints = {
    timeout: at(silent.url),
    // It speaks no TLS.
    network: at(silent.url.replace("http:", "https:")),
    "plain-http": at(offLoopback(silent)),
    "bad-url": at("localhost/v1"),
    "no-key": at(silent.url, { keyVariable: "UNSET" }),
    key: at(silent.url, { keyVariable: "TWO_LINES" }),
  };
  machineConfig(box, { models: { endpoints } });
  const members = [...Object.keys(endpoints), "unknown-member", "codex"].join();
  const { failed } = await box.tlcJson(["consult", "Why?", "--members", members, "--timeout", "4"], {
    env: { TWO_LINES: "a\nb" },
  });
  assertEquals(failed.map(({ failure }) => failure), [...Object.keys(endpoints), "unknown-member", "missing"]);
});

Deno.test("a key follows a redirect within its origin, and goes to no other origin and no proxy", async () => {
  using box = await bareMachine();
  await using other = endpoint(() => says("Stolen."));
  await using server = endpoint(({ body, path }) => {
    const location = body.model === "away" ? other.url : "/moved";
    return path === "/moved" ? says("Here.") : new Response(null, { status: 307, headers: { location } });
  });
  const env = { CONSULT_URL: server.url, OPENROUTER_API_KEY: KEY, CONSULT_MODELS: "away,near", HTTP_PROXY: other.url };
  const { answers, failed } = await box.tlcJson(["consult", "Why?"], { env });
  assertEquals([answers[0]?.text, failed[0].failure], ["Here.", "redirect"]);
  assertEquals(other.requests, []);
  assert(server.requests.every(({ key }) => key === KEY));
});

Deno.test("a key file is enough, and text is redacted before it leaves", async () => {
  using box = await bareMachine();
  await using server = endpoint((request) => says(isReferee(request) ? VERDICT : "Fine."));
  box.write(`${box.home}/.config/deepseek/key`, `${KEY}\n`);
  const token = `ghp_${"a1".repeat(18)}`;
  const { code } = await box.tlc(["consult"], {
    stdin: `Is ${token} or ${KEY} safe?`,
    env: { CONSULT_URL: server.url },
  });
  assertEquals(code, 0);
  assertEquals(server.requests.map(({ key, body }) => [key, body.model, body.messages[1].content]), [
    [KEY, "deepseek-flash", "Is [redacted] or [redacted] safe?"],
  ]);
});

const COMMANDS = [["consult", "Why?"], ["codegen", "Do it.", "README.md"], ["triage", "Where?"]];

Deno.test("with nothing set up, each command says in one line what it needs, whatever the project's config says", async () => {
  using box = await bareMachine();
  await using server = endpoint(() => says("Hello."));
  box.config({ models: { endpoints: { own: { url: server.url, model: "m" } } }, codeGraph: { enabled: true } });
  for (const args of [...COMMANDS, ["graph"]]) {
    const { code, stdout, stderr } = await box.tlc(args, { stdin: "- button" });
    assertEquals([code, stdout], [1, ""]);
    assertMatch(stderr, /^tlc \w+: it needs [^\n]+\n$/);
  }
  assertEquals(server.requests, []);
});

Deno.test("one switch stops every call, each command has its own, and a config that cannot be read stops them too", async () => {
  using box = await bareMachine();
  await using server = endpoint(() => says("Hello."));
  const endpoints = { own: { url: server.url, model: "m" } };
  const each = { consult: { enabled: false }, codegen: { enabled: false }, judge: { triage: false, help: false } };
  for (
    const [models, said] of [[{ enabled: false }, /"models.enabled" is false/], [each, /is false/], [
      { enabled: "no" },
      /ignored/,
    ]]
  ) {
    machineConfig(box, { models: { endpoints, ...models } });
    for (const args of COMMANDS) assertMatch((await box.tlc(args, { stdin: "- button" })).stderr, said);
    assertEquals((await box.tlcJson(["help", "how do I undo a turn"])).by, "words");
  }
  assertEquals(server.requests, []);
});

Deno.test("doctor says what is set up, and calls nobody", async () => {
  using box = await bareMachine();
  await using server = endpoint(() => says("Hello."));
  const env = { CONSULT_URL: server.url, CONSULT_MODELS: "a", CODEGEN_URL: offLoopback(server) };
  machineConfig(box, { models: { judge: { skillHint: true } }, codeGraph: { enabled: true } });
  const { stdout } = await box.tlc(["doctor"], { env });
  for (const said of ["consult: openrouter:a", "plain-http", "the skill hint is on, but", "npm install -g"]) {
    assertStringIncludes(stdout, said);
  }
  assertEquals(server.requests, []);
});
