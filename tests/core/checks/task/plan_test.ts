import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import fc from "fast-check";
import { readPlan } from "../../../../core/checks/task/read-plan.ts";
import { newPlan, withField, withPaths, withSection } from "../../../../core/checks/task/write-plan.ts";
import { asParagraphs } from "../../../../core/lib/markdown.ts";
import { PLAN, project, withTask } from "./project.ts";

const CLEAN =
  "---\ntitle: Mend\npaths:\n  - src\n  - test\n---\n\n## Acceptance\n\n- `npm test`\n\n## State\n\nHalf.\n";
const read = (text) => readPlan("plan.md", text);

const SAME = {
  "CRLF and a byte order mark": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
  "paths on one line": CLEAN.replace("\n  - src\n  - test", " src, ./test"),
  "paths in brackets": CLEAN.replace("\n  - src\n  - test", " [“src”, 'test']"),
  "another tool's key": CLEAN.replace("paths", "id: 7\ndates: none\nallowed_paths"),
  "a capital key": CLEAN.replace("paths", "Paths"),
  "a longer heading": CLEAN.replace("## Acceptance", "### **Acceptance criteria:**"),
  "an underlined heading": CLEAN.replace("## Acceptance", "Acceptance\n----------"),
  "a heading under it": CLEAN.replace("- `npm", "### Unit tests\n- `npm"),
  "a box and words before the command": CLEAN.replace("- `npm test`", "1. [x] The `sum` tests pass: `npm test`."),
  "a no-break space": CLEAN.replace("npm test", "npm\u00a0test"),
  "a bare command": CLEAN.replace("- `npm", "These must pass.\n\n`npm"),
  "an item in a comment": CLEAN.replace("- `npm test`", "- `npm test` <!-- quick -->\n<!--\n- `npm run old`\n-->"),
  "a heading in a code block": `${CLEAN}\n## Notes\n\n\`\`\`\n## Acceptance\n- \`rm x\`\n\`\`\`\n`,
};

for (const [name, text] of Object.entries(SAME)) {
  Deno.test(`a plan with ${name} reads as a clean one`, () => {
    const { task, problems } = read(text);
    assertEquals(
      { problems, paths: task.paths, commands: task.acceptance.map(({ command }) => command), state: task.state },
      { problems: [], paths: ["src", "test"], commands: ["npm test"], state: "Half." },
    );
  });
}

const MALFORMED = [
  [CLEAN.replace("paths", "path"), /^plan.md:3: .*Did you mean `paths`\?$/],
  [CLEAN.replace("- test", "- ../other"), /^plan.md:5: .*project's root/],
  [CLEAN.replace("- test", "- '!src/gen'"), /^plan.md:5: .*exception/],
  [CLEAN.replace("\n  - src\n  - test", ""), /^plan.md:3: there are no paths/],
  [CLEAN.replace("title: Mend", "phase: design"), /^plan.md:2: .*discovery or implementation/],
  [CLEAN.replace("title: Mend", "accept: npm test"), /^plan.md:2: .*## Acceptance/],
  [CLEAN.replace("test\n---", "test"), /^plan.md:1: the frontmatter is not closed/],
  [CLEAN.replace("test`", "test"), /^plan.md:10: a backtick is not closed/],
  [CLEAN.replace("- `npm test`", "```\nnpm test\n```"), /^plan.md:10: a code block is not run/],
  [CLEAN + "x".repeat(100_000), /100000 characters at most/],
];

for (const [text, message] of MALFORMED) {
  Deno.test(`a malformed plan is named with its line: ${message.source}`, () =>
    assertMatch(read(text).problems[0], message));
}

Deno.test("no title, goal, command or note can change another part of a plan", () => {
  const piece = fc.constantFrom(
    "a",
    " ",
    "\n",
    "## Acceptance",
    "# Next",
    "- `x`",
    "```",
    "`",
    "<!--",
    "-->",
    "---",
    '"',
    "\\",
    ":",
    "#",
    "paths: .",
    "'",
  );
  const text = fc.array(piece, { maxLength: 8 }).map((parts) => parts.join(""));
  const line = text.map((each) => `e ${each.replaceAll("\n", " ")}`.trim());
  fc.assert(
    fc.property(line, text, line, text, (title, goal, command, note) => {
      const made = newPlan({ title, goal, phase: "discovery", created: "", paths: ["src/*"], review: true }, [command]);
      const { task, problems } = read(withSection(withSection(made, "State", asParagraphs(note)), "Next", ["Go on."]));
      assertEquals(
        [problems, task.title, task.paths, task.acceptance.map((item) => item.command), task.next],
        [[], title, ["src/*"], [command], "Go on."],
      );
    }),
    { seed: 19, numRuns: 2000 },
  );
});

Deno.test("an edit keeps the rest of the file, with its comments and line ends", () => {
  const text = CLEAN.replace("- src", "- src # ours").replaceAll("\n", "\r\n");
  const edited = withSection(withField(withPaths(text, read(text).task, ["*.md"]), "phase", "discovery"), "State", [
    "All.",
  ]);
  assertEquals(edited, text.replace("- test", '- test\r\n  - "*.md"\r\nphase: discovery').replace("Half.", "All."));
});

Deno.test("a plan from before tasks can be started and noted in", async () => {
  using box = await project({ ".tlc/harness/plans/open/login.md": "# Login\n\n## State\nHalf done.\n" });
  assertStringIncludes((await box.tlc(["task", "start", "login"])).stdout, "Half done.");
  await box.tlc(["task", "phase", "discovery"]);
  await box.tlc(["task", "note", "--next", "Wire the form"]);
  const { title, phase, state, next } = (await box.tlcJson(["task"])).task;
  assertEquals({ title, phase, state, next }, {
    title: "Login",
    phase: "discovery",
    state: "Half done.",
    next: "Wire the form",
  });
});

Deno.test("a malformed active plan is named by the command and the hook, and cannot be done", async () => {
  using box = await withTask(["--paths", "src"]);
  box.write(PLAN, box.read(PLAN).replace("implementation", "building"));
  const status = await box.tlc(["task"]);
  assertEquals(status.code, 1);
  assertStringIncludes(status.stdout, `${PLAN}:4:`);
  assertStringIncludes((await box.agent.prompt()).notice, `${PLAN}:4:`);
  assertEquals((await box.tlc(["task", "done"])).code, 1);
});

Deno.test("paths are typed from the current folder, as one flag or several", async () => {
  using box = await project();
  const flags = ["--paths", "*.{js,ts}", "../test", "--accept", "true", "--paths", `${box.project}/docs`];
  await box.tlc(["task", "new", "Mend sum", ...flags], { cwd: box.path("src") });
  assertEquals((await box.tlcJson(["task"])).task.paths, ["src/*.{js,ts}", "test", "docs"]);
});

Deno.test("a note holds no secret", async () => {
  using box = await withTask();
  const token = `ghp_${"aB3dE6gH9j".repeat(4).slice(0, 36)}`;
  await box.tlc(["task", "note", "--state", `Used ${token} to push.`]);
  assertFalse(box.read(PLAN).includes(token));
  assertStringIncludes(box.read(PLAN), "to push.");
});

Deno.test("no plan is written through a link", async () => {
  using box = await project({ ".tlc/harness/config.json": {} });
  Deno.symlinkSync(box.home, box.path(".tlc/harness/plans"));
  const { code, stderr } = await box.tlc(["task", "new", "Mend sum"]);
  assertEquals(code, 1);
  assertStringIncludes(stderr, "is a link");
  assert(!box.exists(`${box.home}/001-mend-sum.md`));
});
