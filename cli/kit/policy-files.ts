// The one way in which a command changes a config file.
import { jsonSchema } from "../../core/config/json-schema.ts";
import { isObject } from "../../core/lib/json.ts";
import { isWithin } from "../../core/lib/paths.ts";
import { messageOf, printable } from "../../core/lib/text.ts";
import type { TrustRequest } from "../../core/policy/trust.ts";
import { kindOf, writeAtomic } from "../../platform/os/files.ts";
import { readExactText, rewrite } from "../../platform/os/setup-files.ts";
import type { Machine } from "../../platform/os/system.ts";
import { approveEdit } from "../../platform/policy/approvals.ts";
import { machineConfigFile, projectConfigFile, switchesFile } from "../../platform/policy/config.ts";
import { policyFrom, presentSources } from "../../platform/policy/policy.ts";
import { claimSwitches } from "../../platform/policy/switch-marks.ts";
import { grantTrust } from "../../platform/policy/trust-store.ts";
import { stateFile, whyRefused } from "../../platform/session/project-files.ts";
import type { Project } from "../../platform/session/project.ts";
import { JsonDocument } from "../../providers/shared/settings/document.ts";
import { CommandError, currentProject, type Invocation, requireOperator } from "./command.ts";
import { shortPath } from "./format.ts";
import { warn } from "./progress.ts";

export function checkConfigPlace(project: Project, machine: Machine): void {
  const { root, harnessDir } = project;
  const file = `${harnessDir}/config.json`;
  if (isWithin(root, machine.home) || file === machineConfigFile(machine)) {
    throw new CommandError(`${printable(root)} is or holds your home, not a project. Run this in a project's folder.`);
  }
  const refused = whyRefused(file, "write") ?? whyRefused(projectConfigFile(project), "write");
  if (refused) throw new CommandError(`${printable(refused)}, so nothing was written. Remove the link.`);
  if ((kindOf(file) ?? "file") !== "file") {
    throw new CommandError(`.tlc/harness/config.json is not a regular file. Move it away.`);
  }
}

/** Running sessions take the change up, because the operator is behind it. */
export async function writePolicyFile({ machine }: Invocation, path: string, text: string): Promise<void> {
  await approveEdit(machine, path, text);
  rewrite(path, text);
}

/** Sets a dotted key, or removes it when the value is undefined. Comments and layout stay. */
export async function setConfigKey(invocation: Invocation, path: string, key: string, value: unknown): Promise<void> {
  const project = currentProject(invocation);
  if (path === switchesFile(project, invocation.machine)) claimSwitches(path, project);
  let document: JsonDocument;
  try {
    document = new JsonDocument(readExactText(path) ?? '{\n  "version": 1\n}\n');
  } catch (error) {
    throw new CommandError(`${shortPath(path, invocation.machine)} was left alone: ${messageOf(error)}. Fix it first.`);
  }
  const steps = key.split(".");
  if (value === undefined) {
    if (document.get(steps) !== undefined) document.delete(steps);
  } else {
    for (let depth = 1; depth < steps.length; depth++) {
      if (!isObject(document.get(steps.slice(0, depth)))) document.set(steps.slice(0, depth), {});
    }
    document.set(steps, value);
  }
  await writePolicyFile(invocation, path, document.text);
}

/** Sets a key in the layer that overrides every config file. */
export async function setSwitch(invocation: Invocation, key: string, value: unknown): Promise<void> {
  requireOperator(invocation);
  await setConfigKey(invocation, switchesFile(currentProject(invocation), invocation.machine), key, value);
}

/** From the config's own folder. It is ignored by git, so it never goes stale in a repository. */
export const SCHEMA_FILE = "state/config.schema.json";

export function writeSchema(project: Project): void {
  const file = stateFile(project, "config.schema.json", warn);
  if (file === `${project.harnessDir}/${SCHEMA_FILE}`) writeAtomic(file, JSON.stringify(jsonSchema()));
}

export function trustRequests(isChosen: (request: TrustRequest) => boolean, project: Project, machine: Machine): void {
  const { waiting, trusted } = policyFrom(presentSources(project, machine), project, machine, []);
  grantTrust([...waiting, ...trusted].filter(isChosen).map(({ digest }) => digest), project, machine);
}

/** What the operator sets through tlc is trusted. Whatever else the project's config asks for goes on waiting. */
export function trustKey(key: string, project: Project, machine: Machine): void {
  trustRequests((request) => `${request.key}.`.startsWith(`${key}.`), project, machine);
}
