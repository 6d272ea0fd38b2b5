// The list of commands: the few that a newcomer needs, or all of them.
import { paint } from "../../../platform/os/terminal.ts";
import type { Command } from "../../kit/command.ts";
import { columns } from "../../kit/table.ts";

interface Job {
  title: string;
  /** On the first screen, which holds twelve at most. */
  first: string[];
  rest: string[];
}

const JOBS: Job[] = [
  {
    title: "Set up",
    first: ["install", "init", "status", "doctor"],
    rest: ["update", "uninstall", "statusline", "completions"],
  },
  { title: "When a call is refused", first: ["why", "allow"], rest: ["check", "constraints"] },
  { title: "Check an agent's work", first: ["gate", "task"], rest: ["grind", "pause", "resume"] },
  { title: "See and undo what agents did", first: ["obs", "undo"], rest: ["handoff", "replay", "attest", "prices"] },
  {
    title: "Decide what applies",
    first: ["config", "trust"],
    rest: ["policy", "rules", "contract", "mode", "lessons"],
  },
  { title: "Get help from other tools", first: [], rest: ["consult", "codegen", "triage", "graph"] },
];

export interface Listed {
  name: string;
  summary: string;
  job: string;
  first: boolean;
}

/** Every command, in the order shown. One that no job names comes last. */
export function listCommands(commands: Record<string, Command>): Listed[] {
  const named = JOBS.flatMap(({ first, rest }) => [...first, ...rest]);
  const others: Job = {
    title: "Other",
    first: [],
    rest: Object.keys(commands).filter((name) => !named.includes(name)),
  };
  return [...JOBS, others].flatMap(({ title, first, rest }) =>
    [...first, ...rest].map((name) => ({
      name,
      summary: commands[name]!.summary,
      job: title,
      first: first.includes(name),
    }))
  );
}

export function overview(commands: Listed[], all: boolean): string[] {
  const shown = commands.filter(({ first }) => all || first);
  const rows = columns(shown.map(({ name, summary }) => [name, summary]));
  const more = all ? [] : [["tlc help --all", `all ${commands.length} commands`]];
  return [
    "tlc sits in your coding agents' hooks. It stops destructive calls,",
    "and sends an agent back until your tests and lint pass.",
    "",
    `Usage: tlc <command> [flags]${all ? "   (or: tlc harness <command>)" : ""}`,
    ...shown.flatMap((
      { job },
      index,
    ) => [...job === shown[index - 1]?.job ? [] : ["", paint("bold", job)], rows[index]!]),
    "",
    ...columns(
      [...more, ["tlc <command> --help", "a command's flags"], ["tlc help index", "the pages of the manual"]],
      "",
    ),
  ];
}
