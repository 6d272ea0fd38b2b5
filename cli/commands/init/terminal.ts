// `tlc init` with a person at the terminal: one question, and a second only about a gate that did not pass.
import type { CheckResult } from "../../../core/checks/result.ts";
import type { Gate } from "../../../core/config/gates.ts";
import type { Capability } from "../../../core/config/init/menu.ts";
import { printable } from "../../../core/lib/text.ts";
import { askLine, askYesNo, print } from "../../../platform/os/terminal.ts";
import type { Project } from "../../../platform/session/project.ts";
import { CommandError, type Invocation } from "../../kit/command.ts";
import { makePlan, type Plan } from "./plan.ts";
import { showGates } from "./show.ts";
import { tryGates } from "./trial.ts";
import { askCapabilities } from "./wizard.ts";
import { write, writeConfig } from "./write.ts";

function question({ existing, file, menu }: Plan, tries: boolean): string {
  const others = menu.filter(({ key, on }) => on && key !== "grind.enabled").map(({ key }) =>
    key.replace(/\.enabled$/, "").split(".").at(-1)
  );
  if (others.length > 0) print(`Also on: ${others.join(", ")}. The menu explains these and offers more.`);
  if (existing === file) print("This replaces the project's config, and keeps a backup.");
  return `${tries ? "Run these commands now, and turn them on?" : "Write the config?"} [y/N, or m for the menu]`;
}

function meaning(result: CheckResult): string {
  return result.status === "fail" && result.facts?.exit_code !== undefined
    ? "fails already. The agent is sent back only for new failures, and you are told of the old ones"
    : "could not check anything. Until that is mended, turns end as unchecked and you are told so";
}

function declinedAmong(gates: readonly Gate[], results: readonly CheckResult[]): Gate[] {
  return gates.filter(({ name }) => {
    const result = results.find(({ check }) => check === name);
    if (!result || result.status === "pass") return false;
    print("", `The gate "${printable(name)}" ${meaning(result)}.`);
    return !askYesNo("Turn it on all the same?");
  });
}

export async function setUpInTerminal(
  proposed: Plan,
  invocation: Invocation,
  project: Project,
  byAgent: boolean,
): Promise<{ written: Plan; backup?: string; tried: boolean }> {
  let plan = proposed;
  const switched: Capability[] = [];
  const tries = (): boolean => plan.enabled && plan.gates.length > 0 && !byAgent;
  for (;;) {
    showGates(plan);
    const answer = askLine(question(plan, tries())).trim();
    if (/^y(es)?$/i.test(answer)) break;
    if (!/^m(enu)?$/i.test(answer)) throw new CommandError("nothing was written.");
    switched.push(...askCapabilities(plan.menu));
    plan = makePlan(invocation, project, { switched, declined: [] });
    print("");
  }
  if (byAgent && plan.loosened.length > 0) throw new CommandError("only the user may loosen tlc. Nothing was written.");
  if (!tries()) {
    return { written: plan, backup: await write(plan, invocation, project, byAgent ? "none" : "all"), tried: false };
  }

  // The config is part of the tree that the verdicts are kept for. Until they are seen, no hook may run its commands.
  const backup = await write(plan, invocation, project, "all but gates");
  print("");
  const declined = declinedAmong(plan.gates, await tryGates(project, invocation.machine));
  if (declined.length > 0) plan = makePlan(invocation, project, { switched, declined });
  await writeConfig(plan, invocation, project, "all");
  print("");
  return { written: plan, backup, tried: true };
}
