// What uninstall takes away. The machine home may be a folder that others use, so everything is removed by name.
import { attempt } from "../../core/lib/attempt.ts";
import { basename, dirname, isWithin } from "../../core/lib/paths.ts";
import { listNames, readHead, realPath, remove, rename } from "../../platform/os/files.ts";
import { removeAfterExit } from "../../platform/os/remove-running.ts";
import { executable } from "../../platform/os/self.ts";
import { exists, removeIfEmpty } from "../../platform/os/setup-files.ts";
import { IS_WINDOWS, type Machine } from "../../platform/os/system.ts";
import { machineConfigFile } from "../../platform/policy/config.ts";
import { spoolFile } from "../../platform/records/records.ts";
import { refusalsFile } from "../../platform/session/refusals.ts";
import { noteUninstall, uninstallStamp } from "../../platform/session/uninstall-stamp.ts";
import { shortPath } from "../kit/format.ts";
import { deactivateHost } from "./activation.ts";
import { launcherBehind } from "./bin-command.ts";
import { applyEdit, planUnwiring } from "./hooks-file.ts";
import { allHosts, fileFault, type Host } from "./host.ts";
import { buildNamedIn } from "./launcher.ts";
import { layoutOf } from "./layout.ts";
import { readReceipt, type Receipt } from "./receipt.ts";
import { reviewerFile } from "./reviewer.ts";
import { installedSkills, writeSkills } from "./skills.ts";

export interface Step {
  label: string;
  /** What goes. */
  what: string;
  /** Why it cannot be done. */
  fault?: string;
  /** Set for a step that must wait until no host names the runtime. */
  needsUnwired?: boolean;
  /** May return a note for the user. */
  run?(): string | void | Promise<string | void>;
}

/** The folders of our state, and how we name what is in them. */
const STATE: Record<string, RegExp> = {
  projects: /-[0-9a-f]{16}$/,
  approvals: /^approvals\.json/,
  passes: /^[0-9a-f]{64}\.json/,
};

/** The operator wrote these, and harness-toolkit reads them too, so even a purge keeps them. */
const GLOBAL_LESSONS = "state/lessons.json";

function hostSteps(host: Host, machine: Machine, receipt: Receipt): Step[] {
  const label = host.provider.title;
  const path = shortPath(host.file, machine);
  try {
    const edit = planUnwiring(host, receipt);
    if (edit.before === edit.after) return [];
    const what = edit.after === undefined ? `${path}, which holds only tlc's entries` : `tlc's entries from ${path}`;
    const run = async (): Promise<string> => {
      if (exists(layoutOf(machine).launcher)) noteUninstall(machine);
      const left = await deactivateHost(host, machine);
      return `Backup: ${shortPath(applyEdit(host, edit, machine)!, machine)}${left ? `. ${left}` : ""}`;
    };
    return [{ label, what, run }];
  } catch (error) {
    return [{ label, what: path, fault: fileFault(host, error, machine, "tlc uninstall --yes") }];
  }
}

/** The host's present file and any wired earlier, each once however it is linked. */
function wiredFiles(host: Host, receipt: Receipt): Host[] {
  const earlier = Object.keys(receipt.files).filter((file) => receipt.files[file]!.host === host.provider.name);
  const files = [...earlier, host.file];
  return files.filter((file, index) => files.findIndex((other) => realPath(other) === realPath(file)) === index)
    .map((file) => ({ ...host, file }));
}

function commandSteps(machine: Machine, receipt: Receipt): Step[] {
  const { command, launcher } = layoutOf(machine);
  const ours = (path: string): boolean => {
    const target = launcherBehind(path);
    return target !== undefined && realPath(target) === realPath(launcher);
  };
  return [...new Set([command, ...Object.keys(receipt.commands)])].filter(ours).map((path) => ({
    label: "command",
    what: shortPath(path, machine),
    needsUnwired: true,
    run(): string | undefined {
      remove(path);
      const { displaced } = receipt.commands[path] ?? {};
      if (displaced === undefined || !exists(displaced)) return undefined;
      rename(displaced, path);
      return "The `tlc` that was there before is back.";
    },
  }));
}

