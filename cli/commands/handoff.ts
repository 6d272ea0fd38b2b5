import { describeEntry, handoffOf, openEntries } from "../../core/checks/handoff.ts";
import { printable } from "../../core/lib/text.ts";
import { commandSession } from "../../platform/events/command-session.ts";
import { now } from "../../platform/os/system.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { type Command, currentProject, JSON_FLAG, requireOperator, YES_FLAG } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { warn } from "../kit/progress.ts";

export const command: Command = {
  summary: "Show what earlier sessions left open here.",
  details: "A new session on any host is told the same. A failure is dropped once its gate or rail passes.",
  flags: { ...JSON_FLAG, clear: { help: "Forget it all." }, ...YES_FLAG },
  run(invocation) {
    const project = currentProject(invocation);
    const where = shortPath(project.root, invocation.machine);
    const store = handoffOf(commandSession(project, invocation.machine, warn));
    if (invocation.flags.clear) {
      requireOperator(invocation);
      store.update((handoff) => handoff.sessions = []);
    }
    const handoff = store.read();
    const open = openEntries(handoff, now().getTime());
    const [last] = handoff.sessions;
    if (invocation.flags.json) return printJson({ project: project.root, open, last: last ?? null });
    print(open.length > 0 ? `Left open in ${where}:` : `Nothing is left open in ${where}.`);
    for (const entry of last && !open.includes(last) ? [...open, last] : open) {
      print("", ...describeEntry(entry), ...entry.skipped.map((skip) => printable(`Skipped ${skip}.`)));
      if (entry.result === "pass" && !entry.outcome && entry.gaps.length === 0) print("Its checks passed.");
    }
  },
};
