// A new user of tlc in a copy of a prepared checkout, and the turns of their agent.
import { parse } from "@std/jsonc";
import { STOP_HOOK_SECONDS } from "../../../core/checks/result.ts";
import { Agent } from "../../../tests/support/agent.ts";
import { install, useInstalled } from "../../../tests/support/installed.ts";
import { Sandbox } from "../../../tests/support/sandbox.ts";

const EDIT = "./apply-the-change";
const MAX_STOPS = 10;

export async function must(box, argv, options) {
  const { code, stdout, stderr } = await box.run(argv, options);
  if (code !== 0) throw new Error(`${argv.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** Installs tlc and runs plain `tlc init --yes`, which also trusts what it writes. */
export async function newUser({ checkout, path = [], env, prepare }) {
  const box = useInstalled(await install(new Sandbox()), STOP_HOOK_SECONDS);
  Object.assign(box.env, env, { PATH: [...path, box.env.PATH].join(":") });
  await must(box, ["cp", "-a", `${checkout}/.`, box.project]);
  if (prepare) await must(box, ["sh", "-c", prepare]);
  console.log(await must(box, [`${box.home}/.local/bin/tlc`, "init", "--yes"]));
  return box;
}

/** The commands that `tlc init` chose, by kind. */
export function gateCommands(box) {
  const { testCommand, lintCommand } = parse(box.read(".tlc/harness/config.json")).grind;
  return { test: testCommand, lint: lintCommand };
}

/** Runs a gate's command with tlc out of the way. */
export async function isGreen(box, command) {
  return (await box.run(typeof command === "string" ? ["sh", "-c", command] : command, { env: { CI: "1" } })).code ===
    0;
}

export async function cleanAt(box, commit) {
  await box.git("checkout", "-qf", "--detach", commit);
  await box.git("clean", "-qfd", "-e", ".tlc");
}

/** One turn in a session of its own. An agent that is sent back changes nothing, and stops until it is let go. */
export async function turn(box, title, change) {
  const agent = new Agent(box, { session: crypto.randomUUID() });
  const call = { tool_use_id: crypto.randomUUID() };
  await agent.prompt(title);
  await agent.asks(EDIT, call);
  await change();
  await agent.ran(EDIT, call);
  const start = performance.now();
  const stops = [await agent.stop()];
  const seconds = (performance.now() - start) / 1000;
  while (stops.at(-1).followUp && stops.length < MAX_STOPS) stops.push(await agent.stop({ stop_hook_active: true }));
  const status = await box.tlcJson(["gate", "status"]);
  const outcome = status.session?.includes(agent.session) ? status.outcome : "none";
  await agent.send("end");

  console.log(`\n## ${title}: ${outcome}, ${stops.length - 1} send-backs, first stop ${seconds.toFixed(1)} s`);
  for (const { followUp, notice } of stops) {
    if (followUp) console.log(followUp.replace(/^/gm, "  agent | "));
    if (notice) console.log(notice.replace(/^/gm, "  user  | "));
  }
  return { outcome, gates: outcome === "none" ? [] : status.gates, sentBack: stops.length > 1 };
}
