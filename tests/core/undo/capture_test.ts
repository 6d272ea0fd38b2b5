import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { LIMITS } from "../../../core/undo/retention.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { attempt, call, capture, DRIVER, sh, since, stored, vaultOf } from "./support.ts";

const COMMIT = "git -c user.name=T -c user.email=t@example.invalid commit -q";

Deno.test("the id follows content and mode, and not commits or times", async () => {
  using box = await new Sandbox().repository({ "a.txt": "one", "b.txt": "b" });
  const first = await capture(box);
  await sh(box, "printf two > a.txt; rm b.txt; echo c > c.txt");
  assertEquals(await since(box, first), ["modified a.txt", "deleted b.txt", "added c.txt"]);
  const second = await capture(box);
  await sh(box, `git add -A; ${COMMIT} -m next; touch -t 202001010000 a.txt`);
  assertEquals(await capture(box), second);
  await sh(box, "chmod +x a.txt");
  assertEquals(await since(box, second), ["modified a.txt"]);
  await sh(box, "git reset -q --hard HEAD~");
  assertEquals(await capture(box), first);
});

Deno.test("the user's repository is not written to, and an idle capture writes nothing", async () => {
  using box = await new Sandbox().repository();
  box.write("new.txt", "new");
  const listing = (folder) => sh(box, `ls -liR '${folder}'; find '${folder}' -type f -exec cksum {} +`);
  const before = await listing(".git");
  await capture(box, { env: { GIT_DIR: box.path(".git"), GIT_INDEX_FILE: box.path(".git/index") } });
  assertEquals(await listing(".git"), before);
  const vault = await listing(vaultOf(box));
  await capture(box);
  assertEquals(await listing(vaultOf(box)), vault);
  assertEquals(Deno.statSync(vaultOf(box)).mode & 0o777, 0o700);
});

Deno.test("every source of ignore rules counts, now and when it changes", async () => {
  using box = await new Sandbox().repository({ ".gitignore": "*.log\n!.tlc/harness/state/\n" });
  box.write(".git/info/exclude", "local\n");
  box.write(`${box.home}/.config/git/ignore`, "global\n");
  for (const name of ["a.log", "local", "global", "other", "out/x", ".tlc/harness/state/x", "p/.tlc/harness/state/x"]) {
    box.write(name, name);
  }
  assertEquals(await stored(box, await capture(box)), [".gitignore", "other", "out/x"]);
  box.write(".gitignore", "out/\n");
  assertEquals(await stored(box, await capture(box)), [".gitignore", "a.log", "other"]);
  box.write(`${box.home}/ignores`, "other\n");
  await box.git("config", "--global", "core.excludesFile", "~/ignores");
  assertEquals(await stored(box, await capture(box)), [".gitignore", "a.log", "global"]);
});

Deno.test("a tracked file is included though ignored, for as long as it is tracked", async () => {
  using box = await new Sandbox().repository({ ".gitignore": "dist/\n" });
  box.write("dist/kept.js", "1");
  const first = await capture(box);
  await box.git("add", "-f", "dist/kept.js");
  assertEquals(await since(box, first), ["added dist/kept.js"]);
  await sh(box, "rm -r dist");
  assertEquals(await capture(box), first);
  box.write("dist/kept.js", "2");
  assertEquals(await since(box, first), ["added dist/kept.js"]);
  await box.git("rm", "-qf", "--cached", "dist/kept.js");
  assertEquals(await capture(box), first);
});

Deno.test("content is stored raw, and none of the user's programs runs", async () => {
  using box = await new Sandbox().repository({ ".gitattributes": "* text eol=lf ident filter=spy\n" });
  const spy = box.write(`${box.home}/hooks/post-index-change`, `#!/bin/sh\ntouch '${box.root}/ran'\n`);
  Deno.chmodSync(spy, 0o755);
  const settings = { "filter.spy.clean": spy, "core.fsmonitor": spy, "core.hooksPath": `${box.home}/hooks` };
  for (const [key, value] of Object.entries(settings)) await box.git("config", "--global", key, value);
  box.write("dos.txt", "$Id: x $\r\n");
  assertEquals(await call(box, "read", [await capture(box), ["dos.txt"]]), { "dos.txt": "$Id: x $\r\n" });
  assert(!box.exists(`${box.root}/ran`));
});

Deno.test("read gives text, and leaves out the rest", async () => {
  using box = await new Sandbox().repository({ "é x.txt": "é\n", "d/empty": "", "bin": new Uint8Array([1, 0]) });
  box.write("long", "x".repeat(2 ** 21));
  const paths = ["bin", "absent blob 3", "d", "../x", "long", "é x.txt", "d/empty"];
  assertEquals(await call(box, "read", [await capture(box), paths]), { "é x.txt": "é\n", "d/empty": "" });
});

Deno.test("odd names come back unquoted", async () => {
  using box = await new Sandbox().repository();
  const first = await capture(box);
  const names = [" a", '"q"', "-n", ":(top)x", "__proto__", "a\nb", "a*", "a\\b", "日本語.rb", "\ufeffbom"];
  for (const name of names) box.write(name, "x");
  assertEquals(await since(box, first), names.map((name) => `added ${name}`));
});

