import { assertEquals } from "@std/assert";
import { installedTlc } from "../../support/installed.ts";
import { brokenRuntime } from "../rig/broken.ts";
import { HostSandbox } from "../rig/session.ts";
import { codex, codexApp } from "./host.ts";

brokenRuntime(codex, codexApp);

Deno.test("codex: trust in another form of the entries is noticed and set again, and is then read without `codex`", async () => {
  using box = await HostSandbox.create(codex);
  const state = async (env) =>
    JSON.parse((await installedTlc(box, ["status", "--json"], { env })).stdout).hosts
      .find(({ name }) => name === "codex").state;
  const config = `${box.home}/.codex/config.toml`;
  box.write(config, box.read(config).replace(/sha256:\w+/g, `sha256:${"0".repeat(64)}`));
  assertEquals(await state(), "hooks-off");
  await installedTlc(box, ["install"]);
  assertEquals([await state(), await state({ PATH: "/usr/bin:/bin" })], ["wired", "wired"]);
});
