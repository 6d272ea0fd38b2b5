import { printable } from "../../core/lib/text.ts";
import { localTime } from "../../core/lib/time.ts";
import { type Decision, wordsFor } from "../../core/records/decision.ts";
import { paint, print, printJson } from "../../platform/os/terminal.ts";
import { latestDecisions } from "../../platform/records/decisions.ts";
import { type Command, countArgument, currentProject, JSON_FLAG } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";

function show(decision: Decision): string[] {
  const { time, host, verdict } = decision;
  const { label, subject, call, reason } = wordsFor(decision);
  const heading = [
    localTime(time),
    paint(verdict === "deny" ? "red" : "yellow", printable(label)),
    printable(subject),
    printable(`(${host})`),
  ];
  return [
    heading.filter(Boolean).join("  "),
    ...[call, reason].filter(Boolean).map((line) => `    ${printable(line)}`),
  ];
}

export const command: Command = {
  summary: "Show the last decisions in this project, newest first.",
  usage: "[n]",
  details: "Shows ten unless told otherwise. A call or a check that passed is not a decision.",
  flags: JSON_FLAG,
  maxArgs: 1,
  run(invocation) {
    const project = currentProject(invocation);
    const decisions = latestDecisions(project, countArgument(invocation.args[0], 10));
    if (invocation.flags.json) return printJson({ project: project.root, decisions });
    if (decisions.length > 0) return print(decisions.flatMap(show).join("\n"));
    print(
      `tlc has made no decisions in ${
        shortPath(project.root, invocation.machine)
      }: it has not refused or asked about anything here.`,
    );
  },
};
