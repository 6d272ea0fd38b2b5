import { parse } from "@std/jsonc";
import { commandText } from "../../../core/config/gates.ts";
import { listed, printable } from "../../../core/lib/text.ts";
import { syncRulesFiles } from "../../../platform/events/preview.ts";
import { kindOf, makeDirectory } from "../../../platform/os/files.ts";
import { copyFile } from "../../../platform/os/setup-files.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { askYesNo, hasTerminal, paint, print, printJson } from "../../../platform/os/terminal.ts";
import { projectConfigFile } from "../../../platform/policy/config.ts";
import { expectAgentInit, isAgentInit } from "../../../platform/session/agent-init.ts";
import type { Project } from "../../../platform/session/project.ts";
import {
  type Command,
  CommandError,
  currentProject,
  type Invocation,
  isInAgentShell,
  JSON_FLAG,
  requireOperator,
  UsageError,
  YES_FLAG,
} from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { checkConfigPlace, trustRequests, writePolicyFile, writeSchema } from "../../kit/policy-files.ts";
import { warn } from "../../kit/progress.ts";
import { printLines } from "../../kit/report.ts";
import { columns } from "../../kit/table.ts";
import { timestamp } from "../../setup/backup.ts";
import { makePlan, type Plan, SET_ONE } from "./plan.ts";
import { shareHooks } from "./shared.ts";

const CONFIG = ".tlc/harness/config.json";

function show({ gates, notes, warnings, text, file }: Plan, machine: Machine): void {
  const rows = gates.map(({ name, command, source }) => [name, commandText(command), `from ${source}`].map(printable));
  const paragraphs = [
    rows.length > 0 ? ["Gates:", ...columns(rows)] : [],
    [...notes.map(printable), ...warnings.map((warning) => `${paint("yellow", "Warning:")} ${printable(warning)}`)],
    [`${shortPath(file, machine)}:`, ...text.trimEnd().split(/\r?\n/).map((line) => `  ${printable(line)}`)],
  ];
  for (const lines of paragraphs) if (lines.length > 0) print(...lines, "");
}

/** Why the plan cannot be written, if so. */
function obstacle(
  { existing, file, loosened }: Plan,
  { flags, machine }: Invocation,
  byAgent: boolean,
): string | undefined {
  if (byAgent && existing) {
    return "this project has a config already, which only the user may replace, in their own terminal.";
  }
  if (byAgent && loosened.length > 0) return `only the user may set ${listed(loosened)}. Leave that out.`;
  if (existing && !flags.force) {
    return existing === file
      ? `${CONFIG} already exists, and was left alone. Add --force to replace it; a backup is kept.`
      : `this worktree follows ${shortPath(existing, machine)}. Add --force to give it a config of its own.`;
  }
  return undefined;
}

/** Returns the backup's path, if a file was replaced. */
async function write(
  plan: Plan,
  invocation: Invocation,
  project: Project,
  byAgent: boolean,
): Promise<string | undefined> {
  const backup = kindOf(plan.file) && `${project.privateDir}/backups/${timestamp()}-config.json`;
  if (backup) {
    makeDirectory(`${project.privateDir}/backups`);
    copyFile(plan.file, backup, 0o600);
  }
  await writePolicyFile(invocation, plan.file, plan.text);
  writeSchema(project);
  if (byAgent) expectAgentInit(project, false);
  else trustRequests(({ key }) => !key.startsWith("rules."), project, invocation.machine);
  for (const warning of await syncRulesFiles(project, invocation.machine)) warn(warning);
  return backup;
}

function nextSteps({ gates, enabled }: Plan, byAgent: boolean): string[] {
  if (byAgent && gates.length > 0) {
    return ["An agent wrote these commands, so they do not run until the user runs `tlc trust` in their own terminal."];
  }
  if (gates.length === 0) return [`No gate is set. To add one, run ${SET_ONE}, then \`tlc grind on\`.`];
  return [
    enabled
      ? "When a turn that changed code ends, the gates run, and the agent is sent back until they pass."
      : "The lint and test gates are off until you run `tlc grind on`.",
    "Try them now with `tlc gate run`.",
    "They are trusted on this machine. If you commit the file, others run `tlc trust` once.",
  ];
}

function asJson(
  { file, existing, text, gates, notes, warnings, menu }: Plan,
  written: boolean,
  backup?: string,
): unknown {
  return {
    file,
    existing: existing ?? null,
    config: parse(text),
    gates: gates.map(({ kind, directory, command, source }) => ({ kind, directory, command, source })),
    notes,
    warnings,
    menu,
    written,
    backup: backup ?? null,
  };
}

export const command: Command = {
  summary: "Find the project's test and lint commands, and turn on the gates and the contract.",
  details: `It reads the project's files, runs nothing, and writes ${CONFIG}.`,
  flags: {
    ...YES_FLAG,
    write: { help: "The same as --yes." },
    minimal: { help: "Write a stub with the gates off, without a question." },
    "dry-run": { help: "Show what would be written, and write nothing." },
    "stdin-json": { help: "Take the config from stdin. Add --write or --yes to write it." },
    shared: { help: "Also write hook entries with no machine paths, for teammates and cloud agents." },
    force: { help: "Replace an existing config, after keeping a backup." },
    ...JSON_FLAG,
  },
  async run(invocation) {
    const { flags, machine } = invocation;
    if (flags.minimal && flags["stdin-json"]) throw new UsageError("give --minimal or --stdin-json, not both.");
    const project = currentProject(invocation);
    checkConfigPlace(project, machine);
    const agreed = Boolean(flags.yes || flags.write || flags.minimal) && !flags["dry-run"];
    if (flags.shared) {
      if (!flags["dry-run"] && !agreed) {
        requireOperator(invocation, "Write hook entries into this project, to be committed?");
      }
      const healthy = printLines(await shareHooks(project, machine, flags["dry-run"] === true));
      if (!healthy || kindOf(projectConfigFile(project))) return healthy ? 0 : 1;
    }
    const byAgent = isAgentInit(project) || isInAgentShell(machine);
    const plan = makePlan(invocation, project, hasTerminal() && !agreed && !flags["dry-run"] && !flags.json);
    const blocked = obstacle(plan, invocation, byAgent);

    if (flags.json) {
      const writes = agreed && !blocked;
      printJson(asJson(plan, writes, writes ? await write(plan, invocation, project, byAgent) : undefined));
      if (agreed && blocked) throw new CommandError(blocked);
      return;
    }
    // A proposal that will not be written would bury the reason.
    if (flags["dry-run"] || !plan.existing || flags.force) show(plan, machine);
    if (flags["dry-run"]) return print(`Dry run: ${blocked ?? "nothing was written."}`);
    if (blocked) throw new CommandError(blocked);
    if (!agreed) {
      if (!hasTerminal()) {
        throw new CommandError("nothing was written. Add --yes to write this, or run it in a terminal.");
      }
      const action = plan.existing === plan.file ? "Replace the config with this" : "Write this";
      const question = `${action}${plan.gates.length > 0 ? ", and trust its commands" : ""}?`;
      if (!askYesNo(question)) throw new CommandError("nothing was written.");
    }
    const backup = await write(plan, invocation, project, byAgent);
    print(
      `Wrote ${CONFIG}.${backup ? ` The old one is at ${shortPath(backup, machine)}.` : ""}`,
      ...nextSteps(plan, byAgent),
    );
  },
};
