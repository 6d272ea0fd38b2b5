// Two runs of one old failure that do not print quite the same.
import { assertEquals } from "@std/assert";
import { splitFindings } from "../../../../core/checks/gates/compare.ts";
import { verdictOf } from "../../../../core/checks/gates/verdict.ts";

const failed = (output) => verdictOf({ exitCode: 1, output, durationMs: 1 }, { root: "/app", cwd: "/app" });
const freshIn = (now, earlier) => splitFindings(failed(now), failed(earlier)).fresh;
const prettier = (...files) =>
  `Checking formatting...\n${files.map((file) => `[warn] ${file}\n`).join("")}` +
  `[warn] Code style issues found in ${files.length} files. Run Prettier with --write to fix.\n`;

for (
  const chatter of [
    "npm notice\nnpm notice New minor version of npm available! 11.19.1 -> 11.21.3",
    "npm error A complete log of this run can be found in: ~/.npm/_logs/2026-01-02T13_33_56_123Z-debug-0.log",
    "[notice] A new release of pip is available: 24.0 -> 25.1",
    "   Compiling serde v1.0.200",
  ]
) {
  Deno.test(`an old failure stays old beside "${chatter.slice(0, 24).split("\n")[0]}"`, () => {
    assertEquals(freshIn(`2 links are dead\n${chatter}\n`, "2 links are dead\n"), []);
  });
}

Deno.test("formatting one of two unformatted files is no new failure", () => {
  assertEquals(freshIn(prettier("src/a.ts"), prettier("src/a.ts", "src/b.ts")), []);
});

Deno.test("a file that is newly unformatted is named alone", () => {
  assertEquals(freshIn(prettier("src/a.ts", "src/b.ts"), prettier("src/a.ts")).map(({ file }) => file), ["src/b.ts"]);
});
