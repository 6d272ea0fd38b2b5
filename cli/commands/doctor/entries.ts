// Hook entries that should not be there: a second set of ours, and harness-toolkit's.
import { attempt } from "../../../core/lib/attempt.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { listed } from "../../../core/lib/text.ts";
import { readText, realPath } from "../../../platform/os/files.ts";
import { PREDECESSOR_MARK } from "../../../providers/shared/settings/hook-table.ts";
import { shortPath } from "../../kit/format.ts";
import { planWiring } from "../../setup/hooks-file.ts";
import type { Host } from "../../setup/host.ts";
import { runsPredecessor } from "../../setup/predecessor.ts";
import type { Check, DoctorContext, Row } from "./check.ts";

/** The files that the host reads in this project, but for the one that the installer writes. */
function otherFiles({ provider, file }: Host, { machine, project }: DoctorContext): string[] {
  const paths = provider.settingsFiles(machine).map((path) => realPath(resolve(project.root, path)));
  return [...new Set(paths)].filter((path) => path !== realPath(file));
}

function eventsIn({ wiring, commands }: Host, text: string): string[] {
  return wiring.entries(text, commands).filter(({ command }) => commands.isOurs(command)).map(({ event }) => event);
}

function repeatedEvents(host: Host): string[] {
  const { before = "", after } = planWiring(host);
  const [present, wanted] = [eventsIn(host, before), eventsIn(host, after)];
  const count = (events: string[], event: string): number => events.filter((each) => each === event).length;
  return [...new Set(wanted)].filter((event) => count(present, event) > count(wanted, event));
}

export const doubleWiring: Check = (context) =>
  context.hosts.flatMap((host): Row[] => {
    const where = (path: string): string => shortPath(path, context.machine);
    // A file that cannot be read or parsed gives the host no entries either.
    const repeated = attempt(() => repeatedEvents(host)) ?? [];
    const others = otherFiles(host, context).filter((path) => attempt(() => eventsIn(host, readText(path) ?? "")[0]));
    const problems = [
      ...repeated.length > 0 ? [`${where(host.file)} lists ${listed(repeated)} again. Run \`tlc doctor --fix\`.`] : [],
      ...others.map((path) => `${where(path)} runs tlc too. Remove its entries: ${where(host.file)} covers it.`),
    ];
    const text = "wired twice, so a call may be judged and recorded twice";
    return problems.length > 0 ? [{ label: host.provider.title, text, problems, fixable: repeated.length > 0 }] : [];
  });

export const leftovers: Check = (context) => {
  const own = context.hosts.map(({ file }) => realPath(file));
  const files = [...new Set([...own, ...context.hosts.flatMap((host) => otherFiles(host, context))])].filter(
    runsPredecessor,
  );
  return files.length === 0 ? [] : [{
    label: "harness-toolkit",
    text: 'still wired: it judges each call again, and its "allow" skips your permission prompt',
    problems: files.map((path) =>
      `${shortPath(path, context.machine)} runs ${PREDECESSOR_MARK}. ` +
      (own.includes(path) ? "Run `tlc doctor --fix`." : "Remove those entries.")
    ),
    fixable: files.some((path) => own.includes(path)),
  }];
};
