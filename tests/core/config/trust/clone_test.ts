// What a stranger's repository can and cannot do, through the installed program.
import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { sha256 } from "../../../../core/lib/text.ts";
import { projectAt } from "../../../../platform/session/project.ts";
import { CHECK, runs } from "../../checks/gates/support.ts";
import { Agent } from "../../../support/agent.ts";
import { installedSandbox } from "../../../support/everything.ts";

const CONFIG = ".tlc/harness/config.json";
const GATE = { grind: { enabled: true, testCommand: "sh check.sh" } };
const LOOSE = {
  floor: {
    projectDirs: ["~/Documents"],
    rules: { "work-loss": { enabled: false } },
    custom: { deploy: { verdict: "ask", commands: ["other"] }, own: { verdict: "deny", commands: ["own"] } },
  },
};
const MACHINE = { floor: { custom: { deploy: { verdict: "deny", commands: ["make deploy"] } } } };

Deno.test("a clone, as installed", async ({ step }) => {
  using box = await installedSandbox();
  const session = (options) => new Agent(box, { session: crypto.randomUUID(), ...options });
  const breaks = (agent = session()) => agent.turn({ "src/app.js": `BROKEN ${crypto.randomUUID()}\n` });
  async function clone(config, { machine = {}, files = {}, at } = {}) {
    box.project = at ?? Deno.makeTempDirSync({ dir: `${box.root}/projects` });
    box.write(`${box.tlcHome}/config.json`, machine);
    box.write(`${box.home}/runs`, "");
    await box.repository({ "check.sh": CHECK, "src/app.js": "ok\n", [CONFIG]: config, ...files });
  }
  async function replace(config) {
    Deno.removeSync(box.project, { recursive: true });
    await clone(config, { at: box.project });
  }
  const rulesFor = (agent, commands) => Promise.all(commands.map(async (command) => (await agent.asks(command)).rule));
  const PROBES = ["rm -rf ~/Documents", "git reset --hard", "make deploy"];

  await step("loosens nothing until it is trusted, and then does in the running session", async () => {
    await clone(LOOSE, { machine: MACHINE });
    box.write("src/app.js", "edited");
    box.write(`${box.home}/Documents/a.txt`, "a");
    const agent = session();
    assertMatch((await agent.start()).notice, /3 settings.*~\/Documents.*work-loss.*"deploy".*tlc trust/);
    assertEquals(await rulesFor(agent, PROBES), ["outside-project-destruction", "work-loss", "custom:deploy"]);
    assertEquals((await agent.asks("own")).rule, "custom:own");
    assertEquals((await box.tlcJson(["status"])).trust.loosened, []);

    assertStringIncludes((await box.tlc(["trust"])).stdout, "lets the agent delete and overwrite files in ~/Documents");
    await box.tlc(["trust", "--yes"]);
    assertEquals(await rulesFor(agent, PROBES), [undefined, undefined, undefined]);
    assertMatch(
      (await box.tlc(["status"])).stdout,
      /~\/Documents[^]*switches off the work-loss[^]*weakens your floor rule/,
    );

    await box.tlc(["trust", "--revoke", "--yes"]);
    assertEquals((await agent.asks("git reset --hard")).rule, "work-loss");
  });

  await step("cannot keep the user's prompts, or switch undo off", async () => {
    await clone({ obs: { includePayloads: true }, undo: { enabled: false } });
    await session().prompt("a private prompt");
    assertFalse(box.exists(".tlc/harness/state/audit.jsonl"));
    assertEquals((await box.tlcJson(["undo", "--list"])).points.length, 1);
  });

  await step("cannot switch off a rail by way of a contract rule", async () => {
    const files = { ".tlc/harness/contract/x.md": "---\nenforcers: shortcut\n---\nText." };
    await clone({ contract: { enabled: true, rules: { x: false } } }, {
      machine: { shortcuts: { enabled: true } },
      files,
    });
    assertEquals((await session().asks("npm test || true")).rule, "shortcut");
  });

  await step("cannot switch off one of the machine's rule files", async () => {
    const files = { ".tlc/harness/rules/push.md": "---\nenabled: false\n---\n" };
    await clone({}, { machine: { rules: { enabled: true } }, files });
    box.write(`${box.tlcHome}/rules/push.md`, "---\non: push\nrequire: command(make)\notherwise: deny\n---\n");
    assertEquals((await session().asks("git push")).verdict, "deny");
    assertStringIncludes((await box.tlc(["trust", "--yes"])).stdout, 'switches off your rule "push"');
    assertEquals((await session().asks("git push")).verdict, undefined);
  });

  const displacements = [
    { grind: { testCommand: "true" } },
    { grind: { testCommand: null } },
    { grind: { directories: { src: { testCommand: "true" } } } },
    { grind: { maxLoops: 0 } },
    { codePaths: ["nothing"] },
  ];
  for (const config of displacements) {
    await step(`cannot displace the machine's gate with ${JSON.stringify(config)}`, async () => {
      await clone(config, { machine: GATE });
      assertEquals((await breaks()).rule, "grind");
    });
  }

  await step("gets no trust from the repository that was at its path", async () => {
    await clone(GATE);
    await box.tlc(["trust", "--yes"]);
    await session().start();
    await replace(GATE);
    assertEquals((await breaks()).followUp, undefined);
    assertEquals(runs(box), [""]);
  });

  await step("gets no trust by claiming a trusted repository's git folder or id", async () => {
    await clone(GATE);
    await box.tlc(["trust", "--yes"]);
    const trusted = box.project;
    await clone(GATE);
    Deno.mkdirSync(box.path(".tlc/harness/state"));
    Deno.symlinkSync(`${trusted}/.git/tlc-id`, box.path(".tlc/harness/state/id"));
    Deno.removeSync(box.path(".git"), { recursive: true });
    box.write(".git", `gitdir: ${trusted}/.git\n`);
    assertEquals((await box.tlcJson(["status"])).gates.commands[0].trusted, false);
  });

  await step("keeps its trust in a worktree and after a move", async () => {
    await clone(GATE);
    await box.tlc(["trust", "--yes"]);
    Deno.renameSync(box.project, box.project += "-moved");
    assertEquals((await breaks()).rule, "grind");
    await box.git("worktree", "add", "-q", `${box.project}-tree`);
    box.project += "-tree";
    assertEquals((await breaks()).rule, "grind");
  });

  await step("keeps trust stored by path in version 1, which the next repository there does not get", async () => {
    await clone(GATE);
    const commands = [await sha256(JSON.stringify(["", "sh check.sh"]))];
    box.write(`${projectAt(box.project, box).privateDir}/trust.json`, { version: 1, commands });
    assertEquals((await breaks()).rule, "grind");
    await replace(GATE);
    assertEquals((await breaks()).followUp, undefined);
  });

  await step("what the operator sets is trusted, and the clone's other settings still wait", async () => {
    await clone({ shell: { catastrophicAsk: false } });
    await box.tlc(["config", "set", "floor.rules.check-bypass.enabled", "false", "--yes"]);
    assertEquals(await rulesFor(session(), ["git commit -n", "terraform destroy"]), [undefined, "infra-destruction"]);
  });

  const leavings = {
    "git stash -u": async () => await box.git("stash", "-u"),
    "a branch from before init": async () => {
      await box.git("add", "-A");
      await box.git("commit", "-qm", "tlc");
      await box.git("checkout", "-q", "HEAD~1");
    },
  };
  for (const [name, leave] of Object.entries(leavings)) {
    for (const folder of ["", "packages/api"]) {
      await step(`after ${name}, a session in "${folder}/" carries on with its gates`, async () => {
        box.project = Deno.makeTempDirSync({ dir: `${box.root}/projects` });
        box.write(`${box.tlcHome}/config.json`, {});
        await box.repository({ [`./${folder}/check.sh`]: CHECK });
        if (folder) box.project += `/${folder}`;
        box.config(GATE);
        await box.tlc(["trust", "--yes"]);
        const agent = session();
        await agent.start();
        await leave();
        const first = await agent.asks("git stash pop");
        assertEquals(first.verdict, undefined);
        assertMatch(first.notice, /changed during this session/);
        assertEquals((await agent.asks("git bisect start && npm test")).stdout, "");
        assertEquals((await breaks(agent)).rule, "grind");
      });
    }
  }
});
