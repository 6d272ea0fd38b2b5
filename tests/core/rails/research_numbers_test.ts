import { assertEquals } from "@std/assert";
import { claimsIn } from "../../../core/rails/turn/research/claims.ts";
import { Sources } from "../../../core/rails/turn/research/support.ts";

/** The figures of a write-up that its evidence does not bear out. */
function doubted(text, files, document = "experiments/a/analysis.md") {
  const all = Object.fromEntries(Object.entries(files).map(([name, text]) => [`experiments/a/${name}`, { text }]));
  const sources = new Sources("/app", "experiments", Object.keys(all), (path) => all[path]);
  return claimsIn(document, text).flatMap((claim) => sources.doubts(document, claim))
    .map(({ figure, message }) => figure ?? message);
}

const PAIRS = [
  // What is claimed, a file that bears it out, and one that does not.
  ["0.91", "0.9137", "0.9151"],
  ["0.910", "0.9104", "0.9137"],
  ["1.01", "1.005", "1.004"],
  ["91.4%", "0.9137", "0.9237"],
  ["91.4 percent", "91.37", "9.137"],
  ["0.914", "91.37%", "91.37"],
  ["12,345", "12345", "12 and 345"],
  ["12 345", "12,345", "12"],
  ["12345", "12,345", "12.345"],
  ["0,91", "0.912", "91"],
  [".91", "0.912", "91"],
  ["-0.3", "-0.31", "0.31"],
  ["−0.3", "-0.31", "0.31"],
  ["+0.3", "0.31", "-0.31"],
  ["a correlation of 0.3", "0.31", "-0.31"],
  ["lower by 0.3", "-0.31", "-0.41"],
  ["88–93%", "0.88 0.93", "0.88 0.95"],
  ["88-93%", "0.88 0.93", "0.87 0.93"],
  ["91.2 ± 0.3%", "0.912 0.003", "0.912 0.004"],
  ["-2 to -1", "-2 -1", "-2 1"],
  ["3e-4", "0.00031", "0.0031"],
  ["3.1 × 10⁻⁴", "3.1e-04", "3.1e-03"],
  ["1.2k", "1234", "1334"],
  ["3.4 million", "3412000", "341200"],
  ["about 1,200", "1234", "1334"],
  ["over 90%", "0.937", "0.897"],
  ["12ms", "12.2", "13"],
  ["2.5x", "2.48", "2.4"],
  ["$1,200.50", "1200.5", "1200"],
  ["**0.91**", "0.91", "0.81"],
  ["`0.91`", "0.91", "0.81"],
  ["0.91", "\x1b[32m0.91\x1b[0m", "0.81"],
  ["０.９１", "0.91", "０.８１"],
  ["17/20", "17 20", "18 20"],
  ["2000 samples", "2000", "200"],
  ["29", "29", "2026-12-29T10:29:00Z 1.29.0 h29 29abc4f"],
];

for (const [claim, right, wrong] of PAIRS) {
  Deno.test(`"${claim}" is in "${right}" and not in "${wrong}"`, () => {
    const fails = (text) => doubted(`It was ${claim} (out.txt).`, { "out.txt": text }).length > 0;
    assertEquals([fails(right), fails(wrong)], [false, true]);
  });
}

const NAMES = [
  "On 2026-03-04, 4 March 2026, March 4, 2026 and 3/4/26 at 10:30",
  "In 2024, as Smith (2020) and Lee et al., 2019 found",
  "With v1.2, 1.2.3, Python 3.12, GPT-4, Llama-3.1-8B and version 2",
  "Section 3.2, Tables 1 and 2, Fig. 4, §5 and #12",
  "Experiment 7, H2, exp-003, 004-baseline, run 3 and seeds 1, 2",
  "The 2nd F1, p95, top-5, recall@10 and 3D at 3fa9c1d",
  "The 95% CI at p < 0.05",
  "With `train.py --epochs 30`",
  "The Crisis (2008-2010) and 1200–1500 CE",
  "12. The item",
  "## 2.1 Results",
];

