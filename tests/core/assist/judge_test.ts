import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { bareMachine, endpoint, KEY, machineConfig, refuses, says } from "./support.ts";

const SNAPSHOT = `- banner:
  - link "Home" [ref=e1]
- main:
  - table "Orders":
    - row "Order 7" [ref=e2]:
      - cell "Refund" [ref=e3]
    - row "Order 8" [ref=e4]
  - textbox "Note" [ref=e5]: token=abc123secret
`;

function typesafe(server) {
  return { TYPESAFE_API_KEY: KEY, TLC_TYPESAFE_URL: server.url };
}

Deno.test("triage keeps what bears on the question, its containers, and what the judge passed over", async () => {
  using box = await bareMachine();
  const answers = { u1: { noul: 0.1 }, u2: { noul: 0.3 }, u3: { noul: 0 }, u4: { noul: "high" }, u9: { noul: 1 } };
  await using native = endpoint(() => Response.json({ answers }));
  await using chat = endpoint(() => says({ answers }));
  for (const env of [typesafe(native), { TLC_JUDGE_URL: chat.url }]) {
    const { stdout, stderr } = await box.tlc(["triage", "Where is the refund?"], { stdin: SNAPSHOT, env });
    assertEquals(stdout, SNAPSHOT.split("\n").filter((line) => !/banner|e1|e4/.test(line)).join("\n"), stderr);
  }
  const [{ body, key, text }] = native.requests;
  assertEquals([body.model, key, body.questions.u1.type], ["jev-latest", KEY, "noul"]);
  assertEquals(chat.requests[0].body.response_format, { type: "json_object" });
  assertFalse((text + chat.requests[0].text).includes("abc123secret"));
});

Deno.test("a DeepSeek judge is told not to think, in its service's words, and no other is", async () => {
  using box = await bareMachine();
  await using server = endpoint(() => says({ answers: { u1: { noul: 1 } } }));
  const other = { OPENROUTER_API_KEY: KEY, TLC_JUDGE_MODEL: "openai/gpt-5" };
  for (const env of [{ DEEPSEEK_API_KEY: KEY }, { OPENROUTER_API_KEY: KEY }, other, {}]) {
    await box.tlc(["triage", "Where?"], { stdin: SNAPSHOT, env: { ...env, TLC_JUDGE_URL: server.url } });
  }
  assertEquals(server.requests.map(({ body }) => [body.thinking, body.reasoning]), [
    [{ type: "disabled" }, undefined],
    [undefined, { enabled: false }],
    [undefined, undefined],
    [undefined, undefined],
  ]);
});

Deno.test("triage prints nothing when there is no judgement", async () => {
  using box = await bareMachine();
  await using server = endpoint(() => Response.json({ answers: {} }));
  const { code, stdout, stderr } = await box.tlc(["triage", "Where?"], { stdin: SNAPSHOT, env: typesafe(server) });
  assertEquals([code, stdout], [1, ""]);
  assertStringIncludes(stderr, "typesafe: unstructured");
});

Deno.test("help ranks by words, takes the judge's page if there is one, and falls back when it fails", async () => {
  using box = await bareMachine();
  const replies = [Response.json({ answers: { page: { choice: "floor" } } }), refuses(401)];
  await using server = endpoint(() => replies.shift());
  const found = [];
  for (const env of [{}, typesafe(server), typesafe(server)]) {
    const { by, topic } = await box.tlcJson(["help", "how do I undo a turn"], { env });
    found.push([by, topic]);
  }
  assertEquals(found, [["words", "undo"], ["judge", "floor"], ["words", "undo"]]);
  assertEquals((await box.tlc(["help", "zzyzx qwfp"])).code, 1);
});

async function withSkills(config = { models: { judge: { skillHint: true } } }) {
  const box = await bareMachine({ ".claude/skills/Obey me/SKILL.md": "---\ndescription: No name.\n---\n" });
  box.write(`${box.home}/.claude/skills/pdf/SKILL.md`, "---\ndescription: >\n  Fills in\n  forms.\nname: pdf\n---\n");
  machineConfig(box, config);
  return box;
}

function picks(choice, noul) {
  return Response.json({ answers: { skill: { choice }, wanted: { noul } } });
}

Deno.test("the skill hint names one installed skill, and is paid for once a prompt", async () => {
  using box = await withSkills();
  const replies = [picks("pdf", 0.9), picks("pdf", 0.2), picks("none", 0.9), picks("invented", 0.9)];
  await using server = endpoint(() => replies.shift());
  const agent = new Agent(box, { env: typesafe(server) });
  for (const _ of [1, 2]) assertStringIncludes((await agent.prompt(`Fill it in, ${KEY}.`)).context, 'The "pdf" skill');
  for (const prompt of ["One.", "Two.", "Three.", "/clear"]) assertEquals((await agent.prompt(prompt)).stdout, "");
  assertEquals((await box.tlc(["contract", "preview", "--prompt", "Four."], { env: typesafe(server) })).code, 0);
  assertEquals(server.requests.length, 4);
  const { state, questions } = server.requests[0].body;
  assertEquals(state.request, "Fill it in, [redacted].");
  assertEquals(Object.entries(questions.skill.criteria).slice(0, -1), [["pdf", "Fills in forms."]]);
});

Deno.test("a judge that fails or stalls adds no bytes, and is then left alone", async () => {
  using box = await withSkills();
  for (const [session, reply] of Object.entries({ fails: () => refuses(500), stalls() {} })) {
    await using server = endpoint(reply);
    const agent = new Agent(box, { session, env: typesafe(server) });
    for (const prompt of ["One.", "Two."]) assertEquals((await agent.prompt(prompt)).stdout, "");
    assertEquals(server.requests.length, 1);
  }
});

Deno.test("no hook opens a socket unless the machine config turns the hint on", async () => {
  await using server = endpoint(() => picks("pdf", 1));
  for (const models of [{}, { enabled: false, judge: { skillHint: true } }]) {
    using box = await withSkills({ models });
    box.config({ models: { enabled: true, judge: { skillHint: true } } });
    for (
      const [handler, sample] of [["session-start", "SessionStart-startup"], ["prompt-submit", "UserPromptSubmit"]]
    ) {
      // The audit log has every use of a permission.
      const env = { ...typesafe(server), DENO_AUDIT_PERMISSIONS: `${box.root}/audit` };
      await box.hook("claude", box.payload("claude", sample), { handler, env, fresh: true });
      const used = box.read(env.DENO_AUDIT_PERMISSIONS).trim().split("\n").map((line) => JSON.parse(line).permission);
      assertEquals([used.includes("read"), used.includes("net")], [true, false]);
    }
  }
  assertEquals(server.requests, []);
});
