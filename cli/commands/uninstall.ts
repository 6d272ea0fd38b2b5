import { messageOf } from "../../core/lib/text.ts";
import { print } from "../../platform/os/terminal.ts";
import { storesOn } from "../../platform/undo/stores.ts";
import type { Command } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { type Line, printLines } from "../kit/report.ts";
import { keptFiles, type Step, uninstallSteps } from "../setup/removal.ts";

const SNAPSHOTS_STAY = "Undo's snapshots still hold copies of your files, private keys and .env files among them. " +
  "To remove those too: tlc uninstall --yes --purge";

/** Stops at the runtime if a host still names it: that host would report a missing hook on every call. */
async function carryOut(steps: readonly Step[], apply: boolean): Promise<Line[]> {
  const lines: Line[] = [];
  for (const { label, what, fault, needsUnwired, run } of steps) {
    if (fault !== undefined) lines.push({ label, text: "still wired", problems: [fault] });
    else if (needsUnwired && lines.some((line) => line.problems)) {
      lines.push({ label, text: `${apply ? "kept" : "would keep"} ${what} until the problem above is fixed` });
    } else if (!apply) lines.push({ label, text: `would remove ${what}` });
    else {
      try {
        lines.push({ label, text: `removed ${what}`, notes: [await run?.() ?? undefined] });
      } catch (error) {
        const problem = `${messageOf(error)}. Fix that, then run \`tlc uninstall --yes\`.`;
        lines.push({ label, text: `could not remove ${what}`, problems: [problem] });
      }
    }
  }
  return lines;
}

export const command: Command = {
  summary: "Take tlc out of every host, and off this machine.",
  details: "Prints its plan; --yes carries it out. Backups, config files and projects are never touched.",
  flags: {
    yes: { help: "Carry the plan out." },
    purge: { help: "Also remove the records, sessions, passes and undo snapshots in the machine home." },
  },
  async run({ flags, machine }) {
    const purge = flags.purge === true;
    const steps = await uninstallSteps(machine, purge);
    const staying = !purge && storesOn(machine).length > 0 ? [SNAPSHOTS_STAY] : [];
    if (steps.length === 0) return print("tlc is not installed here, so there is nothing to remove.", ...staying);
    const healthy = printLines(await carryOut(steps, flags.yes === true));
    const kept = keptFiles(machine, purge).map((path) => shortPath(path, machine));
    if (kept.length > 0) print("", `Kept: ${kept.join(", ")}`);
    if (staying.length > 0) print(...staying);
    if (!flags.yes) print("", `Nothing was changed. To go ahead: tlc uninstall --yes${purge ? " --purge" : ""}`);
    return healthy ? 0 : 1;
  },
};