for (const text of NAMES) {
  Deno.test(`only the figure is a claim in: ${text}`, () => {
    assertEquals(doubted(`${text} gave 0.77 (out.txt).`, { "out.txt": "" }), ["0.77"]);
  });
}

const WRITE_UPS = {
  "a link": "We hoped for 0.5. It was 0.77 ([data](out.csv)).",
  "a link with a title and an anchor": 'It was 0.77 ([data](./out.csv#L2 "rows")).',
  "a link on the figure": "It was [0.77](out.csv).",
  "a reference link": "It was 0.77 [1].\n\n[1]: out.csv",
  "a footnote": "It was 0.77.[^a] We hoped for 0.5.\n\n[^a]: From `out.csv`.",
  "a path from the root": "It was 0.77 (`experiments/a/out.csv:2`).",
  "a Windows path": "It was 0.77 (experiments\\a\\out.csv).",
  "a wrapped line": "It was\r\n0.77, says\r\nout.csv.",
  "the next sentence": "It was 0.77. See out.csv.",
  "the line before a table": "From out.csv:\n\n| # | top 1 |\n| --- | --- |\n| 1 | 0.77 |\n| 2 | 0.25 |",
  "the line after a list": "- 0.77\n- 0.25\n\nSource: out.csv",
  "a cell": "| a | b |\n|---|---|\n| 0.77 | out.csv |\n| 0.5 | none |",
  "prose, but not code or comments": "```\n0.5 out.csv\n```\n<!-- 0.5 out.csv -->\n> 0.77 in out.csv",
  "a file, but not a picture or a program": "0.5 ![plot](a.png) [run](run.py).\n\n0.77 out.csv",
};

for (const [name, text] of Object.entries(WRITE_UPS)) {
  Deno.test(`a citation may be ${name}`, () => {
    assertEquals(doubted(text, { "out.csv": "a\n0.25\n" }), ["0.77"]);
    assertEquals(doubted(text, { "out.csv": "a\n0.25\n0.77\n" }), []);
  });
}

Deno.test("a comma between cells does not join two numbers", () => {
  assertEquals(doubted("12,345 and 345 and 6,789 (out.csv)", { "out.csv": 'a,b,c\n12,345,"6,789"\n' }), ["12,345"]);
});

Deno.test("a table with semicolons has decimal commas", () => {
  assertEquals(doubted("91.2% of 1,234.5 (out.csv)", { "out.csv": "a;b\n0,912;1.234,5\n" }), []);
});

Deno.test("a spreadsheet's negative numbers and dotted thousands are read", () => {
  assertEquals(doubted("-3.25, -7 and 12,345 (out.csv)", { "out.csv": "a;b;c\n(3,25);7-;12.345\n" }), []);
});

Deno.test("the number of records is in a table", () => {
  assertEquals(doubted("There were 3 runs (out.jsonl).", { "out.jsonl": "{}\n{}\n{}\n" }), []);
});

Deno.test("claims.jsonl is held to its proofs, and a record that is no claim is named", () => {
  const rows = [
    '{"statement": "Recall is 91%", "falsifier": "under 0.5", "proof": "h1/results.jsonl"}',
    '{"claim": "Recall is 77%", "evidence": ["h1/results.jsonl"]}',
    '{"statement": "Recall is 91%"}',
    "{broken",
  ];
  assertEquals(doubted(rows.join("\n"), { "h1/results.jsonl": '{"r":0.91}' }, "experiments/a/claims.jsonl"), [
    "77%",
    'it has no "proof"',
    'it is not a JSON object with a "statement", on one line',
  ]);
});

Deno.test("a bare name leads to the one file that has it, but not to another experiment's results", () => {
  const files = { "deep/out.csv": "0.77", "deep/results.csv": "0.55" };
  assertEquals(doubted("0.77 (out.csv).\n\n0.55 (results.csv).", files, "experiments/b/analysis.md"), ["0.55"]);
});
