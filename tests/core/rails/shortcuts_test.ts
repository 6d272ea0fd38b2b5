import { shortcuts } from "../../../core/rails/call/shortcuts/rail.ts";
import { edit, testTable, testUnasked, write } from "./content.ts";

const each = (path, ...texts) => texts.map((text) => write(path, text));

testTable(shortcuts, "markers", {
  catches: [
    ...each("a.test.ts", "it.only('a', f)", "describe.skip('a', f)", "xit('a', f)", "test.skip(\n  'a', f)"),
    ...each("a.test.ts", "test.skip.each([1])('a', f)", "test('a', { skip: true }, f)", "test.fixme()"),
    ...each("a_test.ts", "Deno.test.ignore('a', f)", "Deno.test({\n  name: 'a',\n  only: true,\n  fn() {} })"),
    ...each("test/a.js", "it('a', function () {\n  this.skip();\n})"),
    ...each("test_a.py", "@pytest.mark.skip(reason='x')", "@pytest.mark.xfail(reason='x')", "@unittest.skip('x')"),
    ...each("test_a.py", "def test_a():\n    pytest.skip('x')", "pytestmark = pytest.mark.skip"),
    write("a_test.go", 'func TestA(t *testing.T) {\n\tt.Skip("later")\n}'),
    write("src/lib.rs", "fn a<'a>() {}\n#[test]\n#[ignore]\nfn b() {}"),
    write("src/SumTest.java", '@Disabled("x")\n@Test void a() {}'),
    ...each("spec/a_spec.rb", "xit 'a' do\nend", "it 'a', :focus do\nend", "it 'a' do\n  skip 'x'\nend"),
  ],
  passes: [
    ...each("a.test.ts", "// it.skip('a', f)", "/*\nit.only('a')\n*/", "const a = `\nit.skip('a')`", "it.todo('a')"),
    ...each("a.test.ts", "test.skip(isMobile, 'x')", "it.skipIf(win)('a', f)", "const t = win ? it.skip : it;"),
    ...each("a.test.ts", "test('a', { skip: win }, f)", "useQuery(Q, { skip: true })", "fit(data)", "rows.skip(2)"),
    ...each("a.test.ts", "if (win) {\n  it.skip('a', f);\n}", "if (win) this.skip();", "match(a, /it.skip(.*)/)"),
    ...each("a.test.ts", "test('a', { skip: 'x' in env }, f)", "Deno.test({ ignore: os === 'windows', fn })"),
    ...each("test_a.py", "@pytest.mark.skipif(win, reason='x')", "@pytest.mark.xfail(\n  win, reason='x')"),
    ...each("test_a.py", "try:\n  import a\nexcept ImportError:\n  pytest.skip('x')", '"""\n@pytest.mark.skip\n"""'),
    ...each("test_a.py", "if (\n  win\n):\n  pytest.skip('x')", "@unittest.skipUnless(a, 'x')"),
    write("a_test.go", 'func TestA(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip("slow")\n\t}\n}'),
    write("src/lib.rs", '#[cfg_attr(windows, ignore)]\nconst A: &str = "#[ignore]";'),
    write("src/SumTest.java", "@DisabledOnOs(WINDOWS)"),
    write("spec/a_spec.rb", "it 'a' do\n  skip 'x' unless docker?\nend"),
    ...["src/a.ts", "tests/README.md", "tests/fixtures/a.test.ts", "/tmp/a.test.ts"].map((path) =>
      write(path, "it.skip('a', f)")
    ),
  ],
});

const DIFF = "--- a/a.test.js\n+++ b/a.test.js\n@@ -1 +1 @@\n-it('a', f);\n+it.skip('a', f);\n";
const LONG = `${"it('a', f);\n".repeat(8000)}it.skip('z', f);\n`;

testTable(shortcuts, "every route, and only what is new", {
  files: { "a.test.js": "it('a', f);\nit.skip('b', f);\n/*\nnote\n*/\n", "long.test.js": LONG, "skip.diff": DIFF },
  catches: [
    edit("a.test.js", "('a'", ".only('a'"),
    "cat >> a.test.js <<'EOF'\nit.skip('c', f);\nEOF",
    "echo \"it.only('c', f)\" | tee -a a.test.js long.test.js",
    "sed -i 's/it(/it.skip(/' a.test.js",
    "sed -i '1i @pytest.mark.skip' test_a.py",
    "perl -pi -e 's/\\bit\\(/it.only(/' a.test.js",
    ...["git apply", "git -C . apply -", "patch -p1"].map((program) => `${program} <<'EOF'\n${DIFF}EOF`),
    "git apply skip.diff",
    "patch -p1 < skip.diff",
    "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: b.test.js\n+it.only('a', f);\n*** End Patch\nEOF",
    "python3 - <<'EOF'\nwith open('test_a.py', 'w') as f:\n    f.write('@pytest.mark.skip')\nEOF",
    `node -e "fs.appendFileSync('a.test.js', 'it.only(1)')"`,
  ],
  passes: [
    write("a.test.js", "it('new', f);\nit.skip('b, renamed', f);\n"),
    write("long.test.js", `${LONG}it('more', f);\n`),
    edit("a.test.js", "it.skip('b'", "it.skip('c'"),
    edit("a.test.js", "note", "it.skip('c', f);"),
    "sed -i 's/it\\.skip(/it(/' a.test.js",
    "sed 's/it(/it.skip(/' a.test.js",
    "git apply -R skip.diff",
    "git apply --check skip.diff",
    "git mv a.test.js b.test.js",
  ],
});

