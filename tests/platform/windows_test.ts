// What Windows needs, as far as it can be shown on any system. These run with a bare `deno test`.
import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { batchFile, batchPath, pathInBatch } from "../../cli/setup/batch.ts";
import { batchLauncher, buildNamedIn } from "../../cli/setup/launcher.ts";
import { exitCheck, invocation, withoutExitCheck } from "../../cli/setup/quoting.ts";
import { dirname, isAbsolute, isWithin, portable, relative, resolve } from "../../core/lib/paths.ts";
import { retryWhileHeld } from "../../platform/os/files.ts";

Deno.test("every spelling of a Windows path comes to one", () => {
  for (const path of ["C:\\work\\app", "c:/work/app", "/c:/work/app"]) assertEquals(portable(path), "C:/work/app");
  assertEquals(resolve("C:/work/app", "..\\..\\..\\x"), "C:/x");
  assertEquals(resolve("C:/work", "D:\\data"), "D:/data");
  assertEquals([dirname("C:/work"), dirname("C:/"), relative("C:/work", "C:/work/a/b")], ["C:/", "C:/", "a/b"]);
  assertEquals([isAbsolute("\\\\server\\share"), isAbsolute("c:file"), isWithin("C:/work", "C:/workshop")], [
    true,
    false,
    false,
  ]);
});

Deno.test("a network share is a root, however Windows gives it", () => {
  const app = "\\\\server\\share/app";
  for (const path of ["\\\\server\\share\\app", "\\\\?\\UNC\\server\\share\\app", app]) {
    assertEquals(portable(path), app);
  }
  assertEquals(resolve(app, "..\\..\\x"), "\\\\server\\share/x");
  assertEquals(dirname(dirname(app)), "\\\\server\\share/");
  assertEquals(portable("\\\\?\\c:\\work"), "C:/work");
});

Deno.test("a hook command quotes its path for each shell", () => {
  const path = "C:/Users/O'Neil $x/.tlc/tlc.cmd";
  assertEquals(invocation(path, "powershell"), "& 'C:/Users/O''Neil $x/.tlc/tlc.cmd'");
  assertEquals(invocation(path, "sh"), "'C:/Users/O'\\''Neil $x/.tlc/tlc.cmd'");
  assertEquals(invocation("C:/tlc/tlc.cmd", "powershell"), "C:/tlc/tlc.cmd");
});

Deno.test("the .cmd launcher has CRLF lines, quoted paths with % escaped, and names its build", () => {
  const spec = { directory: "C:/100% a&b/build", bytes: 9, defaults: { TLC_HOME: "C:/100% a&b" } };
  for (const [form, program] of [["bundle", "deno.exe"], ["compiled", "tlc.exe"]]) {
    const text = batchLauncher({ ...spec, build: { name: "1.0.0-x", form } }, "C:/100% a&b/tlc.cmd");
    assertEquals(text.replaceAll("\r\n", "").includes("\n"), false);
    assertEquals(text.includes(`"C:\\100%% a&b\\build\\${program}"`), true);
    assertMatch(text, /set "TLC_HOME=C:\\100%% a&b"/);
    assertMatch(text, /&& exit \/b 0 \|\| .*"tool-before" \(exit \/b 2\) else exit \/b 1/);
    assertEquals(buildNamedIn(text), "1.0.0-x");
  }
});

Deno.test("the .cmd launcher of a user whose name is not ASCII is all ASCII", () => {
  const home = "C:/Users/Zoë 山田";
  const runtime = `${home}/.tlc/harness/runtime`;
  const text = batchLauncher({
    build: { name: "b", form: "bundle" },
    directory: `${runtime}/tlc-builds/b`,
    spare: `${runtime}/tlc-spare/tlc.cmd`,
    bytes: 9,
    defaults: { USERPROFILE: home, TLC_BIN_DIR: `${home}/.local/bin` },
  }, `${runtime}/tlc.cmd`);
  assertMatch(text, /^\p{ASCII}+$/u);
});

Deno.test("a path in a batch file reads back as it was", () => {
  const file = "C:/Users/Zoë/.local/bin/tlc.cmd";
  for (const path of ["C:/Users/Zoë/100%/tlc.cmd", "C:/Users/Zoë", "D:/Zoë/tlc.cmd", "C:/tlc/tlc.cmd"]) {
    assertEquals(pathInBatch(batchPath(path, file), file), path);
  }
});

Deno.test("a batch file that must spell other letters first tells cmd how to read them", () => {
  assertMatch(batchFile(['@"D:\\Zoë\\tlc.cmd" %*']), /^@\S+chcp\S+ 65001 /);
});

Deno.test("a hook command is known again behind PowerShell's check of its exit code", () => {
  assertEquals(withoutExitCheck(`tlc hook codex stop${exitCheck("powershell", "stop")}`), "tlc hook codex stop");
});

Deno.test("a rename is tried again while a reader or a virus scanner holds the file, and not for ever", () => {
  const failing = (times, error) => {
    let tries = 0;
    return () => {
      if (++tries <= times) throw error;
      return tries;
    };
  };
  const noWait = () => {};
  assertEquals(retryWhileHeld(failing(3, new Deno.errors.PermissionDenied()), noWait), 4);
  assertEquals(retryWhileHeld(failing(1, new Deno.errors.Busy()), noWait), 2);
  assertThrows(
    () => retryWhileHeld(failing(Infinity, new Deno.errors.PermissionDenied()), noWait),
    Deno.errors.PermissionDenied,
  );
  assertThrows(() => retryWhileHeld(failing(1, new Deno.errors.NotFound()), noWait), Deno.errors.NotFound);
});
