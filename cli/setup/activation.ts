// A host's own steps beyond its hooks file, given the means to take them.
import { messageOf } from "../../core/lib/text.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { converse } from "../../platform/os/conversation.ts";
import { realPath, remove } from "../../platform/os/files.ts";
import { findProgram } from "../../platform/os/program-path.ts";
import { exists, readExactText, rewrite } from "../../platform/os/setup-files.ts";
import type { Machine } from "../../platform/os/system.ts";
import type { Inactivity, SetupPort } from "../../providers/shared/wiring.ts";
import { backUp } from "./backup.ts";
import type { Host } from "./host.ts";

function portFor({ provider, file, commands }: Host, machine: Machine): SetupPort {
  return {
    home: machine.home,
    env: machine.env,
    hooksFile: file,
    commands,
    read: readExactText,
    write(path, text) {
      if (exists(path)) backUp(path, provider.name, machine);
      if (text === undefined) remove(realPath(path));
      else rewrite(path, text);
    },
    find: (program) => findProgram(program, machine.home),
    converse: (argv, talk) => converse(argv, machine.home, talk),
  };
}

function faultText(error: unknown): string {
  return excerpt(messageOf(error), 600);
}

/** Each of these returns what is still wrong, if anything is. */
export async function activateHost(host: Host, machine: Machine): Promise<string | undefined> {
  return await host.wiring.activation?.apply(portFor(host, machine)).then(() => undefined, faultText);
}

export async function whyInactive(host: Host, machine: Machine): Promise<Inactivity | undefined> {
  return await host.wiring.activation?.missing(portFor(host, machine))
    .catch((error) => ({ reason: faultText(error), repairable: false }));
}

export async function deactivateHost(host: Host, machine: Machine): Promise<string | undefined> {
  return await host.wiring.activation?.revert(portFor(host, machine)).then(() => undefined, faultText);
}