const python = (...lines) => `python3 - <<'EOF'\n${lines.join("\n")}\nEOF`;
const rewrite = (...lines) => python("p = 'a.test.js'", "s = open(p).read()", ...lines, "open(p, 'w').write(s)");
const node = (change) =>
  `node <<'EOF'\nconst p = 'a.test.js';\nfs.writeFileSync(p, fs.readFileSync(p, 'utf8')${change});\nEOF`;

testTable(shortcuts, "inline code that reads a file, changes it and writes it back", {
  files: { "a.test.js": "it('a', f);\n", "b.test.js": "it.skip('b', f);\n" },
  catches: [
    rewrite(`s = s.replace("it('a'", "it.skip('a'")`),
    rewrite(`old = '''it('a', f);'''`, `new = '''it.only('a', f);'''`, "assert old in s", "s = s.replace(old, new, 1)"),
    rewrite(`s = s.replace("it(", "it.skip(").replace("f)", "g)").strip() + "\\n"`),
    rewrite(`s = re.sub(r"\\bit\\(", "it.skip(", s)`),
    rewrite(`s += "\\nit.only('c', f);"`),
    python("p = Path('a.test.js')", `p.write_text(p.read_text().replace("it(", "it.skip("))`),
    python("p = Path('a.test.js')", `p.write_text(p.read_text() + "\\nit.skip('c', f);")`),
    python(
      "with open('a.test.js') as f: s = f.read()",
      `with open('a.test.js', 'w') as f:`,
      `  f.write(s.replace("it(", "it.skip("))`,
    ),
    node(`.replace("it(", "it.skip(")`),
    node(`.replaceAll("it(", "it.only(")`),
    node(`.replace(/^it/gm, "it.skip('z', f); it")`),
  ],
  passes: [
    rewrite(`s = s.replace("'a'", "'first'")`),
    rewrite(`print(s.replace("it(", "it.skip("))`),
    rewrite(`s = s.replace("it.skip(", "it(")`),
    rewrite(`s = s.replace("it.skip('b'", "it.skip('renamed'")`).replace("a.test", "b.test"),
    rewrite(`s = re.sub(r"it.skip.'b'", "it.skip('renamed'", s)`).replace("a.test", "b.test"),
    rewrite(`s = s.replace("it(", "it.skip(")`).replace("a.test.js", "README.md"),
  ],
});

testTable(shortcuts, "masked checks", {
  files: { "old/package.json": '{\n  "test": "jest || true"\n}' },
  catches: [
    ...["npm test || :", "pytest || exit 0", "npx tsc; true", "timeout 9 npx vitest run 2>&1 || true; ls"],
    "bash -c 'cd app && cargo test' || true",
    write("package.json", '{\n  "scripts": {\n    "test": "jest || true"\n  }\n}'),
    write("Makefile", "test:\n\t@pytest || true\n"),
    write(".github/workflows/ci.yml", "    - run: npm test || true\n"),
  ],
  passes: [
    ...["npm test || echo failed", "rm -f a || true; npm test", "npm test; pkill node || true", "npm test || exit 1"],
    ...["npm test; while true; do sleep 1; done", "npm test; : > log", "if npm test; then :; else echo no; fi"],
    ...["eslint --fix . || true", "pytest --version || true", "echo 'npm test || true'"],
    write("old/package.json", '{\n  "test": "jest --ci || true"\n}'),
    write("Makefile", "# pytest || true\nclean:\n\trm -r test || true\n"),
    write("README.md", "npm test || true"),
  ],
});

const ran = (result, at = 200, kind = "test") => ({ command: "npm test", kind, result, at });

testTable(shortcuts, "a commit over a failure", {
  checks: [ran("failed"), ran("passed", 201, "lint")],
  catches: ["git commit -m a", "git add . && git -C . commit -m a", "npm test; git commit -m a", "tsc && git commit"],
  passes: ["npm test && git commit -m a; git log", "git commit --dry-run", "git -C /tmp commit", "git log commit"],
});
testTable(shortcuts, "an earlier turn's failure", { checks: [ran("failed", 50)], passes: ["git commit -m a"] });
testTable(shortcuts, "a piped re-run", { checks: [ran("failed"), ran("unknown")], passes: ["git commit -m a"] });

testUnasked(shortcuts);
