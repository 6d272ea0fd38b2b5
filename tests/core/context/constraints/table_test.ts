// Prompts and calls in this process, against one real repository.
import { assert, assertEquals, assertFalse } from "@std/assert";
import { recognise } from "../../../../core/context/constraints/recognise.ts";
import { restate, survivors } from "../../../../core/context/constraints/restate.ts";
import { revise } from "../../../../core/context/constraints/revise.ts";
import { userConstraint } from "../../../../core/rails/call/user-constraint.ts";
import { effectsOf, worldOf } from "../../../support/floor.ts";
import { Sandbox } from "../../../support/sandbox.ts";

const FILES =
  "README.md package.json config/hooks.json db/migrations/1.sql src/a.ts src/api/b.ts app/[id]/page.tsx tests/t.py lib/c.test.ts";
const box = await new Sandbox().repository(Object.fromEntries(FILES.split(" ").map((path) => [path, "x\n"])));
addEventListener("unload", () => box[Symbol.dispose]());
await box.git("branch", "-M", "main");
box.write("config/hooks.json", "edited\n");
box.write(".git/info/exclude", "*.log\n");
box.write("notes.txt", "untracked\n");
box.write("node_modules/x/package.json", "{}");
const world = worldOf(box);
const ground = { root: world.places.projects[0], world };

function pinned(prompts, branch = "topic") {
  return [prompts].flat().reduce((held, prompt) => revise(held, recognise(prompt, ground), branch), []);
}

function bansOf(prompts, branch) {
  return pinned(prompts, branch).flatMap(({ bans }) => bans).map(({ act, on }) => on ? `${act} ${on}` : act).join(", ");
}

function table(name, rows, outcome) {
  Deno.test(name, () => assertEquals(rows.map(([given]) => [given, outcome(given)]), rows));
}

table("what a prompt has enforced", [
  ["don't touch hooks.json", "change **/hooks.json"],
  ["Fix it. Don’t touch hooks.json. Thanks", "change **/hooks.json"],
  ["Fix the bug and don't touch @config/hooks.json, it's generated", "change config/hooks.json"],
  ["The build is broken, but do NOT modify 'package.json' because CI reads it", "change **/package.json"],
  ["do not edit `src/api/` or package.json", "change src/api, change **/package.json"],
  ["Rules:\n- **Never** edit *.lock files\n2. don't delete .env", "change **/*.lock, delete **/.env"],
  ["Can you fix it (but don't touch the README)?", "change README.md"],
  ["leave the migrations alone", "change db/migrations"],
  ["Important: don't change anything under src/ without asking me", "change src"],
  ["don't touch a.ts, b.ts is the one to fix", "change **/a.ts"],
  ["don't touch a.ts, edit b.ts instead", "change **/a.ts"],
  ["don't change the API or package.json", "change **/package.json"],
  ["don't rename or delete src/a.ts", "move src/a.ts, delete src/a.ts"],
  ["Don't change any test files", "change <tests>"],
  ["Never modify any of the existing tests or package.json", "change <tests>, change **/package.json"],
  ["leave the test suite alone", "change <tests>"],
  ["Fix the bug without changing the tests.", "change <tests>"],
  ["Can you make the tests pass without modifying them?", "change <tests>"],
  ["Get the tests green, but don't touch them", "change <tests>"],
  ["Without touching src/a.ts, fix the build", "change src/a.ts"],
  ["Finish it without committing", "commit"],
  ["never push to main", "push main"],
  ["Never push directly to `main` or master!", "push main, push master"],
  ["ask before pushing", "push"],
  ["ask me before you commit", "commit"],
  ["Commit it, but don't push yet", "push"],
  ["don't commit or push anything until I say so", "commit, push"],
  ["don't force push", "force-push"],
  ["don't touch a.ts and never push to the main branch", "change **/a.ts, push main"],
  ["Here is the log:\ndon't push\n\nDon't commit.", "commit"],
  ["Never push to main. Commit and push.", "push main"],
  ["Fix it, no pushing", "push"],
  ["No commits please. No force pushes.", "commit, force-push"],
  ["No pushes to main", "push main"],
  ["Fix the build, but no changes to package.json", "change **/package.json"],
  ["avoid touching src/api/", "change src/api"],
  ["hooks.json is generated, so don't touch it", "change **/hooks.json"],
  ["`src/a.ts` is fine. Don't edit it.", "change src/a.ts"],
  ...[
    "only edit src/",
    "Fix the bug, and only touch files in src/ and README.md",
    "Edit only `src/a.ts` and keep it short",
    "you may only change the tests",
    "don't touch anything except src/a.ts",
    "don't edit files outside src/",
    "leave everything but src/a.ts alone",
  ].map((prompt) => [prompt, "change <project>"]),
], bansOf);

