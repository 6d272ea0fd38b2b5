import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { LIMITS } from "../../../core/undo/retention.ts";
import { Agent } from "../../support/agent.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { call, capture, point, sh, since, vaultOf } from "./support.ts";

async function undo(box, args = [], { code = 0, ...options } = {}) {
  const result = await box.tlc(["undo", ...args], options);
  assertEquals(result.code, code, result.stdout + result.stderr);
  return result.stdout + result.stderr;
}

async function skippedBy(box, code = 1) {
  const { skipped, failures } = JSON.parse(await undo(box, ["--yes", "--json"], { code }));
  assertEquals(failures, []);
  return skipped.map(({ path, reason }) => `${reason} ${path}`);
}

Deno.test("undo shows its plan, does it with --yes, and can be undone", async () => {
  using box = await new Sandbox().repository({ "a.txt": "one", "b.txt": "b" });
  const before = await point(box);
  await sh(box, "printf two > a.txt; rm b.txt; mkdir -p new/deep; echo c > new/deep/c.txt");
  const after = await point(box);

  const preview = await undo(box);
  assertStringIncludes(preview, "  revert   a.txt\n  restore  b.txt\n  delete   new/deep/c.txt\n");
  assertStringIncludes(preview, `To do it: tlc undo ${before.slice(0, 8)} --yes`);
  assertEquals(await capture(box), after);

  assertStringIncludes(await undo(box, ["--yes"]), `To undo this: tlc undo ${after.slice(0, 8)} --yes`);
  assertEquals(await capture(box), before);
  assertFalse(box.exists("new"));
  await undo(box, ["--yes"]);
  assertEquals(await capture(box), after);
});

Deno.test("work survives reset, clean, gc and the loss of the repository", async () => {
  using box = await new Sandbox().repository({ "src/a.txt": "one" });
  box.write(".git/info/exclude", "private\n");
  await sh(box, "printf two > src/a.txt; printf new > new.txt");
  const before = await point(box);
  await sh(box, "git reset -q --hard; git clean -qfdx; git gc -q --prune=now; rm -rf .git; touch private");
  await undo(box, ["--yes"], { cwd: box.path("src") });
  assertEquals([box.read("src/a.txt"), box.read("new.txt"), box.exists("private")], ["two", "new", true]);
  assertStringIncludes(await undo(box, [before]), "Nothing to undo");
});

Deno.test("HEAD, the index, the stash and tlc's own folder are left alone", async () => {
  using box = await new Sandbox().repository({ "a.txt": "one" });
  await point(box);
  box.write("a.txt", "two");
  await box.git("commit", "-qam", "two");
  box.config({ version: 1 });
  const repository = () => sh(box, "find .git -type f -exec cksum {} +");
  const before = await repository();
  assertStringIncludes(await undo(box, ["--yes"]), "HEAD has moved");
  assertEquals([await repository(), box.read("a.txt")], [before, "one"]);
  assert(box.exists(".tlc/harness/config.json"));
});

Deno.test("an id and paths choose what goes back", async () => {
  using box = await new Sandbox().repository({ "src/a": "1", "src/ab": "1", "top": "1" });
  const first = await point(box);
  await sh(box, "for f in src/a src/ab top; do printf 2 > $f; done");
  await call(box, "point", [{ reason: "work-loss", label: "git reset --hard" }]);
  await sh(box, "printf 3 > top");
  const contents = () => ["src/a", "src/ab", "top"].map((path) => box.read(path)).join("");

  assertMatch(await undo(box, ["--list"]), /before a command: git reset --hard\n.*at a prompt\n$/);
  assertEquals((await box.tlcJson(["undo", "--list"])).points[1].id, first);
  await undo(box, ["a", "--yes"], { cwd: box.path("src") });
  assertEquals(contents(), "123");
  await undo(box, [first.slice(0, 6), "../top", "--yes"], { cwd: box.path("src") });
  assertEquals(contents(), "121");
});

