// A real host whose tlc cannot start. If the guard fails, the call only makes a file in the sandbox.
import { assert, assertFalse, assertStringIncludes } from "@std/assert";
import { BROKEN_RUNTIME } from "../../../cli/setup/repair.ts";
import { installedTlc } from "../../support/installed.ts";
import { DONE } from "./conformance.ts";
import { HostSandbox } from "./session.ts";

/** `withNotices` is the form of the host that shows notices to the user, if it has one. */
export function brokenRuntime(host, withNotices) {
  Deno.test(`${host.name}: a runtime that cannot start`, async (test) => {
    using box = await HostSandbox.create(host);
    const runtime = `${box.tlcHome}/runtime`;
    const attempt = (options) => box.play([host.calls.shell("echo x > made.txt"), DONE], options);

    await test.step("with the build removed, a call does not run, the turn ends, and the reason is given", async () => {
      Deno.removeSync(`${runtime}/tlc-builds`, { recursive: true });
      const { notices } = await attempt({ host: withNotices });
      assertFalse(box.exists("made.txt"));
      if (withNotices) assertStringIncludes(notices.join("\n"), BROKEN_RUNTIME);
    });

    await test.step("with the launcher removed, a call does not run", async () => {
      Deno.renameSync(`${runtime}/tlc`, `${runtime}/away`);
      await attempt().finally(() => Deno.renameSync(`${runtime}/away`, `${runtime}/tlc`));
      assertFalse(box.exists("made.txt"));
    });

    await test.step("after `tlc install` it runs", async () => {
      await installedTlc(box, ["install"]);
      await attempt();
      assert(box.exists("made.txt"));
    });
  });
}
