// Many projects under one installed tlc, so that a table of cases pays for one install.
import { install, useInstalled } from "../../support/installed.ts";
import { Sandbox } from "../../support/sandbox.ts";

let machine;

/** An empty project folder. Its hooks are the installed ones. */
export async function installedProject(env = {}) {
  const shared = await (machine ??= install(new Sandbox()));
  const project = Deno.makeTempDirSync({ dir: `${shared.root}/projects` });
  return useInstalled(Object.assign(Object.create(shared), { project, env: { ...shared.env, ...env } }));
}

/** A program beside the project. */
export function script(box, name, body) {
  const path = box.write(`${box.project}.bin/${name}`, `#!/bin/sh\n${body}\n`);
  Deno.chmodSync(path, 0o755);
  return path;
}
