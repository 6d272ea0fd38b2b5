import { assert, assertEquals, assertFalse, assertObjectMatch, assertStringIncludes } from "@std/assert";
import { decodeFields } from "../../../../core/records/otlp/protobuf.ts";
import { privateDir, request, session, SONNET } from "../cost/support.ts";
import { Agent, configured } from "../../../support/agent.ts";
import { install, wiredCommand } from "../../../support/installed.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { attributesOf, mockServer } from "./collector.ts";

/** A project with `count` records, numbered in `n`. */
function withRecords(count) {
  const box = new Sandbox();
  box.config({});
  const row = { schema: "harness.observability.v1", level: "signal", provider: "claude", session_id: "s" };
  const ts = new Date().toISOString();
  const lines = Array.from({ length: count }, (_, n) => JSON.stringify({ ...row, ts, kind: "compact", attrs: { n } }));
  box.write(".tlc/harness/state/obs.jsonl", `${lines.join("\n")}\n`);
  return box;
}

async function exported(box, env) {
  const { code, stdout, stderr } = await box.tlc(["obs", "export", "--json"], { env });
  return { code, stderr, ...JSON.parse(stdout || "{}") };
}

const numbers = (mock) => mock.taken().map((record) => Number(attributesOf(record)["tlc.n"]));
const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const status = (code, headers) => new Response(null, { status: code, headers });

Deno.test("records go out once, under the GenAI names, with no credential in them", async () => {
  using box = new Sandbox();
  await using mock = mockServer();
  const token = `ghp_${"a1B2".repeat(9)}`;
  const agent = session(box);
  await agent.prompt(`Use ${token}`);
  await agent.asks(`TOKEN=${token} git push --force origin main`);
  await agent.ran(`echo ${token}`, { exitCode: 1, output: token });
  agent.append(request("a", { input: 1000, output: 100, read: 5000, write: 2000 }));
  await agent.stop();
  const env = { ...mock.env, OTEL_RESOURCE_ATTRIBUTES: "team=pay%20ments", OTEL_SERVICE_NAME: "agents" };
  assertStringIncludes((await box.tlc(["obs", "export"], { env })).stdout, `records to ${mock.url}/v1/logs`);
  assertObjectMatch(await exported(box, env), { code: 0, sent: 0 });

  const [{ json, text, path }, ...others] = mock.requests;
  assertEquals([path, others], ["/v1/logs", []]);
  assertFalse(text.includes(token));
  assertObjectMatch(attributesOf(json.resourceLogs[0].resource), { "service.name": "agents", team: "pay ments" });
  const named = (name) => mock.taken().find(({ eventName }) => eventName === name);
  assertEquals(named("tlc.policy.deny").severityText, "WARN");
  assertObjectMatch(attributesOf(named("tlc.cost.turn")), {
    "gen_ai.conversation.id": "one",
    "gen_ai.response.model": SONNET,
    "gen_ai.usage.input_tokens": "8000",
    "gen_ai.usage.cache_read.input_tokens": "5000",
    "tlc.cost_usd": 0.0135,
  });
});

Deno.test("a collector on this machine is not reached through a proxy", async () => {
  using box = withRecords(2);
  await using mock = mockServer();
  await using proxy = mockServer();
  assertObjectMatch(await exported(box, { ...mock.env, HTTP_PROXY: proxy.url }), { code: 0, sent: 2 });
  assertEquals([numbers(mock), proxy.requests], [upTo(2), []]);
});

