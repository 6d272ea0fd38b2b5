import { printable } from "../../core/lib/text.ts";
import { HOUR_MS } from "../../core/lib/time.ts";
import { now } from "../../platform/os/system.ts";
import { print } from "../../platform/os/terminal.ts";
import { latestRows } from "../../platform/records/records.ts";
import { grantPass, PASS_MINUTES } from "../../platform/session/passes.ts";
import {
  type Command,
  CommandError,
  countArgument,
  currentProject,
  requireOperator,
  YES_FLAG,
} from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";

/** An older refusal is more likely to be picked by mistake than wanted. */
const MAX_AGE_HOURS = 24;

export const command: Command = {
  summary: "Let the last refused call through, once.",
  usage: "[n]",
  details: `The pass is for that exact call in that directory, and lasts ${PASS_MINUTES} minutes.\n` +
    "With n, it is for the nth refusal or ask, counting from the newest.",
  flags: YES_FLAG,
  maxArgs: 1,
  run(invocation) {
    const project = currentProject(invocation);
    const position = countArgument(invocation.args[0], 1);
    const row = latestRows(project, position, ({ kind }) => kind === "policy.deny")[position - 1];
    const age = row ? now().getTime() - Date.parse(row.ts) : NaN;
    if (!row || !(age >= 0 && age < MAX_AGE_HOURS * HOUR_MS)) {
      const where = shortPath(project.root, invocation.machine);
      throw new CommandError(
        `no such refusal in ${where} in the last ${MAX_AGE_HOURS} hours. \`tlc why\` lists them; run this in the agent's project.`,
      );
    }
    const { rule, command, cwd, seen, call } = row.attrs;
    if (typeof call !== "string") {
      throw new CommandError(
        "that call would change tlc's own policy or a host's hooks, which no pass allows. Make the change yourself.",
      );
    }
    print(
      `Refused by ${printable(`${rule}: ${seen}`)}`,
      `  call  ${printable(String(command))}`,
      `  in    ${shortPath(String(cwd), invocation.machine)}`,
    );
    requireOperator(invocation, "Let it through once?");
    grantPass(invocation.machine, call);
    print(
      `It will go through once in the next ${PASS_MINUTES} minutes. Tell the agent to send exactly the same call again.`,
    );
  },
};
