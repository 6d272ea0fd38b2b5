// What the before-tool hook adds to an ordinary shell call, as a whole process and as installed.
import { forgetDenoSetup, install, installedTlc, wiredCommand } from "../../tests/support/installed.ts";
import { readReply, Sandbox } from "../../tests/support/sandbox.ts";
import { runHook, shellCall, shellLine } from "./hook-process.ts";
import { measure, printTimes, showMemory } from "./measure.ts";
import { RIVAL, rivalArgv } from "./rival.ts";

const ORDINARY = "git status --short && npm test 2>&1 | tail -20";
const DANGEROUS = "git push --force origin main";
const CONFIG = `{
  // A project's usual few settings.
  "version": 1,
  "floor": {
    "rules": { "work-loss": { "exceptPaths": ["generated/**"] } },
    "custom": { "no-publish": { "verdict": "deny", "commands": ["npm publish"] } }
  }
}`;

const MAX_TIMES_EMPTY = 1.5;
const MAX_TIMES_RIVAL = 0.5;
const MAX_MEGABYTES = 80;

function subject(name, box, command) {
  return { name, box, command, payload: shellCall(box, ORDINARY) };
}

/** A guard that is broken or switched off would be fast too. */
async function assertGuarding(guard) {
  const { stdout } = await runHook(guard);
  if (stdout !== "") throw new Error(`${guard.name} did not pass the ordinary call in silence: ${stdout}`);
  const refusal = await runHook({ ...guard, payload: shellCall(guard.box, DANGEROUS) });
  if (readReply(refusal.stdout).verdict !== "deny") throw new Error(`${guard.name} did not refuse \`${DANGEROUS}\`.`);
}

function targetsFor({ name, median, megabytes }, empty, rival) {
  const ratio = (base, limit) => ({
    goal: `${name}: at most ${limit}x ${base.name}`,
    actual: `${(median / base.median).toFixed(3)}x`,
    met: median / base.median <= limit,
  });
  return [
    ratio(empty, MAX_TIMES_EMPTY),
    ratio(rival, MAX_TIMES_RIVAL),
    { goal: `${name}: under ${MAX_MEGABYTES} MB`, actual: showMemory(megabytes), met: megabytes < MAX_MEGABYTES },
  ];
}

export async function speed({ rounds }) {
  using bare = await install(await new Sandbox().repository());
  using configured = await install(await new Sandbox().repository({ ".tlc/harness/config.json": CONFIG }));
  await installedTlc(configured, ["trust", "--yes"]);
  using other = await new Sandbox().repository();
  forgetDenoSetup(other);

  // The flags spare the baseline a search for config, as an installed hook is spared it.
  const emptyScript = [Deno.execPath(), "run", "--no-config", "--no-lock", other.write(`${other.root}/empty.js`, "")];
  const guards = [
    subject(`${RIVAL.name} ${RIVAL.version}`, other, shellLine(rivalArgv())),
    subject("tlc, no config", bare, wiredCommand(bare, "PreToolUse")),
    subject("tlc, with config", configured, wiredCommand(configured, "PreToolUse")),
  ];
  for (const guard of guards) await assertGuarding(guard);

  const node = (await other.run(["node", "--version"])).stdout.trim();
  console.log(`\`${ORDINARY}\` in a git project, ${rounds} interleaved rounds, Node ${node}`);
  const measured = await measure([subject("empty Deno script", other, shellLine(emptyScript)), ...guards], rounds);
  const [empty, rival, ...ours] = measured;
  printTimes(measured);
  return ours.flatMap((hook) => targetsFor(hook, empty, rival));
}
