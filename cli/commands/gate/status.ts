import { detailsOf, lastStopOf } from "../../../core/checks/stop/outcome.ts";
import { listed, printable } from "../../../core/lib/text.ts";
import { localTime } from "../../../core/lib/time.ts";
import { commandSession } from "../../../platform/events/command-session.ts";
import { paint, print, printJson } from "../../../platform/os/terminal.ts";
import { providerNamed } from "../../../providers/registry.ts";
import { currentProject, type Invocation } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { warn } from "../../kit/progress.ts";

const NONE = "No turn has ended with gates on in this repository yet. `tlc gate run` runs them now.";

export function showStatus(invocation: Invocation): void {
  const project = currentProject(invocation);
  const { report } = lastStopOf(commandSession(project, invocation.machine, warn)).read();
  if (invocation.flags.json) {
    return printJson({ project: project.root, ...report ?? { outcome: null, files: [], gates: [], findings: [] } });
  }
  if (!report) return print(NONE);
  const { outcome, summary, time, host, files, gates, sentBack } = report;
  const colour = outcome === "passed" ? "green" : outcome === "failed" || outcome === "blocked" ? "red" : "yellow";
  const where = (root: string): string => root === project.root ? "" : ` in ${shortPath(root, invocation.machine)}`;
  print(
    `${paint(colour, outcome)}  ${summary}`,
    ...detailsOf(report, () => true, (lines) => [...lines]),
    "",
    `${providerNamed(host)?.title ?? printable(host)} ended the turn at ${localTime(time)}${
      sentBack ? ", and was sent back" : ""
    }.`,
    ...gates.map((gate) => `Gate ${printable(gate.gate)}${where(gate.root)}: ${gate.outcome}`),
    ...files.length > 0 ? [`Files: ${listed(files.map(printable), 20)}`] : [],
  );
}
