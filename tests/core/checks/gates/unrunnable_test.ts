import { assert, assertEquals, assertMatch } from "@std/assert";
import { whyUnrunnable } from "../../../../core/checks/gates/verdict.ts";
import { Sandbox } from "../../../support/sandbox.ts";
import { FAILED_RUNS, output } from "../findings/support.ts";

const why = (output, exitCode = 1) => whyUnrunnable({ exitCode, output });

// Written by hand, not captured.
const FAULTS = [
  "make: pytest: No such file or directory\nmake: *** [Makefile:2: test] Error 127",
  "/bin/sh: 1: vitest: not found\nerror Command failed with exit code 127.",
  "sh: 1: vitest: not found\n ELIFECYCLE  Test failed. See above for more details.",
  "error: Failed to spawn: `pytest`\n  Caused by: No such file or directory (os error 2)",
  "Command not found: pytest",
  "bundler: command not found: rspec",
  "/usr/bin/python3: No module named pytest",
  "Usage Error: Couldn't find the node_modules state file - running an install might help (findPackageLocation)",
  "Error: Cannot find module '/project/node_modules/jest/bin/jest.js'",
  "Could not find rake-13.0.6 in locally installed gems",
  "npm error code ENOTFOUND\nnpm error syscall getaddrinfo",
  "Error: Error when performing the request to https://registry.example/pnpm/latest; for troubleshooting help",
  "error: Failed to fetch: `https://index.example/simple/pytest/`",
  "WARNING: Retrying (Retry(total=0, connect=None)) after connection broken by 'NewConnectionError'",
  "error: failed to get `serde` as a dependency\n\nCaused by:\n  download of config.json failed",
  'a.go:4:2: example.com/b@v1.0.0: Get "https://proxy.example/b.zip": dial tcp: no such host\nFAIL\ta [setup failed]',
  "[ERROR] Failed to execute goal on project a: Could not transfer artifact b:c:pom:1 from/to central",
  " ERR_PNPM_UNSUPPORTED_ENGINE  Unsupported environment (bad pnpm and/or Node.js version)",
  "go: go.mod requires go >= 1.26 (running go 1.21; GOTOOLCHAIN=local)",
  "Error: ENOSPC: no space left on device, write",
  "Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?",
];

Deno.test("a fault of the machine is told apart, also after much output", () => {
  for (const fault of FAULTS) assert(why(`${"building\n".repeat(1000)}${fault}\n`), fault);
});

Deno.test("the same words are no fault when a test failed", () => {
  for (const fault of FAULTS) {
    assertEquals(why(`not ok 1 - installs\n${fault}\n`), undefined, fault);
    assertEquals(why(`${fault}\n3 examples, 1 failure\n`, 127), undefined, fault);
  }
});

Deno.test("no real failure is a fault, nor is a module that the project's code lacks", () => {
  for (const name of FAILED_RUNS) assertEquals(why(output(name)), undefined, name);
  assertEquals(why("Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'dep' imported from /project/a.js"), undefined);
  assertEquals(why("ModuleNotFoundError: No module named 'dep'"), undefined);
});

Deno.test("a tool that a script can do without is no fault", () => {
  assertEquals(why("sh: 1: tput: not found\nthe schema differs\nmake: *** [Makefile:2: test] Error 1"), undefined);
});

Deno.test("a tool that is missing behind the real npm is named", async () => {
  using box = new Sandbox();
  box.write("package.json", { scripts: { test: "no-such-runner" } });
  const { code, stdout, stderr } = await box.run(["npm", "test", "--no-update-notifier"]);
  assertMatch(why(stdout + stderr, code), /no-such-runner.*not found/);
});