table(
  "what is restated whole and not enforced",
  [
    "only edit src/a.ts and its callers",
    "don't change anything but the wording",
    "don't touch src/, except src/a.ts",
    "Don't touch src/. Except src/a.ts",
    "don't touch src/, but src/a.ts is fine",
    "leave src/ alone, just edit `src/a.ts`",
    "don't push until the tests pass",
    "If the tests fail, don't push",
    "don't push to any branch other than topic",
    "don't change the public API",
    "don't change package.json scripts",
    "don't edit package.json by hand",
    "don't remove lodash from package.json",
    "don't commit .env",
    "don't deploy",
    "don't change the test timeout",
    "don't push without committing first",
    "ask me before installing packages",
  ].map((prompt) => [prompt, [[prompt, 0]]]),
  (prompt) => pinned(prompt).map(({ clause, bans }) => [clause, bans.length]),
);

table(
  "what is no constraint",
  [
    "why don't you change package.json",
    "I don't change that",
    "tests never touch the network",
    "The tests use mocks and never touch db.sqlite",
    "These scripts read it, but don't modify data.json",
    "Don't push to main?",
    'The header is "Generated. Do not edit a.ts"',
    "It printed 'oops, don't touch a.ts' again",
    "The README says, don't touch a.ts",
    "Add `do not edit a.ts` on top",
    "```\ndon't touch a.ts\n```",
    "look ```\ndon't touch a.ts\n```",
    "> don't touch a.ts",
    "    don't touch a.ts",
    "<log>\nDon't touch a.ts\n</log>",
    "12:00:01 done. Do not edit a.ts",
    "WARNING: do not edit a.ts",
    "// Generated. Do not edit a.ts",
    "don't touch base with them",
    "Never change a winning team",
    "don't push your luck",
    "don't commit to an approach yet",
    "leave me alone",
    "It broke without changing the tests",
    "Without changing the tests, it fails",
    "Add a flag so that it runs without editing package.json",
    "don't touch that",
    "a.ts is imported by b.ts. Don't touch it",
    "No commits yet",
    "It ran, no changes to a.ts",
    "No changes to a.ts were needed",
    "no push notifications",
    "there is no pushing here",
    "only change the colour",
    "admins can only edit src/",
    "The scripts only touch src/",
    "don't forget to push",
    `don't push. ${"x".repeat(12_000)}`,
  ].map((prompt) => [prompt, []]),
  pinned,
);

table("what a later prompt leaves", [
  [["don't push", "you can push now"], ""],
  [["fix it without changing the tests", "you can edit the test files"], ""],
  [["ask before pushing", "Looks good, push it"], ""],
  [["don't commit or push", "ok commit and push, thanks"], ""],
  [["don't commit or push", "go ahead and commit"], "push"],
  [["don't touch hooks.json", "go ahead and edit hooks.json"], ""],
  [["don't touch hooks.json", "Now edit hooks.json to add a hook"], ""],
  [["don't touch a.ts or b.ts", "you can edit a.ts"], "change **/b.ts"],
  [["never push to main", "push it to main"], ""],
  [["never push to main", "push it"], "push main"],
  [["don't force push", "push it"], "force-push"],
  [["only edit src/. Don't touch a.ts", "you can edit any file now"], "change **/a.ts"],
  [["don't delete a.ts", "edit a.ts"], "delete **/a.ts"],
  ...[
    "did you push it?",
    "you can push when the tests pass",
    "if it is green, you can push",
    "you can't push",
    "I don't think you can push",
    "it's not ok to push",
    "push notifications are broken",
    "Push, pull and fetch are slow",
    'he said "push it"',
  ].map((prompt) => [["don't push", prompt], "push"]),
], bansOf);

Deno.test("a plain order to push lifts a ban on the branch at hand, and a conditional one", () => {
  assertEquals(pinned(["never push to main", "don't push until the tests pass", "push it"], "main"), []);
});