Deno.test("protobuf is the default, and the variables for logs win over the general ones", async () => {
  using box = withRecords(2);
  const partial = Uint8Array.of(10, 7, 8, 1, 18, 3, ...new TextEncoder().encode("old"));
  await using mock = mockServer(() => new Response(partial, { headers: { "content-type": "application/x-protobuf" } }));
  const result = await exported(box, {
    OTEL_EXPORTER_OTLP_ENDPOINT: `${mock.url}/general`,
    OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${mock.url}/exact`,
    OTEL_EXPORTER_OTLP_HEADERS: "x-general=1",
    OTEL_EXPORTER_OTLP_LOGS_HEADERS: "Authorization=Basic%20YQ==, x-team = a",
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    OTEL_EXPORTER_OTLP_TIMEOUT: "soon",
  });
  assertObjectMatch(result, { code: 1, sent: 1, rejected: 1, failure: null });
  assertEquals(result.warnings.map((line) => /TIMEOUT is ignored|old$/.test(line)), [true, true]);
  const [{ path, headers, bytes }] = mock.requests;
  assertEquals([path, headers["x-general"]], ["/exact", undefined]);
  assertObjectMatch(headers, { authorization: "Basic YQ==", "x-team": "a", "content-type": "application/x-protobuf" });
  const eventName = [1, 2, 2, 12].reduce((message, field) => decodeFields(message).get(field), bytes);
  assertEquals(new TextDecoder().decode(eventName), "tlc.compact");
});

Deno.test("nothing is lost while the collector is down, or sent twice by exports at once", async () => {
  using box = withRecords(1300);
  const down = mockServer();
  await down[Symbol.asyncDispose]();
  assertObjectMatch(await exported(box, { ...down.env, OTEL_EXPORTER_OTLP_TIMEOUT: "300" }), { code: 1, sent: 0 });
  assertEquals(JSON.parse(box.read(`${privateDir(box)}/export.json`)).cursor, "");

  await using mock = mockServer((_, index) => index === 1 ? status(500) : undefined);
  assertObjectMatch(await exported(box, mock.env), { code: 1, sent: 512 });
  assertEquals(mock.requests.length, 2, "a 500 is not retried");
  await Promise.all([1, 2, 3].map(() => exported(box, mock.env)));
  assertEquals(numbers(mock), upTo(1300));
});

Deno.test("a busy collector is tried again, and a long Retry-After outlasts the command", async () => {
  using box = withRecords(600);
  const answers = [status(503), status(429, { "retry-after": "1" }), undefined, status(429, { "retry-after": "600" })];
  await using mock = mockServer((_, index) => answers[index]);
  const env = { ...mock.env, OTEL_EXPORTER_OTLP_TIMEOUT: "120000" };
  assertObjectMatch(await exported(box, env), { code: 1, sent: 512 });
  assertStringIncludes((await exported(box, env)).failure, "asked for no requests until");
  assertEquals(mock.requests.length, 4);
});

Deno.test("a collector that never answers is given up on", async () => {
  using box = withRecords(1);
  const { promise, resolve } = Promise.withResolvers();
  await using mock = mockServer(() => promise);
  const { failure } = await exported(box, { ...mock.env, OTEL_EXPORTER_OTLP_TIMEOUT: "200" });
  resolve();
  assertStringIncludes(failure, "no answer in time");
});

Deno.test("what the collector rejects is not sent again, and what is too large is split", async () => {
  using box = withRecords(1500);
  await using mock = mockServer(() => Response.json({ code: 3, message: "bad data" }, { status: 400 }));
  assertObjectMatch(await exported(box, mock.env), { code: 1, sent: 0, rejected: 512 });
  mock.answer = ({ records }) =>
    records.length > 300 ? status(413) : Response.json({ partialSuccess: { rejectedLogRecords: "1" } });
  assertObjectMatch(await exported(box, mock.env), { code: 1, sent: 984, rejected: 4 });
  assertEquals(numbers(mock), upTo(1500).slice(512));
  assertObjectMatch(await exported(box, mock.env), { code: 0, sent: 0 });
});

Deno.test("a wrong key, a web page or a bare 400 keeps the records, and the key is never shown", async () => {
  using box = withRecords(3);
  const answers = [
    Response.json({ message: "unknown key open-sesame\x1b[2J" }, { status: 401 }),
    new Response("<p>Sign in</p>", { headers: { "content-type": "text/html" } }),
    status(400),
  ];
  await using mock = mockServer((_, index) => answers[index]);
  for (const headers of ["key=open-sesame%0Ax", ...answers.map(() => "key=open-sesame")]) {
    const { code, stderr } = await box.tlc(["obs", "export"], {
      env: { ...mock.env, OTEL_EXPORTER_OTLP_HEADERS: headers },
    });
    assertEquals(code, 1);
    const shown = stderr + box.read(`${privateDir(box)}/export.json`);
    assertFalse(shown.includes("open-sesame") || shown.includes("\x1b"), shown);
  }
  assertObjectMatch(await exported(box, mock.env), { code: 0, sent: 3 });
});

Deno.test("a redirect is followed on the same server only", async () => {
  using box = withRecords(1);
  await using other = mockServer();
  await using mock = mockServer(() => status(307, { location: `${other.url}/v1/logs` }));
  const env = { ...mock.env, OTEL_EXPORTER_OTLP_HEADERS: "x-key=1" };
  assertStringIncludes((await exported(box, env)).failure, `redirects to ${other.url}`);
  assertEquals(other.requests, []);
  mock.answer = ({ path }) => path === "/moved" ? undefined : status(308, { location: "/moved" });
  assertObjectMatch(await exported(box, env), { code: 0, sent: 1 });
});

Deno.test("a project's config cannot name the collector, and gRPC is refused with the fix", async () => {
  await using mock = mockServer();
  using box = await configured({ export: { endpoint: mock.url, atSessionEnd: true } });
  await new Agent(box).send("end");
  assertStringIncludes((await exported(box, {})).stderr, "no collector is named");
  assertFalse(box.exists(`${privateDir(box)}/export.json`));
  const { failure } = await exported(box, { ...mock.env, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" });
  assertStringIncludes(failure, "http/protobuf");
  assertEquals(mock.requests, []);
});

Deno.test("as installed, a session's end starts the export and does not wait for it", async () => {
  using box = await install(await new Sandbox().repository());
  const [arrived, released] = [Promise.withResolvers(), Promise.withResolvers()];
  await using mock = mockServer((sent) => (arrived.resolve(sent), released.promise));
  box.write(`${box.tlcHome}/config.json`, { export: { endpoint: mock.url, atSessionEnd: true } });
  const transcript_path = box.write(`${box.home}/transcript.jsonl`, request("a", { output: 1000 }));
  const stdin = JSON.stringify(box.payload("claude", "SessionEnd", { transcript_path }));
  await box.run(["sh", "-c", wiredCommand(box, "SessionEnd")], { stdin, env: { OTEL_EXPORTER_OTLP_TIMEOUT: "0" } });
  const giveUp = setTimeout(() => arrived.reject(new Error("no export arrived")), 60_000);
  const { text } = await arrived.promise.finally(() => (clearTimeout(giveUp), released.resolve()));
  assert(["tlc.session.end", "tlc.cost.turn", "genai-prices"].every((word) => text.includes(word)), text);
  // The export holds this until it is done with the sandbox.
  using lock = Deno.openSync(`${privateDir(box)}/export.json.sending.lock`, { write: true });
  await lock.lock(true);
});
