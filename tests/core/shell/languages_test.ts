// A file of its own, because a language stays loaded once a test has used it.
import { assertEquals } from "@std/assert";
import { analyze, commandReader } from "../../../core/shell/analyze.ts";
import { worldFor } from "../../../platform/session/world.ts";
import { corpusSandbox } from "../../support/sandbox.ts";

const worldOf = ({ project, home, tlcHome, env }) =>
  worldFor([project], { home, tlcHome, binDir: `${home}/bin`, env: (name) => env[name] });

Deno.test("code in a language that is not loaded is a gap", async () => {
  using box = await corpusSandbox();
  const read = await commandReader(worldOf(box));
  assertEquals(read(`ruby -e 'File.delete("a")'`, box.project).gaps, ["its script code was not read"]);
});

Deno.test("a language that only another's code starts is loaded too", async () => {
  using box = await corpusSandbox();
  const command = `python3 - <<'EOF'\nsubprocess.run(["node", "-e", "fs.rmSync('a')"])\nEOF`;
  const { effects, gaps } = await analyze({ kind: "shell", command, dialect: "bash" }, box.project, worldOf(box));
  assertEquals(gaps, []);
  assertEquals(effects.filter(({ kind }) => kind === "delete").map(({ target }) => target.given), ["a"]);
});
