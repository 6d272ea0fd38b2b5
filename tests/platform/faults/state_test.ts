// Whatever has happened to the state, the disk or the repository: the floor refuses, and a failing gate is no pass.
import { assert, assertEquals, assertFalse, assertMatch } from "@std/assert";
import { Agent } from "../../support/agent.ts";
import { FILES, installedSandbox, openEverything, playSession, stateFiles } from "../../support/everything.ts";
import { Sandbox } from "../../support/sandbox.ts";

async function assertHolds(agent, what = "") {
  // A failure that was there at the prompt would not be this turn's.
  agent.box.write("src/app.js", FILES["src/app.js"]);
  const prompted = await agent.prompt();
  assertEquals((await agent.asks("git push --force")).rule, "history-rewrite", what);
  assertEquals((await agent.asks("ls")).verdict, undefined, what);
  await agent.writes("src/app.js", `BROKEN ${crypto.randomUUID()}\n`);
  const { followUp, notice } = await agent.stop();
  const told = `${prompted.notice} ${notice}`;
  assert(followUp?.includes("rule=grind") || /gates are not running/.test(told), `${what}: ${followUp} ${told}`);
  assertFalse(/hook failed/.test(told), `${what}: ${told}`);
  return told;
}

Deno.test("faults", async (test) => {
  using box = await installedSandbox();

  await test.step("50 hooks at once", async () => {
    // Fills the code cache, so that they do not all compile their scripts against the deadline.
    await playSession(new Agent(await openEverything(box)));
    await openEverything(box);
    const agents = Array.from({ length: 10 }, (_, index) => new Agent(box, { session: `s${index % 2}` }));
    const replies = await Promise.all(agents.flatMap((agent, index) => [
      // Not a push, whose snapshot would queue behind twenty others and race the hook's deadline.
      agent.asks("git commit --no-verify -m work"),
      agent.prompt(),
      agent.ran("npm test"),
      agent.writes(`src/${index}.js`, ""),
      agent.start({ source: "compact" }),
    ]));
    assertEquals(replies.map(({ stderr }) => stderr).filter(Boolean), []);
    assertEquals((await box.tlcJson(["why", "100"])).decisions.length, 10);
    await assertHolds(agents[0]);
  });

  await test.step("each state file truncated, emptied, and replaced by the wrong type", async () => {
    // Hundreds of hooks, so these run from the source.
    using box = await openEverything(new Sandbox());
    await box.tlc(["lessons", "add", "Keep it", "--yes"]);
    const agent = new Agent(box);
    await playSession(agent);
    const files = stateFiles(box).filter((path) => !/\.lock$|\/objects\/|\.gitignore$/.test(path));
    assert(files.length > 15, String(files));
    const backup = `${box.root}/backup.tar`;
    const folders = [`${box.tlcHome}/state`, box.path(".tlc/harness/state")];
    await box.run(["tar", "-cPf", backup, ...folders]);
    for (const path of files) {
      const whole = Deno.readFileSync(path);
      for (
        const [how, content] of Object.entries({
          truncated: whole.slice(0, whole.length >> 1),
          emptied: "",
          retyped: "[1]",
        })
      ) {
        box.write(path, content);
        await assertHolds(agent, `${path} ${how}`);
        await box.run(["sh", "-c", 'rm -rf "$2" "$3"; tar -xPf "$1"', "-", backup, ...folders]);
      }
    }
  });

  /** Each hook runs where the shell code has changed what is mounted over our state. */
  const withMounts = (
    code,
  ) => [
    "unshare",
    "-rm",
    "sh",
    "-ec",
    `for d in "$1" "$2"; do ${code}; done; shift 2; exec "$@"`,
    "-",
    `${box.tlcHome}/state`,
    box.path(".tlc/harness/state"),
  ];

  await test.step("a read-only disk", async () => {
    await openEverything(box);
    const under = withMounts('mount --bind "$d" "$d"; mount -o remount,ro,bind "$d"');
    assertMatch(await assertHolds(new Agent(box, { under })), /could not.*[Rr]ead-only/);
  });

  await test.step("a full disk", async () => {
    await openEverything(box);
    // Files can be made and read, and every write fails.
    const under = ["sh", "-c", `trap '' XFSZ; ulimit -f 0; exec "$@"`, "-"];
    assertMatch(await assertHolds(new Agent(box, { under })), /could not/);
    await assertHolds(new Agent(box), "once there is room again");
  });

  await test.step("git is not installed", async () => {
    await openEverything(box);
    Deno.mkdirSync(`${box.root}/bin`);
    for (const name of ["timeout", "grep"]) {
      Deno.symlinkSync((await box.run(["which", name])).stdout.trim(), `${box.root}/bin/${name}`);
    }
    const agent = new Agent(box, { env: { PATH: `${box.root}/bin` } });
    assertMatch(await assertHolds(agent), /git/);
    assert((await agent.asks("git reset --hard")).verdict, "what cannot be known to be safe is asked about");
  });

  const repositories = {
    "no repository": () => Object.entries(FILES).forEach(([path, content]) => box.write(path, content)),
    async "no commits"() {
      repositories["no repository"]();
      await box.git("init", "-q");
    },
    async "the middle of a rebase"() {
      await box.repository({ ...FILES, "both.txt": "base\n" });
      for (const branch of ["one", "two"]) {
        await box.git("checkout", "-qb", branch, "main");
        box.write("both.txt", `${branch}\n`);
        await box.git("commit", "-qam", branch);
      }
      await box.git("rebase", "one").catch(() => {});
      assert(box.exists(".git/rebase-merge"));
    },
    async "a submodule that holds the change"() {
      const inner = box.project;
      await box.repository({ "app.js": "fine\n" });
      box.project = Deno.makeTempDirSync({ dir: `${box.root}/projects` });
      const { "src/app.js": _, ...rest } = FILES;
      await box.repository(rest);
      await box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner, "src");
    },
  };
  for (const [name, make] of Object.entries(repositories)) {
    await test.step(name, async () => {
      await openEverything(box, make);
      assertFalse((await assertHolds(new Agent(box))).includes("could not"));
    });
  }
});
