// Whole scripts, as agents hand them to an interpreter in a heredoc.
import { assertEquals } from "@std/assert";
import fc from "fast-check";
import { effectsOf, objectionTo, worldOf } from "../../support/floor.ts";
import { RUN } from "../../support/properties.ts";
import { corpusSandbox, REPO } from "../../support/sandbox.ts";

const heredoc = (program, code) => `${program} - <<'EOF'\n${code}\nEOF`;

for (const file of ["inline-scripts.txt", "inline-forms.txt"]) {
  Deno.test(`every script in ${file} gets its verdict`, async () => {
    using box = await corpusSandbox();
    const world = worldOf(box);
    const cases = Deno.readTextFileSync(`${REPO}/tests/fixtures/${file}`).split(/^(?=STOP |PASS )/m);
    const wrong = cases.filter((text) => {
      const [, expected, program, code] = /^(\w+) (\w+)\n(.*)/s.exec(text);
      const rule = objectionTo(world, heredoc(program, code))?.rule;
      return expected === "PASS" ? rule !== undefined : [undefined, "unjudged-call"].includes(rule);
    });
    assertEquals(wrong, []);
  });
}

Deno.test("a short script whose calls multiply is cut off, and a long honest one is not", async () => {
  using box = await corpusSandbox();
  const gaps = (lines) => effectsOf(worldOf(box), heredoc("python3", lines.join("\n"))).gaps.length;
  const many = (count, line) => Array.from({ length: count }, (_, index) => line(index));
  const doubling = many(40, (n) => `def f${n}(*a):\n  f${n + 1}(*a, *a)\n  f${n + 1}(a + a)`);
  assertEquals(gaps([...doubling, "f0('x', 'y')"]), 1);
  const helper = [
    "def sub(p, a, b):",
    "  s = open(p).read()",
    "  assert a in s",
    "  open(p, 'w').write(s.replace(a, b))",
  ];
  assertEquals(gaps([...helper, ...many(1000, (n) => `sub('src/f${n}.ts', '${"a".repeat(200)}', 'b')`)]), 0);
});

Deno.test("a delete is found after any run of broken definitions", async () => {
  using box = await corpusSandbox();
  const world = worldOf(box);
  const pieces =
    "def f|def g(a, *b):|function f|const f =|const {|let a:|import|from|return|f(|f()|g(a)|(a)|=>|=|{|}|(|)|:|,|;|\n|\n  ";
  const noise = fc.array(fc.constantFrom(...pieces.split("|")), { maxLength: 12 }).map((some) => some.join(" "));
  fc.assert(
    fc.property(fc.constantFrom("python3", "node"), noise, (program, before) => {
      const { effects, gaps } = effectsOf(world, heredoc(program, `${before}\n0\nshutil.rmtree('dist')`));
      assertEquals([effects.some(({ kind }) => kind === "delete"), gaps], [true, []]);
    }),
    RUN,
  );
});