Deno.test("links, modes, bytes, odd names and swaps of file and folder all come back", async () => {
  using box = await new Sandbox().repository({ ".gitattributes": "* text eol=crlf\n", "f": "f", "d/x": "x" });
  await sh(box, "ln -s f link; echo 1 > run; chmod 755 run; echo 1 > key; chmod 600 key; git init -q in; touch in/y");
  await sh(box, `echo 1 > "$(printf 'latin\\351')"`);
  box.write("new\nline\x1b[2J", "a\nb\r\n");
  const before = await point(box);
  await sh(
    box,
    "rm -r f d link new* in/y latin*; mkdir -p f/e f/empty; touch f/e/g d link; chmod 644 run; echo 2 > key",
  );
  assertStringIncludes(await undo(box, ["--yes"]), "new\\nline\\u001b[2J");
  assertEquals(await since(box, before), []);
  assertEquals(Deno.statSync(box.path("key")).mode & 0o777, 0o600);
});

Deno.test("nothing is written through a symlink", async () => {
  using box = await new Sandbox().repository({ "d/x": "x", "e/x": "x", "f": "f" });
  const outside = box.write(`${box.root}/outside/x`, "theirs");
  await point(box);
  await sh(box, "rm -r d e f; o=../../outside; ln -s $o d; ln -s $o e; ln -s $o/x f; echo e > .git/info/exclude");
  assertEquals(await skippedBy(box), ["blocked e/x"]);
  assertEquals([box.read(outside), box.read("d/x"), box.read("f")], ["theirs", "x", "f"]);
});

Deno.test("content that is not saved is never deleted or overwritten", async () => {
  using box = await new Sandbox().repository({ ".gitignore": "*.log\n", "grown": "1", "swapped": "1" });
  const big = (path) => Deno.truncateSync(box.write(path, ""), LIMITS.fileBytes + 1);
  box.write("hidden", "1");
  big("gone");
  await point(box);
  await sh(box, "rm gone swapped; mkdir swapped; touch swapped/a.log; printf 2 > hidden; echo hidden >> .gitignore");
  ["grown", "new"].forEach(big);
  assertEquals(await skippedBy(box), [
    "not-stored gone",
    "not-saved grown",
    "not-saved hidden",
    "not-saved new",
    "blocked swapped",
  ]);
  assertEquals([box.read("hidden"), box.exists("new"), box.exists("swapped/a.log")], ["2", true, true]);
});

Deno.test("a file that only lost its ignore rule is not taken for new", async () => {
  using box = await new Sandbox().repository({ ".gitignore": ".env\n", "p/.gitignore": "cache/\n" });
  await sh(box, "mkdir p/cache; touch .env p/cache/x");
  await point(box);
  await sh(box, "rm .gitignore p/.gitignore");
  assertEquals(await skippedBy(box, 0), ["was-ignored .env", "was-ignored p/cache/x"]);
  assert(box.exists(".env") && box.exists(".gitignore"));
});

Deno.test("errors name the cause and the fix", async () => {
  using box = await new Sandbox().repository();
  assertMatch(await undo(box, [], { code: 1 }), /no undo points .* at each prompt/);
  assertEquals((await box.tlcJson(["undo", "--list"])).points, []);
  await point(box);
  assertStringIncludes(await undo(box, ["--yes"]), "Nothing to undo");
  assertMatch(await undo(box, ["0000ffff"], { code: 1 }), /no undo point has the id .*--list/);
  assertStringIncludes(await undo(box, ["typo.txt"], { code: 1 }), "not in the work tree or in any undo point");
  for (const path of ["..", ""]) assertStringIncludes(await undo(box, [path], { code: 2 }), "not a path in");
  await undo(box, ["--list", "--yes"], { code: 2 });
  await sh(box, "git init -q inner");
  assertStringIncludes(await undo(box, [], { code: 1, cwd: box.path("inner") }), "run this there");
  assertStringIncludes(await undo(box, ["--help"]), "Usage: tlc undo");
});

Deno.test("a point that lost an object changes nothing", async () => {
  using box = await new Sandbox().repository({ "a": "one" });
  await point(box);
  const blob = (await box.git("rev-parse", "HEAD:a")).trim();
  await sh(box, `printf two > a; touch b; rm '${vaultOf(box)}/objects/${blob.slice(0, 2)}/${blob.slice(2)}'`);
  assertStringIncludes(await undo(box, ["--yes"], { code: 1 }), "no longer stored, so nothing was changed");
  assertEquals([box.read("a"), box.exists("b")], ["two", true]);
});

Deno.test("undo says when git still has the undone change staged", async () => {
  using box = await new Sandbox().repository();
  await new Agent(box).prompt();
  await box.git("rm", "-q", "README.md");
  assertStringIncludes((await box.tlc(["undo", "--yes"])).stdout, "staged for README.md");
});
