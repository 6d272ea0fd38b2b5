import { assertEquals } from "@std/assert";
import { Sandbox } from "../../support/sandbox.ts";

export const DRIVER = "tests/platform/checks/driver.ts";

export class CopyBox extends Sandbox {
  async call(verb, args, options) {
    const { stdout, stderr } = await this.script(DRIVER, [verb], { stdin: JSON.stringify(args), ...options });
    assertEquals(stderr, "");
    return JSON.parse(stdout);
  }

  async sh(command) {
    const { code, stdout, stderr } = await this.run(["sh", "-ec", command]);
    assertEquals(code, 0, stdout + stderr);
    return stdout;
  }

  capture(options) {
    return this.call("capture", [], options);
  }

  /** Takes a snapshot, lets the agent work, and returns the snapshot. */
  async turn(command) {
    const tree = await this.capture();
    await this.sh(command);
    await this.capture();
    return tree;
  }

  inCopy(tree, command, { texts, directory = ".", seconds = 60, ...options } = {}) {
    return this.call("run", [{ tree, texts }, command, directory, seconds], options);
  }

  async output(...args) {
    const { run, unavailable } = await this.inCopy(...args);
    assertEquals(unavailable, undefined);
    return run.output.trim();
  }

  copies() {
    return [...Deno.readDirSync(this.env.TMPDIR)].map(({ name }) => name).filter((name) => name.startsWith("tlc-copy"));
  }
}
