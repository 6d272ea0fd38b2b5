// What the code-graph worker and the skill hint add to their hooks, with a judge that answers at once.
import { endpoint, KEY, machineConfig, program } from "../../tests/core/assist/support.ts";
import { install, installedTlc, wiredCommand } from "../../tests/support/installed.ts";
import { Sandbox } from "../../tests/support/sandbox.ts";
import { until } from "../../tests/support/wait.ts";
import { measure } from "./measure.ts";
import { printTable } from "./report.ts";

const MAX_TIMES_OFF = 2;

/** A session keeps the policy that it began with, so each setting has its own. No prompt repeats. */
function subject(box, setting, event, sample) {
  const payload = box.payload("claude", sample, { session_id: setting });
  const toJSON = () => ({ ...payload, prompt: `Fill in form ${crypto.randomUUID()}.` });
  return { name: `${event}, ${setting}`, box, command: wiredCommand(box, event), payload: { toJSON } };
}

export async function outside({ rounds }) {
  await using judge = endpoint(() => Response.json({ answers: { skill: { choice: "pdf" }, wanted: { noul: 1 } } }));
  using box = await install(await new Sandbox().repository());
  program(box, "codegraph", "true");
  box.write(`${box.home}/.claude/skills/pdf/SKILL.md`, "---\ndescription: Fills in forms.\n---\n");
  Object.assign(box.env, { TYPESAFE_API_KEY: KEY, TLC_TYPESAFE_URL: judge.url });
  const medians = [];
  for (const on of [false, true]) {
    machineConfig(box, { models: { judge: { skillHint: on } }, codeGraph: { enabled: on } });
    for (
      const [event, sample] of [["UserPromptSubmit", "UserPromptSubmit"], ["SessionStart", "SessionStart-startup"]]
    ) {
      medians.push(...await measure([subject(box, on ? "on" : "off", event, sample)], rounds));
    }
  }
  if (judge.requests.length < rounds) throw new Error("The judge was not asked at every prompt.");
  await until(box.root, async () => !(await installedTlc(box, ["graph", "index"])).stderr.includes("Another worker"));
  printTable(
    ["", "Median", "p95"],
    medians.map(({ name, median, p95 }) => [name, ...[median, p95].map((ms) => `${ms.toFixed(1)} ms`)]),
  );
  const ratio = medians[3].median / medians[1].median;
  const goal = `Session start with the worker at most ${MAX_TIMES_OFF}x without`;
  return [{ goal, actual: `${ratio.toFixed(2)}x`, met: ratio <= MAX_TIMES_OFF }];
}
