import { shortPath } from "../../kit/format.ts";
import { whyInactive } from "../../setup/activation.ts";
import { planWiring } from "../../setup/hooks-file.ts";
import { absentLines, allHosts, fileFault, type Host, rejectionOf, switchedOff } from "../../setup/host.ts";
import { activeBuild } from "../../setup/runtime.ts";
import type { Section, StatusContext } from "./section.ts";

export const STATES = {
  "not-found": "not found",
  "not-wired": "not protected",
  "wired": "protected",
  "hooks-off": "not protected: its hooks do not run",
};

interface HostStatus {
  state: keyof typeof STATES;
  /** Why the host is not protected. */
  problems: string[];
  /** Why it might not be. */
  warnings: string[];
  /** Limits of the host itself. */
  caveats: string[];
  /** Whether installing again would protect it. */
  repairable: boolean;
}

export async function hostStatus(
  host: Host,
  { machine, project, resolved }: StatusContext,
  canStart: boolean,
): Promise<HostStatus> {
  const status = (state: HostStatus["state"], problem?: string, repairable = false): HostStatus => ({
    state,
    problems: problem ? [problem] : [],
    warnings: [],
    caveats: [],
    repairable,
  });
  if (!host.found) return status("not-found");
  try {
    const { before = "", after } = planWiring(host);
    if (host.wiring.entries(before, host.commands).length === 0) {
      return status("not-wired", "nothing guards it. Run `tlc install`.", true);
    }
    if (before !== after) {
      const file = shortPath(host.file, machine);
      return status(
        "not-wired",
        `tlc's entries in ${file} are incomplete or out of date. Run \`tlc install\`.`,
        true,
      );
    }
    if (!canStart) return status("not-wired", "its entries name a runtime that is missing or damaged.", true);
    const off = switchedOff(host, machine, project.root);
    if (off) return status("hooks-off", off);
    const inactive = await whyInactive(host, machine);
    if (inactive) return status("hooks-off", inactive.reason, inactive.repairable);
    const caveats = [host.wiring.unguarded ?? [], host.wiring.caveats?.(resolved.config) ?? []].flat();
    const rejection = rejectionOf(host, before, machine);
    return { state: rejection.problems.length > 0 ? "hooks-off" : "wired", ...rejection, caveats, repairable: false };
  } catch (error) {
    return status("not-wired", fileFault(host, error, machine, "tlc install"));
  }
}

export const hosts: Section = async (subject) => {
  const canStart = await activeBuild(subject.machine) !== undefined;
  const all = await allHosts(subject.machine);
  const data = await Promise.all(all.map(async (host) => ({
    name: host.provider.name,
    title: host.provider.title,
    file: host.file,
    ...await hostStatus(host, subject, canStart),
  })));
  const lines = data.filter(({ state }) => state !== "not-found").map((host) => {
    const { title, state, problems, warnings, caveats } = host;
    const text = state === "wired" && warnings.length > 0 ? "may not be protected" : STATES[state];
    return { label: title, text, notes: caveats, warnings, problems };
  });
  return { data, lines: [...lines, ...absentLines(all)] };
};
