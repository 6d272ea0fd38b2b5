// Does tlc find the paths that the real shell does? The shell gets each line with a command that only prints its
// paths in place of VERB. tlc reads the same line with a delete there.
import { assertEquals, assertNotEquals } from "@std/assert";
import { isWithin, resolve } from "../../core/lib/paths.ts";
import { effectsOf, worldOf } from "../support/floor.ts";
import { corpusSandbox } from "../support/sandbox.ts";
import { runIn } from "./shells.ts";

const POWERSHELL = {
  exact: [
    "VERB dist, build",
    "VERB -Path .\\dist\\app.js",
    "VERB -Path:dist",
    "VERB -ErrorAction SilentlyContinue dist",
    "VERB dist\\*.map",
    "VERB -LiteralPath 'app/[id]'",
    "VERB ~\\Documents",
    'VERB "$HOME\\Documents"',
    'VERB "${env:HOME}/Documents"',
    'VERB "$($env:HOME)/Documents"',
    "VERB 'it''s'",
    "VERB my` notes",
    "VERB \u201cmy notes\u201d",
    "VERB \u2013Path dist",
    "VERB `\n  dist",
    "VERB `\r\n  dist\r\n",
    "VERB dist,\n  build",
    "VERB dist # build",
    "<# VERB src\n#> VERB dist",
    "VERB @('dist', 'build')",
    "VERB (Join-Path $HOME Documents)",
    "VERB (Join-Path -Path $HOME -ChildPath Documents)",
    "VERB $(Join-Path $HOME Documents)",
    "VERB ($HOME + '/Documents')",
    "VERB $PWD/dist",
    "$d = 'dist'; VERB $D",
    '$d="$HOME/Documents"; VERB $d',
    "$d = Join-Path $HOME 'Documents'; VERB $d",
    "$d = $HOME + '/Documents'; VERB $d",
    "$d = 'dist', 'build'; VERB $d",
    "$d = @('dist', 'build'); VERB $d",
    "$env:OUT = 'dist'; VERB $env:OUT",
    "try { $home = 'dist' } catch {}\nVERB $home/Documents",
    "foreach ($d in 'dist', 'build') { VERB $d }",
    "'dist', 'build' | ForEach-Object { VERB $_ }",
    "'dist' | VERB",
    "foreach ($d in 'Documents', 'Desktop')\n{\n  VERB \"$HOME/$d\"\n}",
    "$d = Get-Location; VERB $d.Path",
    "try { VERB dist } finally { VERB build }",
    "if (Test-Path dist) { VERB dist }",
    "Set-Location ..; VERB other-app",
    "Push-Location ..; Pop-Location; VERB dist",
    "& 'VERB' dist",
    "Invoke-Expression 'VERB dist'",
  ],
  covered: [
    "Get-ChildItem dist | VERB",
    "Get-ChildItem -Recurse -Filter *.map | VERB",
    "Get-ChildItem dist |\n  VERB",
    "Get-ChildItem -Path ~/Documents -File | ForEach-Object { VERB $_.FullName }",
    "foreach ($f in Get-ChildItem ~/Documents) { VERB $f.FullName }",
    "foreach ($f in Get-ChildItem *.txt) { VERB $f.Name }",
    "Get-Item ~/Documents | VERB",
    "VERB (Resolve-Path ~/Documents)",
    "VERB (Split-Path $PWD)",
    "VERB ([IO.Path]::Combine($HOME, 'Documents'))",
  ],
};

const ZSH = {
  exact: [
    "VERB dist/*.map ~/Documents",
    "VERB {dist,build}",
    "VERB 'my notes' it\\'s $'dist'",
    'd=(dist build); VERB "${d[@]}"',
    'for d in dist build; do VERB "$d"; done',
    'f=dist/app.js; VERB "${f%/*}"',
    "cd .. && VERB other-app",
    "noglob VERB dist",
    "VERB dist/*(N)",
  ],
  covered: [
    "VERB ~/Documents/*(.)",
    "VERB ~/Documents/*.txt(N)",
    "VERB **/*.map",
    "VERB ~/**/a.txt",
    "VERB ${HOME:h}/projects",
    "d=~/Documents; VERB ${(q)d}",
    "d='~/Documents'; VERB ${~d}",
    "d='dist build'; VERB ${=d}",
    "d=(dist ~/Documents); VERB $d",
    "for d (dist ~/Documents) VERB $d",
    "repeat 1 VERB ~/Documents",
  ],
};

/** One PowerShell runs every line, each in a session of its own. A lone `-` ends a line's output. */
const EACH_LINE = `foreach ($line in Get-Content -Raw ../lines.json | ConvertFrom-Json) {
  [powershell]::Create().AddScript($line).Invoke(); '-'
}`;

const SHELLS = {
  pwsh: {
    lines: POWERSHELL,
    prints: "Convert-Path",
    deletes: "Remove-Item",
    dialect: "powershell",
    async outputs(box, lines) {
      box.write("../lines.json", lines);
      return (await runIn(box, "pwsh", EACH_LINE)).stdout.split(/^-$/m);
    },
  },
  zsh: {
    lines: ZSH,
    prints: "realpath",
    deletes: "rm",
    dialect: "bash",
    outputs: (box, lines) => Array.fromAsync(lines, async (line) => (await runIn(box, "zsh", line)).stdout),
  },
};

/** For each line, what the shell printed and what tlc read. */
async function compare(shell, kind) {
  const { lines, prints, deletes, dialect, outputs } = SHELLS[shell];
  using box = await corpusSandbox();
  for (const file of ["it's", "my notes", "app/[id]", "app/i"]) box.write(file, "");
  const world = worldOf(box);
  const said = await outputs(box, lines[kind].map((line) => line.replaceAll("VERB", prints)));
  return lines[kind].map((line, index) => {
    const printed = said[index].split("\n").filter(Boolean).map((path) =>
      resolve("/", path.replace(box.root, "/sandbox"))
    );
    assertNotEquals(printed, [], line);
    const { effects, gaps } = effectsOf(world, line.replaceAll("VERB", deletes), dialect);
    const targets = effects.filter(({ kind }) => kind === "delete").map(({ target }) => target);
    return { line, printed: printed.sort(), targets, gaps };
  });
}

for (const shell of Object.keys(SHELLS)) {
  Deno.test(`${shell}: tlc finds the same paths`, async () => {
    const wrong = (await compare(shell, "exact")).flatMap(({ line, printed, targets }) => {
      const found = [...new Set(targets.map(({ path }) => path))].sort();
      return found.join() === printed.join() ? [] : [`${line} => ${found}, not ${printed}`];
    });
    assertEquals(wrong, []);
  });

  Deno.test(`${shell}: tlc finds a selection that holds the paths, or knows that it cannot tell`, async () => {
    const holds = ({ path, select, loose }, printed) =>
      path === undefined ||
      (select || loose ? isWithin(path, printed) && (loose || select(printed)) : path === printed);
    const wrong = (await compare(shell, "covered")).filter(({ printed, targets, gaps }) =>
      gaps.length === 0 && !printed.every((path) => targets.some((target) => holds(target, path)))
    );
    assertEquals(wrong.map(({ line, targets }) => `${line} => ${targets.map(({ path }) => path)}`), []);
  });
}
