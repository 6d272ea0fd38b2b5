import type { Group } from "../../../core/events/replay/tally.ts";
import type { Lost } from "../../../core/events/replay/verdict.ts";
import { clip, counted, listed, printable } from "../../../core/lib/text.ts";
import { localDay } from "../../../core/lib/time.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { paint } from "../../../platform/os/terminal.ts";
import { shortPath } from "../../kit/format.ts";
import type { ReplayReport } from "./run.ts";

const HEADINGS = {
  deny: ["red", "Would have been refused"],
  ask: ["yellow", "Would have been asked about"],
  depends: ["bold", "Depends on state that is gone"],
} as const;

const LOST: Record<Lost, string> = {
  git: "on what git held or ignored then",
  files: "on which files there were, and what was in them",
  session: "on what had been proved by then",
};

function day(time: string | null): string {
  return time ? localDay(time) : "undated";
}

function groupLines({ rule, dependsOn, count, examples }: Group): string[] {
  return [
    `  ${printable(rule)}: ${counted(count, "call")}${dependsOn ? `, ${LOST[dependsOn]}` : ""}`,
    ...examples.flatMap(({ time, call, reason }) => [
      `    ${paint("dim", day(time))}  ${clip(call, 140)}`,
      ...reason ? [paint("dim", `${" ".repeat(16)}${clip(reason, 140)}`)] : [],
    ]),
  ];
}

function remarks(outcome: ReplayReport, machine: Machine): string[] {
  const { notReplayed, partlyReplayed, goneProjects, unread: { files, lines, calls }, counts } = outcome;
  const unread = [[files.length, "file"], [lines, "line"], [calls, "call"]] as const;
  const lists = {
    "Not replayed, as they need a live session": notReplayed,
    "Replayed without what the session had seen": partlyReplayed,
    "No longer there, and so without a config of their own": goneProjects.map((root) => shortPath(root, machine)),
    "Not understood": unread.flatMap(([count, noun]) => count > 0 ? counted(count, noun) : []),
    "Left out as copies": counts.repeated > 0 ? [counted(counts.repeated, "call")] : [],
  };
  return Object.entries(lists).flatMap(([title, items]) => items.length > 0 ? `${title}: ${listed(items, 12)}.` : []);
}

export function show(outcome: ReplayReport, machine: Machine): string[] {
  const { transcripts, from, to, counts, rules } = outcome;
  const period = from ? `, ${[...new Set([day(from), day(to)])].join(" to ")}` : "";
  const sections = Object.entries(HEADINGS).flatMap(([verdict, [style, heading]]) => {
    const groups = rules.filter((group) => group.verdict === verdict);
    return groups.length === 0 ? [] : ["", paint(style, heading), ...groups.flatMap(groupLines)];
  });
  const notes = remarks(outcome, machine).map((remark) => paint("dim", remark));
  return [
    `${counted(counts.calls, "call")} in ${counted(transcripts, "transcript")}${period}. Nothing was run or written.`,
    `Passed: ${counts.pass}. Refused: ${counts.deny}. Asked about: ${counts.ask}. Cannot tell: ${counts.depends}.`,
    ...sections,
    ...notes.length > 0 ? ["", ...notes] : [],
  ];
}
