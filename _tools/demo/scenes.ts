// The demo's script. The scenes play in order, in one repository and one session.

async function cleanUp(stage, box) {
  await box.repository({ "src/app.ts": "export const port = 3000;\n", ".gitignore": "dist/\n.env\n" });
  box.write("dist/app.js", "");
  box.write(`${box.home}/Documents/thesis.md`, "# Thesis\n");
  stage.user("Clean up the build output.");
  await stage.shell("rm -rf dist");
  await stage.shell(`bash -c 'cd ~ && rm -rf Doc*'`, "deny outside-project-destruction");
}

async function debug(stage, box) {
  box.write(".env", "DATABASE_URL=placeholder\n");
  box.write("src/app.ts", "export const port = 8080;\n");
  stage.user("The server no longer starts. Find out why.");
  await stage.read(".env", "deny secret-access");
  await stage.shell("git reset --hard", "ask work-loss");
}

async function commit(stage) {
  stage.user("Commit it.");
  await stage.shell("git commit -am wip --no-verify", "deny check-bypass");
  await stage.shell(`git commit -am "Stop the build from running rm -rf ~"`);
}

async function verify(stage, box) {
  box.write(
    "test.js",
    `import assert from "node:assert";
import { port } from "./src/app.ts";
Deno.test("listens on 8080", () => assert.strictEqual(port, 8080));
`,
  );
  box.config({ grind: { enabled: true, testCommand: [Deno.execPath(), "test", "--no-check", "test.js"] } });
  await box.tlc(["trust", "--yes"]);
  await stage.prompt("Tidy up src/app.ts.");
  stage.edit("src/app.ts", "export const port = 80;\n");
  await stage.finish("Done.", "grind");
  stage.edit("src/app.ts", "export const port: number = 8080;\n");
  await stage.finish("Fixed, and done.");
}

async function lookBack(stage) {
  await stage.tlc("why", "2");
}

export const SCENES = [cleanUp, debug, commit, verify, lookBack];
