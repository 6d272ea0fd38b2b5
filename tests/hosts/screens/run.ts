// `deno task screens`: plays scenes in a real host's interactive screen, and prints what the user would see.
import { parseArgs } from "@std/cli/parse-args";
import { REPO, runHermetically } from "../../support/hermetic.ts";
import { fetchPackage } from "../../support/packages.ts";
import { confinement } from "../rig/namespace.ts";
import { HOSTS } from "./hosts.ts";

const USAGE = `Usage: deno task screens <${Object.keys(HOSTS).join("|")}> [scene...] [--columns 80]

Runs the host in tmux, in a scratch home, against a scripted model, with no network but loopback.
It plays every scene of tests/hosts/screens/scenes.ts, if none is named.`;

const { _: [name, ...scenes], columns = 80, help } = parseArgs(Deno.args, { boolean: ["help"] });
if (help || !HOSTS[name] || !Number.isInteger(columns)) {
  console.error(USAGE);
  Deno.exit(help ? 0 : 2);
}
const confined = await confinement();
const modules = { [name]: await fetchPackage(HOSTS[name].host.packages) };
const play = [Deno.execPath(), "run", "-A", "--no-check", `${REPO}/tests/hosts/screens/play.ts`];
Deno.exit(
  await runHermetically([...confined, ...play, name, `${columns}`, ...scenes], {
    TLC_TEST_HOSTS: JSON.stringify(modules),
  }),
);
