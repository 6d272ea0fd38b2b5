// A host on this machine: its hooks file, and what stands between that file and protection.
import { isWithin } from "../../core/lib/paths.ts";
import { messageOf } from "../../core/lib/text.ts";
import { type HandlerName, HANDLERS } from "../../core/session/event.ts";
import { kindOf, listNames, readText } from "../../platform/os/files.ts";
import { IS_WINDOWS, type Machine } from "../../platform/os/system.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import { hookArguments } from "../../providers/shared/hook-command.ts";
import { findOffSwitch } from "../../providers/shared/off-switch.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import type { HookCommands, Wiring } from "../../providers/shared/wiring.ts";
import { shortPath } from "../kit/format.ts";
import type { Line } from "../kit/report.ts";
import { layoutOf } from "./layout.ts";
import { exitCheck, invocation, type Shell, withoutExitCheck } from "./quoting.ts";
import { guardedLauncher } from "./repair.ts";

export interface Host {
  provider: Provider;
  wiring: Wiring;
  found: boolean;
  file: string;
  shell: Shell;
  commands: HookCommands;
}

const LAUNCHER_WORD = /[\\/]runtime[\\/]tlc(\.cmd)?['"]?$/;

export async function hostOf(provider: Provider, machine: Machine): Promise<Host> {
  const { wiring } = await provider.wiring();
  const shell = IS_WINDOWS ? wiring.windowsShell : "sh";
  const tails = HANDLERS.map((handler) => ` ${hookArguments(provider.name, handler)}`);
  const { launcher } = layoutOf(machine);
  const start = (handler: HandlerName): string =>
    IS_WINDOWS ? invocation(launcher, shell) : guardedLauncher(launcher, handler);
  return {
    provider,
    wiring,
    found: kindOf(provider.configDir(machine)) === "directory",
    file: provider.hooksFile(machine),
    shell,
    commands: {
      for: (handler) => `${start(handler)} ${hookArguments(provider.name, handler)}${exitCheck(shell, handler)}`,
      isOurs(entry): boolean {
        const command = withoutExitCheck(entry);
        return tails.some((tail) => command.endsWith(tail) && LAUNCHER_WORD.test(command.slice(0, -tail.length)));
      },
    },
  };
}

export function allHosts(machine: Machine): Promise<Host[]> {
  return Promise.all(PROVIDERS.map((provider) => hostOf(provider, machine)));
}

export function fileFault({ file }: Host, error: unknown, machine: Machine, rerun: string): string {
  return `${shortPath(file, machine)} was left alone: ${messageOf(error)}. Fix that, then run \`${rerun}\`.`;
}

/** A file that the host is known to ignore is a problem; one that it may ignore is a warning. */
export function rejectionOf(
  { wiring, file }: Host,
  text: string,
  machine: Machine,
): { warnings: string[]; problems: string[] } {
  const rejection = wiring.rejection(text);
  const said = rejection ? [`${shortPath(file, machine)}: ${rejection.reason}`] : [];
  return rejection?.certain ? { warnings: [], problems: said } : { warnings: said, problems: [] };
}

/** Says where the host's hooks are switched off, if they are. Without a project, only the user's settings count. */
export function switchedOff({ wiring }: Host, machine: Machine, root?: string): string | undefined {
  const port = { home: machine.home, env: machine.env, read: readText, list: listNames };
  const found = findOffSwitch(wiring.offSwitches ?? [], port, root);
  if (!found) return undefined;
  const { name, file, managed } = found;
  if (file === undefined) return `${name} in your environment switches tlc's hooks off. Unset it.`;
  const where = `"${name}" in ${shortPath(file, machine)}`;
  if (managed) {
    return `${where} lets only an administrator's hooks run, so tlc's do not. Ask your administrator to lift it.`;
  }
  const isUsers = [machine.home, root ?? machine.home].some((place) => isWithin(place, file));
  const fix = isUsers ? "Remove it." : "Remove it, or ask whoever manages this machine to.";
  return `${where} switches every hook off. ${fix}`;
}

export function absentLines(hosts: readonly Host[]): Line[] {
  const titles = hosts.filter(({ found }) => !found).map(({ provider }) => provider.title);
  return titles.length > 0 ? [{ label: "not found", text: titles.join(", ") }] : [];
}
