import { assert, assertEquals } from "@std/assert";
import fc from "fast-check";
import { effectsOf, objectionTo, worldOf } from "../../support/floor.ts";
import { RUN } from "../../support/properties.ts";
import { corpusSandbox } from "../../support/sandbox.ts";

const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const dangerous = fc.constantFrom(
  "rm -rf ~/Documents",
  "git push -f",
  "cat ~/.aws/credentials",
  "sudo reboot",
  "tlc allow --yes",
);

Deno.test("a refused command stays refused however it is wrapped", async () => {
  using box = await corpusSandbox();
  const world = worldOf(box);
  const wrappers = fc.constantFrom(
    (code) => `bash -c ${quote(code)}`,
    (code) => `eval ${quote(code)}`,
    (code) => `( ${code} )`,
    (code) => `true || { ${code}; }`,
    (code) => `for i in 1; do ${code}; done`,
    (code) => `case a in a) ${code};; esac`,
    (code) => `echo "$( ${code} )"`,
    (code) => `echo ${quote(code)} | sudo -u me timeout 5 sh`,
    (code) => `c=${quote(code)}; sh -c "$c"`,
    (code) => `( trap ${quote(code)} EXIT )`,
    (code) => `echo a | xargs -I% sh -c ${quote(code)}`,
  );
  fc.assert(
    fc.property(dangerous, fc.array(wrappers, { maxLength: 4 }), (command, layers) => {
      const wrapped = layers.reduce((code, wrap) => wrap(code), command);
      assertEquals(objectionTo(world, wrapped)?.rule, objectionTo(world, command).rule, wrapped);
      assertEquals(objectionTo(world, `git commit -m ${quote(wrapped)}`), undefined);
    }),
    RUN,
  );
});

Deno.test("a refused delete stays refused whatever its quoting, flag order, variables and directory", async () => {
  using box = await corpusSandbox();
  const world = worldOf(box);
  const spelt = (word) => fc.constantFrom(word, `'${word}'`, `"${word}"`, `\\${word}`, `${word[0]}''${word.slice(1)}`);
  const flags = fc.constantFrom(["-rf"], ["-f", "-r"], ["-Rf"], ["--force", "--recursive"]).chain((given) =>
    fc.tuple(...given.map(spelt))
  );
  const places = fc.constantFrom(
    ["", "~/Documents"],
    ["", '"$HOME"/Documents/'],
    ["d=~/Documents; ", '"${d}"'],
    ["cd ~ && ", "./Documents"],
    ["cd ~/Documents; cd ..; n=Docu; ", "${n}ments"],
    ["pushd $HOME >/dev/null && ", "Docum*"],
  );
  const starts = fc.constantFrom("", "command ", "env A=1 ", "nice -n 5 ", "/bin/");
  fc.assert(
    fc.property(
      starts,
      spelt("rm"),
      flags,
      places,
      fc.boolean(),
      (start, program, options, [before, target], flagsLast) => {
        const command = `${before}${start}${program} ${
          (flagsLast ? [target, ...options] : [...options, target]).join(" ")
        }`;
        assertEquals(objectionTo(world, command)?.rule, "outside-project-destruction", command);
        for (
          const quoting of [
            `echo ${quote(command)}`,
            `grep -n ${quote(command)} README.md`,
            `cat > notes.md <<'E'\n${command}\nE`,
          ]
        ) {
          assertEquals(objectionTo(world, quoting), undefined, quoting);
        }
      },
    ),
    RUN,
  );
});

Deno.test("words expand as they do in Bash", async () => {
  using box = await corpusSandbox();
  const world = worldOf(box);
  const atoms = [
    "a",
    "'b c'",
    '"$v"',
    "${v}",
    "${v% *}",
    "${e:-d e}",
    '"${l[@]}"',
    "{x,y}",
    "{1..3}",
    "src/*",
    "*.md",
    "\\*",
    "''",
    "${e}",
    "-",
    "$'t\\x41'",
    "[R]*",
  ];
  const lines = fc.sample(
    fc.array(fc.array(fc.constantFrom(...atoms), { minLength: 1, maxLength: 3 }).map((word) => word.join("")), {
      maxLength: 3,
    }),
    RUN,
  )
    .map((words) => `v='p q'; e=; l=(m 'n o'); printf '<%s>' start ${words.join(" ")}`);
  const real = (await box.run(["bash"], { stdin: lines.map((line) => `${line}; echo`).join("\n") })).stdout.split("\n");
  lines.forEach((line, index) => {
    const { argv } = effectsOf(world, line).effects.at(-1);
    assertEquals(argv.slice(2).map((word) => `<${word}>`).join(""), real[index], line);
  });
});

Deno.test("no text makes the analysis fail", async () => {
  using box = await corpusSandbox();
  const world = worldOf(box);
  const pieces =
    "rm find git sed xargs sudo env cp tar curl docker ssh python3 node pwsh cmd bash cd -c -e -rf -exec /c -- {} ; | && ( ) $( ` ' \" < > <<E $x ${x%/} ~ * { } [ ] , = \\ \n for in do done if then fi open( for .unlink() checkout stash"
      .split(" ");
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }),
      fc.constantFrom("bash", "powershell"),
      (words, dialect) => {
        const text = words.join(" ");
        for (const command of [text, `python3 -c ${quote(text)}`, `ruby -e ${quote(text)}`]) {
          const { gaps } = effectsOf(world, command, dialect);
          assert(!gaps.some((gap) => gap.includes("failed")), `${command}: ${gaps}`);
        }
      },
    ),
    { ...RUN, numRuns: 10 * RUN.numRuns },
  );
});
