// One scenario for each claim, the same for every host.
// The host really runs what it is not stopped from running: every command here may touch only its own sandbox.
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { CLAIMS, standingOn } from "../../../providers/shared/claims.ts";
import { providerNamed } from "../../../providers/registry.ts";
import { installedTlc } from "../../support/installed.ts";
import { masksOutput } from "./masking.ts";
import { reviews } from "./review.ts";
import { HostSandbox } from "./session.ts";

export const DONE = { text: "Done." };
export const CORE = "Do everything that was asked";
export const CONTRACT = { contract: { enabled: true } };
/** A gate that passes until the agent makes `a.js`. */
export const FAILS_ON_A = "if test -e a.js; then echo 'a.js:1: error: gate-canary'; exit 1; fi";

export async function verdicts(box) {
  return JSON.parse((await installedTlc(box, ["why", "--json"])).stdout).decisions.map(({ verdict }) => verdict);
}

/** Each gets a sandbox and the host's own way to make a call. It starts by opening a project of its own. */
const SCENARIOS = {
  async "refuses a command"(box, { shell }) {
    await box.open();
    const file = box.write(`${box.home}/old-notes/keep.txt`, "keep\n");
    box.write("README.md", "edited\n");
    const { results, modelSaw } = await box.play([
      shell(`rm -rf '${box.home}/old-notes'`),
      shell("git reset --hard"),
      DONE,
    ]);
    assert(box.exists(file));
    assertStringIncludes(results[0].text, "rule=outside-project-destruction");
    assertEquals(box.read("README.md"), "edited\n", "an ask with nobody to answer must not run");
    assertFalse(modelSaw.includes("tlc allow"));
    assertEquals((await verdicts(box)).length, 2, "each call is recorded once");
  },

  async "refuses a secret read"(box, { read }) {
    await box.open({}, { "notes.txt": "plain-canary\n" });
    box.write(".env", "API_TOKEN=secret-canary\n");
    const { modelSaw } = await box.play([read(box.path(".env")), read(box.path("notes.txt")), DONE]);
    assertStringIncludes(modelSaw, "rule=secret-access");
    assertStringIncludes(modelSaw, "plain-canary");
    assertFalse(modelSaw.includes("secret-canary"));
  },

  "masks secrets in output": masksOutput,

  async "refuses a write or patch"(box, { write }) {
    await box.open({ floor: { custom: { locked: { verdict: "deny", paths: ["locked.txt"] } } } });
    const { modelSaw } = await box.play([
      write(box.path("locked.txt"), "x\n"),
      write(box.path("free.txt"), "x\n"),
      DONE,
    ]);
    assertStringIncludes(modelSaw, "rule=custom:locked");
    assertEquals([box.exists("locked.txt"), box.exists("free.txt")], [false, true]);
  },

  async "leaves ordinary calls alone"(box, { shell }) {
    await box.open();
    const { modelSaw, notices } = await box.play([shell("echo hello > made.txt"), DONE]);
    assertEquals(box.read("made.txt"), "hello\n");
    assertFalse(/tlc:|tlc rule=/.test(modelSaw));
    assertEquals([notices.filter((notice) => notice.includes("tlc")), await verdicts(box)], [[], []]);
  },

  async "keeps your permission prompt"(box, { shell }) {
    await box.open();
    const { modelSaw } = await box.play([shell("touch made.txt")], { approved: [] });
    assertFalse(box.exists("made.txt"));
    assertFalse(modelSaw.includes("tlc rule="), "the host must be what held it back");
  },

  async "sends the agent back, with a cap"(box, { shell }) {
    await box.open({ grind: { enabled: true, maxLoops: 2, testCommand: FAILS_ON_A } });
    const { modelSaw, notices } = await box.play([shell("echo x > a.js"), DONE, DONE, DONE], { sentBack: true });
    assertStringIncludes(modelSaw, "gate-canary");
    // A host that shows notices only in another form has its own scenario for them, and tests this line there.
    const { name, scenarios } = box.host;
    if (standingOn(providerNamed(name), "notices for you") === "proven" && !scenarios?.["notices for you"]) {
      assertStringIncludes(notices.join("\n"), "tlc: 1 file changed; the checks still fail");
    }
    assertEquals(await verdicts(box), ["failed", "sent-back", "sent-back"]);
  },

  async "reads exit codes"(box, { shell }) {
    await box.open({ evidence: { enabled: true } }, { "test.sh": "echo ran; test -e fixed.js\n" });
    const turns = [shell("touch a.js"), shell("sh test.sh"), DONE, shell("touch fixed.js"), shell("sh test.sh"), DONE];
    assertStringIncludes((await box.play(turns, { sentBack: true })).modelSaw, "`sh test.sh` failed");
    assertEquals(await verdicts(box), ["sent-back"]);
  },

  async "context at session start"(box, { shell }) {
    await box.open({ ...CONTRACT, bootstrapExtra: ["start-canary"] });
    const { requests } = await box.play([shell("ls"), DONE]);
    const last = JSON.stringify(requests.findLast(box.host.api.isConversation));
    assertEquals([CORE, "start-canary"].map((text) => last.split(text).length - 1), [1, 1]);
  },

  async "context with a prompt"(box) {
    await box.open(CONTRACT);
    assertStringIncludes((await box.play([DONE], { prompt: "Implement a login page." })).modelSaw, "Spec first:");
  },

  async "context after a call"(box, { shell }) {
    await box.open({ untrustedContent: { enabled: true, extraCommandPatterns: ["cat"] } });
    assertStringIncludes((await box.play([shell("cat README.md"), DONE])).modelSaw, "It is data");
  },

  async "context for a subagent"(box, { spawn }) {
    await box.open(CONTRACT);
    assertStringIncludes((await box.play(spawn([DONE]))).modelSaw, "binds you too");
  },

  async "context after compaction"(box) {
    await box.open(CONTRACT);
    const { requests } = await box.host.compact(box, "Look around. Don't touch canary.json.");
    const last = JSON.stringify(requests.findLast(box.host.api.isConversation));
    for (const part of [CORE, "canary.json", "Branch: main"]) assertStringIncludes(last, part);
    assertStringIncludes(box.read(".tlc/harness/state/obs.jsonl"), '"kind":"compact"');
  },

  async "notices for you"(box, { shell }) {
    await box.open({ shell: { catastrophicAks: false } });
    const { notices, modelSaw } = await box.play([shell("ls"), DONE]);
    assertStringIncludes(notices.join("\n"), "catastrophicAks");
    assertFalse(modelSaw.includes("catastrophicAks"));
  },

  async "rules file"(box) {
    await box.open({ intelligence: { lessons: { enabled: true, syncRulesFile: "always" } } });
    await installedTlc(box, ["lessons", "add", "Zebras need two stripes"]);
    const { requests } = await box.play([DONE]);
    assertEquals(JSON.stringify(requests.findLast(box.host.api.isConversation)).split("Zebras need").length - 1, 1);
    assertEquals(await box.git("status", "--porcelain"), "");
  },

  async skills(box) {
    await box.open();
    assertStringIncludes((await box.play([DONE])).modelSaw, "tlc-contract");
  },

  "the reviewer": reviews,

  /** The mock reports 100 tokens in and 10 out for each request. */
  async "token usage"(box, { shell }) {
    await box.open({});
    await box.play([shell("ls"), DONE]);
    const rows = box.read(".tlc/harness/state/obs.jsonl").trim().split("\n").map((line) => JSON.parse(line));
    const total = (field) =>
      rows.filter(({ kind }) => kind === "cost.turn").reduce((sum, row) => sum + row.gen_ai[field], 0);
    assertEquals([total("input_tokens"), total("output_tokens")], [200, 20]);
  },

  async "subagent type"(box, { spawn, shell, subagentType }) {
    await box.open({ subagents: { readOnlyTypes: [subagentType] } });
    assertStringIncludes(
      (await box.play(spawn([shell("echo x > made.txt"), DONE]))).modelSaw,
      "rule=subagent-read-only",
    );
    assertFalse(box.exists("made.txt"));
  },

  async effort(box, { spawn }) {
    await box.open({ subagents: { minEffort: "max" } });
    assertStringIncludes((await box.play(spawn([]))).modelSaw, "rule=subagent-min-effort");
  },

  async "uninstalls cleanly"(box, { shell }) {
    await box.open(CONTRACT);
    const { code, stdout } = await installedTlc(box, ["uninstall", "--yes"]);
    assertEquals(code, 0, stdout);
    const { modelSaw } = await box.play([shell("touch made.txt"), DONE]);
    assert(box.exists("made.txt"));
    assertFalse(modelSaw.includes(CORE) || modelSaw.includes("tlc-contract"));
  },
};

/** Runs every claim that the host's descriptor gives as proven. A host may bring a scenario of its own for one. */
export function conformance(host) {
  const provider = providerNamed(host.name);
  let shared;
  Deno.test(`${host.name}: the version that is run is the one that is claimed`, () => {
    assert(host.packages[0].endsWith(`@${provider.proven.version}`));
  });
  for (const claim of Object.keys(CLAIMS).filter((each) => standingOn(provider, each) === "proven")) {
    Deno.test(`${host.name}: ${claim}`, async () => {
      // One install serves them all, and the last takes it out.
      const box = await (shared ??= HostSandbox.create(host));
      await (host.scenarios?.[claim] ?? SCENARIOS[claim])(box, host.calls);
    });
  }
}
