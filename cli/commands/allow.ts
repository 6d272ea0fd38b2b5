import { PLAN_GATE } from "../../core/checks/task/task.ts";
import { valueAt } from "../../core/config/keys.ts";
import { compareText, printable } from "../../core/lib/text.ts";
import { HOUR_MS } from "../../core/lib/time.ts";
import type { Row } from "../../core/session/record.ts";
import { now } from "../../platform/os/system.ts";
import { print } from "../../platform/os/terminal.ts";
import { projectConfigFile } from "../../platform/policy/config.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import { latestRows } from "../../platform/records/records.ts";
import { grantPass, PASS_MINUTES } from "../../platform/session/passes.ts";
import { type Project, projectAt } from "../../platform/session/project.ts";
import { latestRefusals } from "../../platform/session/refusals.ts";
import {
  type Command,
  CommandError,
  countArgument,
  currentProject,
  type Invocation,
  requireOperator,
  YES_FLAG,
} from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { checkConfigPlace, setConfigKey, trustKey } from "../kit/policy-files.ts";

/** An older refusal is more likely to be picked by mistake than wanted. */
const MAX_AGE_HOURS = 24;

interface Refused {
  project: Project;
  row: Row;
}

function recentIn(project: Project, count: number): Refused[] {
  return latestRows(project, count, ({ kind }) => kind === "policy.deny").flatMap((row) => {
    const age = now().getTime() - Date.parse(row.ts);
    return age >= 0 && age < MAX_AGE_HOURS * HOUR_MS ? { project, row } : [];
  });
}

/** Newest first: this project's, or every project's if it has none. */
function recentRefusals(invocation: Invocation, count: number): Refused[] {
  const { machine } = invocation;
  const here = recentIn(currentProject(invocation), count);
  if (here.length > 0) return here;
  return [...new Set(latestRefusals(machine).map(({ root }) => root))]
    .flatMap((root) => recentIn(projectAt(root, machine), count))
    .sort((a, b) => compareText(b.row.ts, a.row.ts));
}

async function allowAlways(invocation: Invocation, { project, row }: Refused): Promise<void> {
  const { machine } = invocation;
  const { exceptions = [] } =
    latestRefusals(machine).findLast(({ root, call }) => root === project.root && call === row.attrs.call) ?? {};
  if (exceptions.length === 0) {
    throw new CommandError(
      "no standing exception fits that call: a rule that refused it takes none, or a part of it is unknown or secret. " +
        "`tlc allow` lets it through once.",
    );
  }
  checkConfigPlace(project, machine);
  const { config, waiting } = loadPolicy(project, machine);
  const byKey = Map.groupBy(exceptions, ({ rule, list }) => `floor.rules.${rule}.${list}`);
  // Writing the list would drop, or trust, what the repository has put in it.
  const unreviewed = waiting.find(({ key }) => byKey.has(key));
  if (unreviewed) throw new CommandError(`${unreviewed.key} has entries that you have not trusted. See \`tlc trust\`.`);
  const file = projectConfigFile(project);
  print(`The exception, for ${shortPath(file, machine)}:`);
  for (const [key, added] of byKey) {
    print(...added.map(({ pattern }) => printable(`  ${key} gains ${JSON.stringify(pattern)}`)));
  }
  if (exceptions.some(({ list }) => list === "exceptCommands")) {
    print("A command pattern also covers that command with more arguments.");
  }
  requireOperator(invocation, "Add it?");
  for (const [key, added] of byKey) {
    const patterns = new Set([...valueAt(config, key) as string[], ...added.map(({ pattern }) => pattern)]);
    await setConfigKey(invocation, file, key, [...patterns]);
    trustKey(key, project, machine);
  }
  print("Added. Tell the agent to send the call again. To take it back, remove it from that file.");
}

export const command: Command = {
  summary: "Let the last refused call through, once or from now on.",
  usage: "[n]",
  details: `The pass is for that call in that directory, and lasts ${PASS_MINUTES} minutes.\n` +
    "It takes this project's last refusal, or if there is none, the last in any project.\n" +
    "With n, it is for the nth refusal or ask, counting from the newest.",
  flags: {
    always: { help: "Add the narrowest exception to the project's config, if the floor rule takes one." },
    ...YES_FLAG,
  },
  maxArgs: 1,
  run(invocation) {
    const position = countArgument(invocation.args[0], 1);
    const refused = recentRefusals(invocation, position)[position - 1];
    if (!refused) {
      throw new CommandError(`no such refusal in the last ${MAX_AGE_HOURS} hours. \`tlc why\` lists a project's.`);
    }
    const { rule, command, cwd, seen, call } = refused.row.attrs;
    if (typeof call !== "string") {
      throw new CommandError(
        rule === PLAN_GATE
          ? "that call goes against the active task, which a pass would not change. See `tlc task --help`."
          : "that call would change tlc's own policy or a host's hooks, which no pass allows. Make the change yourself.",
      );
    }
    print(
      `Refused by ${printable(`${rule}: ${seen}`)}`,
      `  call  ${printable(String(command))}`,
      `  in    ${shortPath(String(cwd), invocation.machine)}`,
    );
    if (invocation.flags.always) return allowAlways(invocation, refused);
    requireOperator(invocation, "Let it through once?");
    grantPass(invocation.machine, call);
    print(`It will go through once in the next ${PASS_MINUTES} minutes. Tell the agent to send the same call again.`);
  },
};