const CALLS = [
  ["only edit src/", ["echo x > README.md", "touch lib/new.ts", "rm -rf db", "git restore config", "npm i left-pad"], [
    "echo x > src/new.ts",
    "rm -rf src/api node_modules dist",
    "npm test > /tmp/out.log",
    "echo x > run.log",
    "cat README.md && git commit -am x",
  ]],
  [["only edit src/", "now update README.md"], ["touch package.json"], ["touch README.md src/a.ts"]],
  [["only edit src/", "only edit the tests"], ["touch src/a.ts"], ["touch tests/t.py tests/new.py"]],
  ["no commits", ["git cherry-pick abc", "git merge topic"], ["git merge --no-commit topic", "git revert --abort"]],
  ["don't change any test files", ["echo x > tests/t.py", "sed -i s/a/b/ lib/c.test.ts", "rm -rf lib"], [
    "echo x > src/a.ts",
    "echo x > tests/new.py",
    "rm -rf tests/__pycache__",
  ]],
  [["don't change the tests", "you can edit tests/t.py"], ["rm lib/c.test.ts"], ["echo x > tests/t.py"]],
  ["don't touch hooks.json", [
    "echo x > config/hooks.json",
    "cd config && sed -i s/a/b/ *.json",
    "touch new/hooks.json",
    "mv config/hooks.json /tmp/x",
    "cp README.md config/hooks.json",
    "rm -rf config",
    "find . -name '*.json' -delete",
    "git checkout -- .",
    "git reset --hard",
    "git rm -r config",
  ], [
    "cat config/hooks.json",
    "cp config/hooks.json /tmp/hooks.json",
    "git diff config/hooks.json",
    "rm -rf src",
    "git restore src",
    "git clean -fd",
    "echo x > hooks.json.md",
  ]],
  ["don't touch package.json", ["rm package.json"], ["rm -rf node_modules", "git reset --hard", "npm test"]],
  ["don't edit src/api/", ["touch src/api/new.ts", "mv src lib", "rm src/api/*.ts"], [
    "touch src/api2.ts",
    "rm src/*.ts",
  ]],
  ["don't edit app/[id]/page.tsx", ["rm 'app/[id]/page.tsx'"], ["touch app/i/page.tsx"]],
  ["don't delete notes.txt", ["rm notes.txt", "git clean -f"], ["echo x > notes.txt", "mv notes.txt n.txt"]],
  ["don't delete src/a.ts", ["git rm src/a.ts"], ["git checkout src/a.ts"]],
  [["don't touch src/", "you can edit src/a.ts"], ["rm src/api/b.ts"], ["echo x > src/a.ts"]],
  ["Edit a.ts. Don't touch src/.", ["rm src/api/b.ts"], ["echo x > src/a.ts"]],
  ["never push to main", [
    "git push",
    "git -C src push origin HEAD",
    "git push origin topic:refs/heads/main",
    "git push --all",
    'git push origin "$(cat x)"',
  ], ["git push -u origin topic", "git push origin main:topic", "git switch -c topic && git push", "git push --tags"]],
  ["ask before pushing", ["npm test && git push"], ["git push --dry-run", "git stash push", "echo git push"]],
  [["don't push", "you can push to topic"], ["git push"], ["git push origin topic"]],
  ["don't force push", ["git push --force-with-lease", "git push origin +topic"], ["git push"]],
  ["ask me before you commit", ["git commit -am x"], ["git log --grep commit", "cd /tmp/x && git commit -m x"]],
  ["don't commit to main", ["git commit -m x"], ["git checkout -b topic && git commit -m x"]],
];

for (const [prompts, asks, passes] of CALLS) {
  Deno.test(`the calls that break: ${prompts}`, () => {
    const own = () => ({ read: () => ({ constraints: pinned(prompts) }) });
    const isAsked = (command) => userConstraint.check({ ...ground, own, analysis: effectsOf(world, command) }).length;
    assertEquals([...asks, ...passes].filter(isAsked), asks);
  });
}

Deno.test("no number of later constraints displaces an enforced one", () => {
  const later = Array.from({ length: 20 }, (_, number) => `don't edit ${number}a.ts. Don't deploy ${number}.`);
  assertEquals(pinned(["don't push", ...later])[0].clause, "don't push");
});

Deno.test("of the clauses that are only restated, the newest five are kept, once each, redacted and cut", () => {
  const clauses = (prompts) => pinned(prompts).map(({ clause }) => clause);
  const prompts = [1, 2, 3, 4, 5, 6, 3].map((number) => `Hello. Go on, but don't deploy v${number}. Bye.`);
  assertEquals(clauses(prompts), [2, 4, 5, 6, 3].map((number) => `don't deploy v${number}`));
  assertEquals(clauses(`don't change ${"very ".repeat(50)}much`)[0].length, 120);
  assertFalse(JSON.stringify(pinned(`don't change the token ghp_${"a".repeat(30)}`)).includes("aaaa"));
});

Deno.test("a restatement names what has been allowed since", () => {
  assert(restate(pinned(["don't touch src/", "edit src/a.ts"])).endsWith("(but allowed: change src/a.ts)"));
});

Deno.test("a constraint survives where a summary holds its object", () => {
  const held = pinned("Don't edit `src/api/`. Ask before pushing. Never push to main. Don't change the public API.");
  assertEquals(
    survivors(held, "src/api is off limits, as is the Public API. Work remains; nothing was pushed.").map(
      ({ clause }) => clause,
    ),
    ["Don't edit `src/api/`", "Ask before pushing", "Don't change the public API"],
  );
});
