// The steps of an install, each giving a line of its report.
import { messageOf, printable } from "../../core/lib/text.ts";
import { whileLocked } from "../../platform/os/locks.ts";
import { currentDirectory, type Machine } from "../../platform/os/system.ts";
import { askYesNo, hasTerminal } from "../../platform/os/terminal.ts";
import { migrateAllTrust } from "../../platform/policy/trust-store.ts";
import { projectFor } from "../../platform/session/project.ts";
import { CommandError, type Invocation } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import type { Line } from "../kit/report.ts";
import { activateHost } from "./activation.ts";
import { commandState, pathWarning, placeCommand } from "./bin-command.ts";
import { applyEdit, noteWiring, planWiring } from "./hooks-file.ts";
import { absentLines, allHosts, fileFault, type Host, rejectionOf, switchedOff } from "./host.ts";
import { layoutOf } from "./layout.ts";
import { runningOrigin } from "./origin.ts";
import { predecessorLines } from "./predecessor.ts";
import { readReceipt, type Receipt, saveReceipt } from "./receipt.ts";
import { reviewerFile } from "./reviewer.ts";
import { activate, launcherDefaults } from "./runtime.ts";
import { HARMLESS, REFUSED, selfCheck } from "./self-check.ts";
import { writeSkills } from "./skills.ts";
import { stageBuild, type Staged } from "./stage.ts";
import { warmCache } from "./warm.ts";

function runtimeLine({ build, fresh, compileFailure, hookMs }: Staged, machine: Machine): Line {
  const form = build.form === "compiled" ? "compiled" : "a bundle with its own copy of Deno";
  return {
    label: "runtime",
    text: `${shortPath(layoutOf(machine).runtime, machine)}, ${form}${fresh ? "" : " (unchanged)"}`,
    notes: [
      compileFailure && `Not compiled: ${compileFailure}. The bundle does the same job.`,
      hookMs === undefined
        ? undefined
        : `It passed a trial session with a gate. The hook before a call takes ${hookMs} ms.`,
    ],
  };
}

function commandLine(machine: Machine, receipt: Receipt): Line {
  const path = shortPath(layoutOf(machine).command, machine);
  try {
    const displaced = placeCommand(machine, receipt);
    const notes = displaced ? [`The \`tlc\` that was there is now ${shortPath(displaced, machine)}.`] : [];
    return { label: "command", text: path, notes, warnings: [pathWarning(machine)] };
  } catch (error) {
    const problem = `could not create ${path}: ${messageOf(error)}. Set TLC_BIN_DIR to a folder that you can write to.`;
    return { label: "command", text: "not installed", problems: [problem] };
  }
}

function skillsFault({ provider }: Host, machine: Machine): string | undefined {
  try {
    writeSkills(provider.skillsDir?.(machine), machine);
  } catch (error) {
    return `its skills could not be written (${messageOf(error)}). The hooks do not need them.`;
  }
}

function placeReviewer({ provider }: Host, machine: Machine): { note?: string; warning?: string } {
  try {
    const file = reviewerFile(provider, machine);
    if (file?.state === "foreign") {
      return {
        warning: `${shortPath(file.path, machine)} is not tlc's, and was left alone. Rename it to get the reviewer.`,
      };
    }
    const backup = file?.write();
    return { note: backup && `The reviewer's file was replaced. Backup: ${shortPath(backup, machine)}` };
  } catch (error) {
    return { warning: `its reviewer could not be written (${messageOf(error)}). The hooks do not need it.` };
  }
}

/** `root` is the project that the install was started in. */
async function hostLine(host: Host, machine: Machine, receipt: Receipt, root: string): Promise<Line> {
  const label = host.provider.title;
  try {
    const edit = planWiring(host);
    const backup = applyEdit(host, edit, machine);
    noteWiring(receipt, host, edit, backup);
    saveReceipt(machine, receipt);
    const inactive = await activateHost(host, machine);
    const skillFault = skillsFault(host, machine);
    const reviewer = placeReviewer(host, machine);
    const failure = await selfCheck(host, machine);
    const off = switchedOff(host, machine);
    const { warnings, problems } = rejectionOf(host, edit.after, machine);
    const state = failure || off || inactive || problems.length > 0
      ? "not protected"
      : warnings.length > 0
      ? "see the warning"
      : "protected";
    const wired = edit.before === edit.after ? "already wired" : "wired";
    return {
      label,
      text: `${wired} in ${shortPath(host.file, machine)}: ${state}`,
      notes: [
        backup && `Backup: ${shortPath(backup, machine)}`,
        failure ? undefined : `Its hook refused \`${REFUSED}\` and passed \`${HARMLESS}\`.`,
        host.wiring.unguarded,
        reviewer.note,
      ],
      warnings: [...warnings, skillFault, reviewer.warning, off ? undefined : switchedOff(host, machine, root)],
      problems: [
        failure && `the self-check failed: ${failure}. Run \`deno run -A install.ts\` in a checkout.`,
        off,
        inactive,
        ...problems,
      ],
    };
  } catch (error) {
    return { label, text: "not protected", problems: [fileFault(host, error, machine, "tlc install")] };
  }
}

async function install(hosts: Host[], machine: Machine, mayCompile: boolean): Promise<Line[]> {
  const staged = await stageBuild(layoutOf(machine), mayCompile);
  const receipt = readReceipt(machine);
  if (staged.fresh) await warmCache(staged.build, layoutOf(machine));
  await activate(staged.build, machine, launcherDefaults(machine, await allHosts(machine), receipt), receipt);
  migrateAllTrust(machine);
  const origin = runningOrigin(machine);
  if (origin) receipt.origin = { ...origin, digest: staged.digest };
  const lines = [runtimeLine(staged, machine), commandLine(machine, receipt), ...predecessorLines(hosts, machine)];
  saveReceipt(machine, receipt);
  const { root } = projectFor(currentDirectory(), machine);
  for (const host of hosts.filter(({ found }) => found)) lines.push(await hostLine(host, machine, receipt, root));
  return [...lines, ...absentLines(hosts)];
}

function confirmTakeover({ flags, machine }: Invocation): void {
  if (flags.yes || !hasTerminal() || commandState(machine) !== "taken") return;
  const path = shortPath(layoutOf(machine).command, machine);
  if (askYesNo(`${path} is another program. Rename it as a backup and take its place?`)) return;
  throw new CommandError("nothing was changed. Set TLC_BIN_DIR to put tlc somewhere else.");
}

/** Two installs at once take turns. */
export async function installUnderLock(invocation: Invocation, hosts: Host[]): Promise<Line[]> {
  const { flags, machine } = invocation;
  confirmTakeover(invocation);
  try {
    return await whileLocked(layoutOf(machine).lock, () => install(hosts, machine, !flags["no-compile"]));
  } catch (error) {
    if (error instanceof CommandError) throw error;
    throw new CommandError(
      `could not install into ${printable(machine.tlcHome)}: ${messageOf(error)}\n` +
        "Make that folder writable, or set TLC_HOME to another.",
    );
  }
}