function pathsStep(label: string, what: string, paths: string[], parents: string[]): Step[] {
  if (!paths.some(exists)) return [];
  const run = (): void => {
    for (const path of paths) remove(path, { recursive: true });
    parents.forEach(removeIfEmpty);
  };
  return [{ label, what, needsUnwired: true, run }];
}

function runtimeSteps(paths: string[], machine: Machine): Step[] {
  const { runtime, builds, spare, cache } = layoutOf(machine);
  const inUse = IS_WINDOWS && isWithin(runtime, executable()) ? [builds, spare, cache] : [];
  const steps = pathsStep("runtime", shortPath(runtime, machine), paths.filter((path) => !inUse.includes(path)), [
    runtime,
  ]);
  return inUse.length === 0 ? steps : steps.map((step) => ({
    ...step,
    async run(): Promise<string> {
      await step.run?.();
      removeAfterExit(runtime, inUse.map(basename));
      return "The copy that is running goes when this command ends.";
    },
  }));
}

function skillSteps({ provider, file }: Host, machine: Machine): Step[] {
  // The host may have been wired under another config directory than the present one.
  const folder = provider.skillsDir?.(machine).replace(dirname(provider.hooksFile(machine)), () => dirname(file));
  const run = (): void => writeSkills(folder, machine, { removing: true });
  return installedSkills(folder).map((path) => ({
    label: provider.title,
    what: `the skill ${shortPath(dirname(path), machine)}`,
    run,
  }));
}

function reviewerSteps({ provider, file }: Host, machine: Machine): Step[] {
  const path = provider.agents?.file(machine).replace(dirname(provider.hooksFile(machine)), () => dirname(file));
  const found = attempt(() => reviewerFile(provider, machine, path));
  if (!found || found.state === "absent" || found.state === "foreign") return [];
  const run = (): string | undefined => {
    const backup = found.remove();
    return backup && `Backup: ${shortPath(backup, machine)}`;
  };
  return [{ label: provider.title, what: `the reviewer ${shortPath(found.path, machine)}`, run }];
}

function statePaths(machine: Machine): string[] {
  const { tlcHome } = machine;
  const refusals = refusalsFile(machine);
  return Object.entries(STATE).flatMap(([folder, pattern]) =>
    listNames(`${tlcHome}/state/${folder}`).filter((name) => pattern.test(name))
      .map((name) => `${tlcHome}/state/${folder}/${name}`)
  ).concat(refusals, `${refusals}.lock`, spoolFile(machine), `${tlcHome}/${GLOBAL_LESSONS}.lock`);
}

export async function uninstallSteps(machine: Machine, purge: boolean): Promise<Step[]> {
  const { launcher, builds, spare, cache, downloads, receipt: receiptFile, lock } = layoutOf(machine);
  const receipt = readReceipt(machine);
  const hosts = (await allHosts(machine)).flatMap((host) => wiredFiles(host, receipt));
  const ownLauncher = buildNamedIn(readHead(launcher) ?? "") === undefined ? [] : [launcher];
  const runtimePaths = [...ownLauncher, builds, spare, cache, downloads, receiptFile, lock, uninstallStamp(machine)];
  const state = `${machine.tlcHome}/state`;
  const stateFolders = [...Object.keys(STATE).map((folder) => `${state}/${folder}`), state];
  const stateName = `records, sessions, passes and snapshots in ${shortPath(state, machine)}`;
  return [
    ...hosts.flatMap((host) => hostSteps(host, machine, receipt)),
    ...hosts.flatMap((host) => skillSteps(host, machine)),
    ...hosts.flatMap((host) => reviewerSteps(host, machine)),
    ...commandSteps(machine, receipt),
    ...runtimeSteps(runtimePaths, machine),
    ...pathsStep("state", stateName, purge ? statePaths(machine) : [], stateFolders),
  ];
}

export function keptFiles(machine: Machine, purge: boolean): string[] {
  const state = `${machine.tlcHome}/${purge ? GLOBAL_LESSONS : "state"}`;
  return [machineConfigFile(machine), layoutOf(machine).backups, state].filter(exists);
}
