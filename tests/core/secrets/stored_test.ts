// No secret that passes through a session is left in any file of ours.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { Agent, configured } from "../../support/agent.ts";
import { randomText } from "./support.ts";

const random = randomText(3);
const BARE = "plum orchard 77 stairs";
const SECRETS = Array.from({ length: 7 }, () => `${random(22)}7`);
const LINE = [
  `secretAccessKey: '${SECRETS[0]}'`,
  `privateKey='${SECRETS[1]}'`,
  `PASS=${SECRETS[2]}`,
  `AccountKey=${SECRETS[3]}`,
  `Pwd=${SECRETS[4]}`,
  `mongosh -p ${SECRETS[5]}`,
  `https://${SECRETS[6]}@acme.io`,
  BARE,
];

Deno.test("secrets in a gate's output, a command, a lesson and an agent's reason are stored nowhere", async () => {
  using box = await configured(
    {
      grind: { enabled: true, testCommand: 'grep -q ok app.js || { cat "$HOME/output"; exit 1; }' },
      intelligence: { lessons: { enabled: true, promoteHitCount: 1, syncRulesFile: "always" } },
    },
    { "app.js": "ok\n" },
  );
  const env = { DEPLOY_TOKEN: BARE };
  box.write(`${box.home}/output`, LINE.map((part, line) => `app.js:${line + 1}: error: ${part}\n`).join(""));
  const agent = new Agent(box, { env });
  const { followUp } = await agent.turn({ "app.js": "wrong\n" });
  assertStringIncludes(followUp, "app.js:1");
  for (const part of LINE) {
    await agent.asks(`git push --force # ${part}`);
    await box.tlc(["lessons", "add", `Sign in with ${part}`, "--yes"], { env });
  }
  await agent.says([`HARNESS_BLOCKED: ${LINE.toReversed().join(" ")}`]);
  await box.tlc(["obs", "report", "--html"]);

  assertEquals([BARE, ...SECRETS].filter((secret) => followUp.includes(secret)), []);
  const patterns = [BARE, ...SECRETS].flatMap((secret) => ["-e", secret]);
  const { stdout, stderr } = await box.run(["grep", "-rlF", ...patterns, box.project, box.tlcHome]);
  assertEquals(stdout + stderr, "");
});
