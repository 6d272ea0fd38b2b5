import { assert, assertEquals, assertMatch } from "@std/assert";
import { looksEnvironmental, splitFindings } from "../../../../core/checks/gates/compare.ts";
import { verdictOf } from "../../../../core/checks/gates/verdict.ts";
import { FAILED_RUNS, FIXTURES, output } from "../findings/support.ts";

const verdict = (output, { root = "/project", ...run } = {}) =>
  JSON.parse(JSON.stringify(verdictOf({ exitCode: 1, durationMs: 1, output, ...run }, { root, cwd: root })));
const told = (findings) => findings.map(({ name, message }) => name ?? message);
const fresh = (now, earlier) => told(splitFindings(verdict(now), verdict(earlier)).fresh);

/** pytest's closing list. */
const pytest = (failures, count = failures.length) =>
  `${failures.map((failure) => `FAILED t.py::${failure}\n`).join("")}${count} failed, 2 passed in 0.1s\n`;
const many = (count) => Array.from({ length: count }, (_, at) => `test_${1000 + at} - assert 0`);
const unused = (...names) =>
  `/project/a.js\n${names.map((name, at) => `  ${at + 1}:1  error  '${name}' is unused  no-unused-vars\n`).join("")}`;
const CUT = "\n[90000 bytes left out]\n";

Deno.test("every real failure is known from a copy at another path, also when the output has grown", () => {
  for (const name of FAILED_RUNS) {
    const earlier = verdict(output(name).replaceAll("/project", "/tmp/copy"), { root: "/tmp/copy" });
    assertEquals(splitFindings(verdict(output(name)), earlier).fresh, [], name);
    if (earlier.failures.opaque) continue;
    assertEquals(splitFindings(verdict(`starting\n${output(name)}`), earlier).fresh, [], name);
  }
});

Deno.test("a second run of a failure is known", () => {
  for (const name of FIXTURES.filter((name) => name.endsWith(".again"))) {
    assertEquals(fresh(output(name), output(name.replace(".again", ""))), [], name);
  }
});

Deno.test("a test that failed before is known, whatever it says now", () => {
  const { fresh, known } = splitFindings(verdict(pytest(["a - assert 2", "b - x"])), verdict(pytest(["a - assert 1"])));
  assertEquals({ fresh: told(fresh), known: told(known) }, { fresh: ["b"], known: ["a"] });
});

Deno.test("a test is known when it now throws in another file", () => {
  assertEquals(fresh(output("node20-tap").replaceAll("src/cart.js", "src/store.js"), output("node20-tap")), []);
});

Deno.test("mending some failures leaves nothing fresh", () => {
  assertEquals(fresh(pytest(["a - x"]), pytest(["a - x", "b - x"])), []);
});

Deno.test("the third breach of a rule in a file is fresh, wherever the other two moved", () => {
  const split = splitFindings(verdict(unused("c", "a", "b")), verdict(unused("a", "b")));
  assertEquals(split.fresh.map(({ message }) => message), ["'c' is unused"]);
});

Deno.test("failures beyond the listed fifty are compared too", () => {
  assertEquals(fresh(pytest(many(200).slice(3)), pytest(many(200))), []);
  assertMatch(fresh(pytest([...many(199), "test_z - x"]), pytest(many(200)))[0], /1 new failure beyond/);
});

Deno.test("a cut output is known only if the runner counts no failure that was lost", () => {
  assertEquals(fresh(`x${CUT}${pytest(many(3))}`, pytest(many(3))), []);
  assertMatch(fresh(`x${CUT}${pytest(many(3), 9)}`, `y${CUT}${pytest(many(3), 9)}`)[0], /too long/);
  assertMatch(fresh(`${unused("a")}${CUT}`, unused("a"))[0], /too long/);
});

Deno.test("a higher count of failures is fresh, though no new one is named", () => {
  assertMatch(fresh(pytest(["a - x"], 2), pytest(["a - x"]))[0], /counts 2 failures/);
});

Deno.test("a suite that does not load is known only with the same error", () => {
  const load = output("pytest-load");
  assertEquals(fresh(load.replaceAll("'missing'", "'other'"), load), ["ModuleNotFoundError: No module named 'other'"]);
});

Deno.test("another step of the command that newly fails is fresh", () => {
  const old = pytest(["a - x"]);
  for (const step of ["schema check failed\n", output("mypy"), "make: *** [Makefile:4: docs] Error 1\n"]) {
    assert(fresh(old + step, old).length > 0, step);
    assertEquals(fresh(`more\n${old}${step}`, old + step), [], step);
  }
});

Deno.test("a runner that dies after an old failure is fresh", () => {
  const whole = output("node20-tap");
  assertMatch(fresh(whole.slice(0, whole.lastIndexOf("1..3")), whole)[0], /ended before/);
});

Deno.test("output that names nothing is known only if all of it is the same but for noise", () => {
  assertEquals(fresh("a differs\nfailed in 3.1s\n", "a differs\nfailed in 0.4s\n"), []);
  assertMatch(fresh("a differs\nb differs\nfailed\n", "a differs\nfailed\n")[0], /cannot be named/);
});

Deno.test("nothing is known from a pass or a timeout, and a timeout is never known", () => {
  const text = pytest(["a - x"]);
  for (const [now, earlier] of [[1, 0], [1, undefined], [undefined, 1], [undefined, undefined]]) {
    for (const said of [text, ""]) {
      const split = splitFindings(verdict(said, { exitCode: now }), verdict(said, { exitCode: earlier }));
      assert(split.fresh.length > 0 && split.known.length === 0, `${now} after ${earlier}`);
    }
  }
});

Deno.test("what may be a fault of the copy stands only for the same message", () => {
  for (const fault of ["FileNotFoundError: .env", "No module named 'dep'", "fatal: not a git repository"]) {
    assert(looksEnvironmental({ message: fault }), fault);
    assertEquals(fresh(pytest(["a - assert 0"]), pytest([`a - ${fault}`])), ["a"]);
    assertEquals(fresh(`more\n${pytest([`a - ${fault}`])}`, pytest([`a - ${fault}`])), []);
  }
});

Deno.test("a gate's own report is compared whole", () => {
  const report = (...ids) =>
    verdict("", { report: JSON.stringify({ findings: ids.map((id) => ({ id, summary: "x" })) }) });
  assertEquals(splitFindings(report(..."abcdefghi"), report(..."abcdefghij")).fresh, []);
  assertEquals(splitFindings(report(..."abcdefghz"), report(..."abcdefghi")).fresh.length, 1);
});

Deno.test("a stored verdict that has only findings and a tail can be compared", () => {
  const stored = (text) => {
    const { exitCode, outputTail, findings } = verdict(text);
    return { exitCode, outputTail, findings: findings.map(({ testFile: _, ...finding }) => finding) };
  };
  assertEquals(splitFindings(verdict(`more\n${output("node20-tap")}`), stored(output("node20-tap"))).fresh, []);
  assertEquals(splitFindings(verdict("it broke\n"), stored("it broke\n")).fresh, []);
  assertEquals(told(splitFindings(stored(pytest(["a - x", "b - x"])), stored(pytest(["a - x"]))).fresh), ["b"]);
});

Deno.test("of a flood only the ends are read, and the verdict says so", () => {
  const { failures, findings } = verdict(
    `not ok 1 - first\n${"ok\n".repeat(50_000)}not ok 2 - lost\n${"ok\n".repeat(50_000)}`,
  );
  assertEquals({ names: told(findings), partial: failures.partial }, { names: ["first"], partial: true });
});
