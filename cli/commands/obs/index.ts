import { type Command, JSON_FLAG, YES_FLAG } from "../../kit/command.ts";
import { type Subcommand, subcommands } from "../../kit/subcommands.ts";

const REPORT_FLAGS = ["all", "since", "days", "html", "out"];

const ACTIONS: Record<string, Subcommand> = {
  live: {
    argument: "[n]",
    help: "The last 40 records, a line each. This is the default.",
    flags: ["plane", "follow"],
    run: async (invocation) => (await import("./events.ts")).live(invocation),
  },
  events: {
    argument: "[n]",
    help: "The last 50 records, as they are stored.",
    flags: ["plane", "follow"],
    run: async (invocation) => (await import("./events.ts")).events(invocation),
  },
  why: {
    argument: "[n]",
    help: "The same as `tlc why`.",
    run: async (invocation) => (await import("../why.ts")).command.run(invocation),
  },
  report: {
    argument: "[session]",
    help: "What needs you, then each session with its turns, then totals.",
    flags: REPORT_FLAGS,
    run: async (invocation) => (await import("./report.ts")).report(invocation),
  },
  rollup: {
    argument: "<session>",
    help: "The report for one session. The start of its id will do.",
    flags: REPORT_FLAGS,
    run: async (invocation) => (await import("./report.ts")).report(invocation),
  },
  prune: {
    help: "Apply retention now. Hooks also do, unasked.",
    flags: ["yes"],
    run: async (invocation) => (await import("./prune.ts")).pruneNow(invocation),
  },
  export: {
    help: "Send the records that have not been sent to an OTLP collector.",
    run: async (invocation) => (await import("./export.ts")).exportRecords(invocation),
  },
};

export const command: Command = {
  summary: "Read, report on, prune and export this project's records.",
  ...subcommands("obs", ACTIONS),
  flags: {
    plane: { value: "name", help: "live, events: signal (the default), debug, audit or spool." },
    follow: { help: "live, events: keep printing records as they come." },
    all: { help: "report: every project on this machine." },
    since: { value: "when", help: "report: only from then on, such as 8h, 2d, yesterday or 2026-01-31." },
    days: { value: "n", help: "report: only the last n days." },
    html: { help: "report: write one page that works offline, and print its path." },
    out: { value: "file", help: "report: where to write that page." },
    ...JSON_FLAG,
    ...YES_FLAG,
  },
};
