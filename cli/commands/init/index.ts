import { parse } from "@std/jsonc";
import { listed } from "../../../core/lib/text.ts";
import { kindOf } from "../../../platform/os/files.ts";
import { hasTerminal, print, printJson } from "../../../platform/os/terminal.ts";
import { projectConfigFile } from "../../../platform/policy/config.ts";
import { isAgentExpected } from "../../../platform/session/agent-commands.ts";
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
import { checkConfigPlace } from "../../kit/policy-files.ts";
import { printLines } from "../../kit/report.ts";
import { makePlan, type Plan, SET_ONE } from "./plan.ts";
import { shareHooks } from "./shared.ts";
import { showPlan } from "./show.ts";
import { setUpInTerminal } from "./terminal.ts";
import { write } from "./write.ts";

const CONFIG = ".tlc/harness/config.json";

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

function nextSteps({ gates, enabled }: Plan, byAgent: boolean, tried: boolean): string[] {
  if (byAgent && gates.length > 0) {
    return ["An agent wrote these commands, so they do not run until the user runs `tlc trust` in their own terminal."];
  }
  if (gates.length === 0) return [`No gate is set. To add one, run ${SET_ONE}, then \`tlc grind on\`.`];
  return [
    enabled
      ? "When a turn that changed code ends, the gates run, and the agent is sent back for any new failure."
      : "The lint and test gates are off until you run `tlc grind on`.",
    ...tried ? [] : ["Try them now with `tlc gate run`."],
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
  summary: "Find this project's test and lint commands, and make them gates.",
  details:
    `It reads the project's files and writes ${CONFIG}. In a terminal it asks first, and tries\nthe commands. With --yes it runs nothing.`,
  flags: {
    ...YES_FLAG,
    write: { help: "The same as --yes." },
    minimal: { help: "Write a bare config with the gates off, without a question." },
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
    const byAgent = isAgentExpected(project, "init") || isInAgentShell(machine);
    const plan = makePlan(invocation, project);
    const trusted = byAgent ? "none" : "all";
    const blocked = obstacle(plan, invocation, byAgent);

    if (flags.json) {
      const writes = agreed && !blocked;
      printJson(asJson(plan, writes, writes ? await write(plan, invocation, project, trusted) : undefined));
      if (agreed && blocked) throw new CommandError(blocked);
      return;
    }
    const asks = hasTerminal() && !agreed && !flags["dry-run"];
    // A proposal that will not be written would bury the reason.
    if (!asks && (flags["dry-run"] || !plan.existing || flags.force)) showPlan(plan, machine);
    if (flags["dry-run"]) return print(`Dry run: ${blocked ?? "nothing was written."}`);
    if (blocked) throw new CommandError(blocked);
    if (!agreed && !asks) {
      throw new CommandError("nothing was written. Add --yes to write this, or run it in a terminal.");
    }
    const { written, backup, tried } = asks
      ? await setUpInTerminal(plan, invocation, project, byAgent)
      : { written: plan, backup: await write(plan, invocation, project, trusted), tried: false };
    print(
      `Wrote ${CONFIG}.${backup ? ` The old one is at ${shortPath(backup, machine)}.` : ""}`,
      ...nextSteps(written, byAgent, tried),
    );
  },
};
