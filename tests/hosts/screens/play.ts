// The part of `deno task screens` that runs inside the namespace.
import { startModel } from "../rig/model.ts";
import { HostSandbox } from "../rig/session.ts";
import { HOSTS } from "./hosts.ts";
import { SCENES } from "./scenes.ts";
import { Screen } from "./screen.ts";

const [name, columns, ...chosen] = Deno.args;
const unknown = chosen.find((scene) => !SCENES[scene]);
if (unknown) throw new Error(`There is no scene "${unknown}". Choose from ${Object.keys(SCENES).join(", ")}.`);
const { host, ...ui } = HOSTS[name];
using box = await HostSandbox.create(host);
box.env.PATH = `${box.home}/.local/bin:${box.env.PATH}`;
// Codex runs what the user types after `!` in a login shell.
box.write(`${box.home}/.profile`, `PATH='${box.env.PATH}'\n`);
for (const scene of chosen.length > 0 ? chosen : Object.keys(SCENES)) {
  await using model = startModel(host.api, []);
  await using screen = new Screen(box, model, ui, columns);
  await SCENES[scene](screen, box, host.calls);
}