Deno.test("files in submodules and nested repositories count, with or without commits", async () => {
  using box = await new Sandbox().repository({ ".gitignore": "*.gen\n" });
  await sh(box, `git init -q ../lib; cd ../lib; echo 1 > lib.c; echo 1 > t.gen; git add .; ${COMMIT} -m lib`);
  await box.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", box.path("../lib"), "lib");
  await sh(
    box,
    "git init -q fresh; git init -q fresh/deep; git init -q empty; echo 1 > fresh/deep/x; touch fresh/u.gen",
  );
  const first = await capture(box);
  assertEquals(await stored(box, first), [".gitignore", ".gitmodules", "fresh/deep/x", "lib/lib.c", "lib/t.gen"]);
  assertEquals(await capture(box), first);
  await sh(box, "echo 2 > lib/t.gen; echo 2 > lib/new.c; echo 2 > empty/y; rm fresh/deep/x");
  assertEquals(await since(box, first), [
    "added empty/y",
    "deleted fresh/deep/x",
    "added lib/new.c",
    "modified lib/t.gen",
  ]);
});

Deno.test("a repository with no commit, a conflicted rebase, a linked worktree and a subproject all work", async () => {
  using box = new Sandbox();
  await sh(box, "git init -q -b main; echo 1 > a");
  assertEquals(await stored(box, await capture(box)), ["a"]);
  await sh(box, `git add a; ${COMMIT} -m 1; git branch side; echo 2 > a; ${COMMIT} -am 2`);
  await sh(box, `git checkout -q side; echo 3 > a; ${COMMIT} -am 3; ! git rebase main`);
  assertStringIncludes((await call(box, "read", [await capture(box), ["a"]])).a, "<<<<<<<");

  await sh(box, "git worktree add -q ../linked main; echo private > .git/info/exclude");
  box.write("../linked/pkg/.tlc/harness/config.json", {});
  const inPackage = { cwd: box.path("../linked/pkg") };
  assertEquals(await call(box, "root", [], inPackage), `${box.root}/projects/linked`);
  const first = await capture(box, inPackage);
  await sh(box, "cd ../linked; echo 4 > a; touch private");
  assertEquals(await since(box, first, inPackage), ["modified a"]);
});

Deno.test("there are no snapshots outside a repository, or of a home that is one", async () => {
  using box = new Sandbox();
  assertEquals(await call(box, "root"), null);
  await sh(box, "git init -q ~; mkdir ~/notes");
  assertEquals(await call(box, "root", [], { cwd: `${box.home}/notes` }), null);
});

Deno.test("a machine home inside the work tree is left out", async () => {
  using box = await new Sandbox().repository();
  const options = { env: { TLC_HOME: box.path("tool home") } };
  assertEquals(await capture(box, options), await capture(box, options));
});

Deno.test("a very big file is followed but not stored, whatever takes its place", async () => {
  using box = await new Sandbox().repository();
  const grow = (size) => Deno.truncateSync(box.write("big", ""), size);
  const without = await capture(box);
  grow(LIMITS.fileBytes + 1);
  const first = await capture(box);
  assertEquals(await capture(box), first);
  assertEquals(await call(box, "read", [first, ["big", "README.md"]]), { "README.md": "# app\n" });
  grow(LIMITS.fileBytes + 2);
  assertEquals(await since(box, first), ["modified big"]);
  box.write("big", "small");
  assertEquals(await call(box, "read", [await capture(box), ["big"]]), { big: "small" });
  grow(LIMITS.fileBytes + 1);
  await capture(box);
  await sh(box, "rm big; mkdir big; touch big/x");
  assertEquals(await since(box, without), ["added big/x"]);
});

Deno.test("pipes and links to folders are not entered", async () => {
  using box = await new Sandbox().repository({ "a": "a", "d/x": "x" });
  const first = await capture(box);
  await sh(box, "rm a; mkfifo a; mv d ../outside; ln -s ../outside d");
  assertEquals(await since(box, first), ["deleted a", "added d", "deleted d/x"]);
});

Deno.test("an unreadable file does not stop a capture", async () => {
  using box = await new Sandbox().repository();
  const first = await capture(box);
  Deno.chmodSync(box.write("locked", "x"), 0);
  // Root reads everything, unless it gives that up.
  const plain = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];
  const { stdout, stderr } = await box.run([...plain, ...DRIVER, "capture", "[]"]);
  const second = JSON.parse(stdout || JSON.stringify({ stderr })).value;
  assertEquals(await call(box, "changes", [first, second]), [{ path: "locked", status: "added" }], stderr);
  assertEquals(await call(box, "read", [second, ["locked"]]), {});
  Deno.chmodSync(box.path("locked"), 0o644);
  assertNotEquals(await capture(box), second);
});

Deno.test("failures are plain sentences", async () => {
  using box = await new Sandbox().repository();
  const noGit = { env: { PATH: box.home } };
  assertStringIncludes((await attempt(box, "capture", [], noGit)).error, "git was not found");
  assertStringIncludes((await attempt(box, "capture", [{ seconds: 0 }])).error, "did not finish in time");
  const tree = await capture(box);
  assertEquals(await call(box, "changes", [tree, tree], noGit), []);
  assertStringIncludes((await attempt(box, "changes", ["1".repeat(40), tree])).error, "no longer stored");
});

Deno.test("a submodule in an ignored folder counts, and so does a nested repository that replaces a file", async () => {
  using box = await new Sandbox().repository({ ".gitignore": "vendor/\n", "swap": "1" });
  await sh(box, `git init -q vendor/lib; cd vendor/lib; echo 1 > lib.c; git add .; ${COMMIT} -m lib`);
  await box.git("add", "-f", "vendor/lib");
  const first = await capture(box);
  await sh(box, "echo 2 > vendor/lib/lib.c; rm swap; git init -q swap; touch swap/x");
  assertEquals(await since(box, first), ["deleted swap", "added swap/x", "modified vendor/lib/lib.c"]);
});
