import { attempt } from "../../core/lib/attempt.ts";
import { VERSION } from "../../core/lib/version.ts";
import { self } from "../../platform/os/self.ts";
import type { Machine } from "../../platform/os/system.ts";
import { paint, print } from "../../platform/os/terminal.ts";
import { type Command, UsageError } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { type Line, printLines } from "../kit/report.ts";
import { commandState, pathWarning } from "../setup/bin-command.ts";
import { planWiring } from "../setup/hooks-file.ts";
import { absentLines, allHosts, fileFault, type Host, rejectionOf, switchedOff } from "../setup/host.ts";
import { installUnderLock } from "../setup/install.ts";
import { layoutOf } from "../setup/layout.ts";
import { predecessorLines } from "../setup/predecessor.ts";
import { reviewerFile } from "../setup/reviewer.ts";

const REVIEWER_PLANS = {
  absent: "It would add the reviewer:",
  altered: "It would back up and replace the reviewer:",
  foreign: "It would add no reviewer, as this file is not tlc's:",
};

function plannedHostLine(host: Host, machine: Machine): Line {
  const label = host.provider.title;
  try {
    const { before, after } = planWiring(host);
    const action = before === after
      ? "already wired in"
      : before === undefined
      ? "would create"
      : "would back up and wire";
    const text = `${action} ${shortPath(host.file, machine)}`;
    const { warnings, problems } = rejectionOf(host, after, machine);
    const reviewer = attempt(() => reviewerFile(host.provider, machine));
    const notes = reviewer && reviewer.state !== "current"
      ? [`${REVIEWER_PLANS[reviewer.state]} ${shortPath(reviewer.path, machine)}`]
      : [];
    return { label, text, notes, warnings, problems: [switchedOff(host, machine), ...problems] };
  } catch (error) {
    return { label, text: "would not be protected", problems: [fileFault(host, error, machine, "tlc install")] };
  }
}

function plan(hosts: Host[], machine: Machine): Line[] {
  const { runtime, command } = layoutOf(machine);
  const actions = { current: "already at", wanted: "would create", taken: "would back up and replace" };
  return [
    {
      label: "runtime",
      text: `would ${self().form === "source" ? "be built in" : "be this copy, in"} ${shortPath(runtime, machine)}`,
    },
    {
      label: "command",
      text: `${actions[commandState(machine)]} ${shortPath(command, machine)}`,
      warnings: [pathWarning(machine)],
    },
    ...predecessorLines(hosts, machine),
    ...hosts.filter(({ found }) => found).map((host) => plannedHostLine(host, machine)),
    ...absentLines(hosts),
  ];
}

/** A host that is asked for by name is wired even before its first start. */
function chosen(hosts: Host[], names: unknown): Host[] {
  if (names === undefined) return hosts;
  const known = hosts.map(({ provider }) => provider.name);
  return [...new Set(String(names).split(",").map((name) => name.trim()))].map((name) => {
    const host = hosts[known.indexOf(name)];
    if (!host) throw new UsageError(`no host "${name}". The hosts are ${known.join(", ")}.`);
    return { ...host, found: true };
  });
}

export const command: Command = {
  summary: "Install tlc, and add it to the hooks of each coding agent found.",
  details: "Ends by sending a refused and a harmless command through each host's hook, as text.\n" +
    "Exits 1 if a host that it found is not protected. Running it again changes nothing.",
  flags: {
    "dry-run": { help: "Say what would change, and change nothing." },
    "no-compile": { help: "Install the bundle without trying `deno compile`." },
    hosts: { value: "a,b", help: "Wire only these hosts." },
    yes: { help: "Do not ask before setting aside another program named tlc." },
  },
  async run(invocation) {
    const { flags, machine } = invocation;
    const hosts = chosen(await allHosts(machine), flags.hosts);
    print(paint("bold", `tlc ${VERSION}${flags["dry-run"] ? ": dry run, nothing is changed" : ""}`));
    const lines = flags["dry-run"] ? plan(hosts, machine) : await installUnderLock(invocation, hosts);
    const healthy = printLines(lines);
    if (!hosts.some((host) => host.found)) {
      print("", "No host was found, so nothing is protected yet. Start one once, then run `tlc install` again.");
    }
    return healthy ? 0 : 1;
  },
};
