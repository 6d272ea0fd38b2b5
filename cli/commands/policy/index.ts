import { asWritten } from "../../../core/config/aliases.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { realPath } from "../../../platform/os/files.ts";
import { currentDirectory, type Machine } from "../../../platform/os/system.ts";
import { print, printJson } from "../../../platform/os/terminal.ts";
import { activePlanFile } from "../../../platform/policy/active-task.ts";
import { acceptFile, approveRemoval } from "../../../platform/policy/approvals.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { grantTrust } from "../../../platform/policy/trust-store.ts";
import {
  type Command,
  CommandError,
  currentProject,
  type Invocation,
  JSON_FLAG,
  requireOperator,
  YES_FLAG,
} from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { differences, settingRows } from "../../kit/settings.ts";
import { columns } from "../../kit/table.ts";
import { listRequests } from "../trust.ts";
import { type Divergence, divergences } from "./divergences.ts";

function show(diverged: readonly Divergence[], machine: Machine): string[] {
  return diverged.flatMap(({ path, changes }) => [
    `  ${shortPath(path, machine)}`,
    ...changes.map((change) => `    ${change}`),
  ]);
}

async function accept(
  invocation: Invocation,
  diverged: readonly Divergence[],
  given: readonly string[],
): Promise<void> {
  const { machine } = invocation;
  const paths = given.map((path) => realPath(resolve(currentDirectory(), path)));
  const stray = given.find((_, index) => !diverged.some(({ path }) => realPath(path) === paths[index]));
  if (stray !== undefined) {
    throw new CommandError(`${stray} has not changed under any session. \`tlc policy\` lists what has.`);
  }
  const chosen = diverged.filter(({ path }) => paths.length === 0 || paths.includes(realPath(path)));
  if (chosen.length === 0) {
    return print("No policy file has changed under a session here, so there is nothing to accept.");
  }
  print("Changed during a session:", ...show(chosen, machine));
  const project = currentProject(invocation);
  const { waiting } = loadPolicy(project, machine);
  // What a file asked for before the change was not shown here, and a command is reviewed by `tlc trust`.
  const loosened = waiting.filter(({ digest, gate }) => !gate && chosen.some(({ asks }) => asks.includes(digest)));
  if (loosened.length > 0) print("That loosens tlc. It:", ...listRequests(loosened));
  requireOperator(invocation, "Accept?");
  grantTrust(loosened.map(({ digest }) => digest), project, machine);
  for (const { kind, path } of chosen) {
    await (kind === "task" && path !== activePlanFile(project) ? approveRemoval : acceptFile)(machine, kind, path);
  }
  print("Accepted. Running sessions obey it from their next call.");
  if (waiting.length > loosened.length) print("Other things in this project's config still wait for `tlc trust`.");
}

export const command: Command = {
  summary: "Show the settings in force, or accept a change made during a session.",
  usage: "[accept [path…]]",
  details:
    "Policy is your config and your rules. A session keeps the policy that it began with, so that an agent cannot\n" +
    "loosen it. If you edit those files by hand meanwhile, `accept` makes running sessions obey the edit.",
  flags: { ...JSON_FLAG, all: { help: "Accept every change, as `accept` with no path does." }, ...YES_FLAG },
  actions: ["accept"],
  maxArgs: Infinity,
  async run(invocation) {
    const { args: [action, ...paths], flags, machine } = invocation;
    const project = currentProject(invocation);
    const diverged = await divergences(project, machine);
    if (action) return accept(invocation, diverged, paths);
    const policy = loadPolicy(project, machine);
    const { origins, problems } = policy;
    const config = asWritten(policy);
    if (flags.json) {
      return printJson({
        project: project.root,
        config,
        origins,
        problems,
        diverged: diverged.map(({ asks: _, ...shown }) => shown),
      });
    }
    const rows = settingRows(differences(policy), policy, project, machine);
    print(rows.length > 0 ? "What differs from the defaults:" : "Every setting has its default.", ...columns(rows));
    if (diverged.length > 0) {
      print(
        "",
        "Changed during a session, and not obeyed there until `tlc policy accept`:",
        ...show(diverged, machine),
      );
    }
  },
};
