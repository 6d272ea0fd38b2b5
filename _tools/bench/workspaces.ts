// The stop hook, as installed, after a change to one leaf of an npm workspace and after one to its shared config.
import { install, installedTlc, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { runHook } from "./hook-process.ts";

const PACKAGES = 20;
const ROUNDS = 3;
const MAX_SHARE = 1 / 5;

/** Every package but the first depends on the first. Each test logs that it ran. */
function workspace() {
  const files = { "package.json": { workspaces: ["packages/*"], scripts: { test: "npm test --workspaces" } } };
  for (let index = 0; index < PACKAGES; index++) {
    const dependencies = index === 0 ? {} : { p0: "*" };
    files[`packages/p${index}/package.json`] = { name: `p${index}`, dependencies, scripts: { test: "node --test" } };
    files[`packages/p${index}/index.js`] = "exports.value = 1;\n";
    files[`packages/p${index}/index.test.js`] = `require("node:test")("has a value", () => {
  require("node:assert").ok(require("./index.js").value);
  require("node:fs").appendFileSync(process.env.HOME + "/runs", "x");
});\n`;
  }
  return files;
}

export async function workspaces() {
  using box = await install(await new Sandbox().repository(workspace()));
  await installedTlc(box, ["init", "--yes"]);
  const hook = (event) =>
    runHook({ box, command: wiredCommand(box, event), payload: box.payload("claude", event, { session_id: "bench" }) });
  const turn = async (path, round, expected) => {
    box.write(`${box.home}/runs`, "");
    await hook("UserPromptSubmit");
    box.write(path, `exports.value = ${round + 2};\n`);
    const start = performance.now();
    await hook("Stop");
    const seconds = (performance.now() - start) / 1000;
    // A hook that ran no test would be fast too.
    const ran = box.read(`${box.home}/runs`).length;
    if (ran !== expected) throw new Error(`A change to ${path} ran the tests of ${ran} packages.`);
    return seconds;
  };
  const times = { whole: [], leaf: [] };
  for (let round = 0; round < ROUNDS; round++) {
    times.whole.push(await turn("shared.js", round, PACKAGES));
    times.leaf.push(await turn("packages/p7/index.js", round, 1));
  }
  const [whole, leaf] = [times.whole, times.leaf].map((each) => each.toSorted((a, b) => a - b)[ROUNDS >> 1]);
  return [{
    goal: `a leaf of ${PACKAGES} packages: at most a fifth of the whole run, ${whole.toFixed(2)} s`,
    actual: `${leaf.toFixed(2)} s`,
    met: leaf <= whole * MAX_SHARE,
  }];
}
