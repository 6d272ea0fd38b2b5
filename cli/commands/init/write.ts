import { syncRulesFiles } from "../../../platform/events/preview.ts";
import { kindOf, makeDirectory } from "../../../platform/os/files.ts";
import { copyFile } from "../../../platform/os/setup-files.ts";
import { expectAgent } from "../../../platform/session/agent-commands.ts";
import type { Project } from "../../../platform/session/project.ts";
import type { Invocation } from "../../kit/command.ts";
import { trustRequests, writePolicyFile, writeSchema } from "../../kit/policy-files.ts";
import { warn } from "../../kit/progress.ts";
import { timestamp } from "../../setup/backup.ts";
import type { Plan } from "./plan.ts";

/** Returns the backup's path, if there is a file to replace. */
function backUpConfig({ file }: Plan, { privateDir }: Project): string | undefined {
  if (!kindOf(file)) return undefined;
  const backup = `${privateDir}/backups/${timestamp()}-config.json`;
  makeDirectory(`${privateDir}/backups`);
  copyFile(file, backup, 0o600);
  return backup;
}

/** Which of the config's settings take effect. What an agent writes waits for the user. */
type Trusted = "all" | "all but gates" | "none";

export async function writeConfig(
  plan: Plan,
  invocation: Invocation,
  project: Project,
  trusted: Trusted,
): Promise<void> {
  const waits = trusted === "all" ? /^(rules|task)\./ : /^(rules|task|grind)\./;
  await writePolicyFile(invocation, plan.file, plan.text);
  writeSchema(project);
  if (trusted === "none") expectAgent(project, "init", false);
  else trustRequests(({ key }) => !waits.test(key), project, invocation.machine);
  for (const warning of await syncRulesFiles(project, invocation.machine)) warn(warning);
}

/** Returns the backup's path, if a file was replaced. */
export async function write(
  plan: Plan,
  invocation: Invocation,
  project: Project,
  trusted: Trusted,
): Promise<string | undefined> {
  const backup = backUpConfig(plan, project);
  await writeConfig(plan, invocation, project, trusted);
  return backup;
}
