// Whether any regular expression in the source is worse than linear, by recheck's analysis. Nothing here is timed.
import { createRequire } from "node:module";
import { sourceFiles } from "../../tests/support/graph.ts";
import { REPO } from "../../tests/support/sandbox.ts";
import { printTable, progress } from "./report.ts";

const FILES = ["core", "providers", "platform", "hooks", "cli"].flatMap(sourceFiles);
const GIVE_UP_MS = 120_000;

function literalsIn(file, ts) {
  const tree = ts.createSourceFile(file, Deno.readTextFileSync(`${REPO}/${file}`), ts.ScriptTarget.Latest);
  const found = [];
  (function visit(node) {
    if (ts.isRegularExpressionLiteral(node)) {
      const end = node.text.lastIndexOf("/");
      found.push({ file, source: node.text.slice(1, end), flags: node.text.slice(end + 1) });
    }
    ts.forEachChild(node, visit);
  })(tree);
  return found;
}

/** Those that core builds from pieces as it loads, or in order to redact. Seen in a process that has loaded none yet. */
async function built() {
  const script = `const found = [];
    globalThis.RegExp = new Proxy(RegExp, { construct(Real, args) {
      const { source, flags } = new Real(...args);
      const file = /core\\/[\\w/-]+\\.ts/.exec(new Error().stack.split("\\n")[2])?.[0];
      if (file) found.push({ file, source, flags });
      return new Real(...args);
    } });
    for (const file of ${JSON.stringify(sourceFiles("core"))}) await import(new URL(file, "${new URL(
    "../..",
    import.meta.url,
  )}").href);
    (await import("${new URL("../../core/secrets/redact.ts", import.meta.url)}")).redact("a PRIVATE KEY");
    console.log(JSON.stringify(found));`;
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", script], cwd: REPO, stderr: "inherit" })
    .output();
  return JSON.parse(new TextDecoder().decode(stdout));
}

/** A bounded repeat is a constant factor, and a large one would only swamp the analysis. */
function withSmallBounds(source) {
  return source.replace(
    /(?<!\\u?)\{(\d+)(,?)(\d*)\}/g,
    (_, least, comma, most) => `{${Math.min(least, 2)}${comma}${most && Math.min(most, 3)}}`,
  );
}

export async function regexes() {
  const require = createRequire(`${Deno.env.get("TLC_TEST_RECHECK")}/`);
  const { check } = require("recheck");
  const all = [...FILES.flatMap((file) => literalsIn(file, require("typescript"))), ...await built()];
  const unbounded = [...new Map(all.map((each) => [`${each.source}/${each.flags}`, each])).values()]
    .filter(({ source }) => /[*+]|,\}/.test(source));
  const [failed, counts] = [[], { automaton: 0, fuzz: 0 }];
  for (const [index, { file, source, flags }] of unbounded.entries()) {
    // The automaton is a proof, but cannot follow a look-around or a back-reference.
    for (const checker of ["automaton", "fuzz"]) {
      const { status, complexity } = await check(withSmallBounds(source), flags, {
        checker,
        randomSeed: 1,
        timeout: GIVE_UP_MS,
      });
      if (status === "unknown" && checker === "automaton") continue;
      if (status === "safe") counts[checker]++;
      else failed.push([file, `/${source.slice(0, 70)}/`, complexity?.summary ?? "undecided"]);
      break;
    }
    progress("expressions", index + 1, unbounded.length);
  }
  console.log(
    `${all.length} expressions, ${unbounded.length} distinct ones with an unbounded repeat: ` +
      `${counts.automaton} proved linear, ${counts.fuzz} linear under fuzzing`,
  );
  if (failed.length > 0) printTable(["File", "Expression", "Growth"], failed);
  return [{ goal: "none is worse than linear", actual: `${failed.length} are, or may be`, met: failed.length === 0 }];
}
