import { type Command, JSON_FLAG } from "../../kit/command.ts";
import { type Subcommand, subcommands } from "../../kit/subcommands.ts";
import { add, importFile } from "./add.ts";
import { type LessonsContext, lessonsContext } from "./context.ts";
import { garden, promote, remove, syncRules } from "./maintain.ts";
import { list, path, show } from "./read.ts";

function withContext(run: (context: LessonsContext, argument: string) => void | Promise<void>): Subcommand["run"] {
  return (invocation) => run(lessonsContext(invocation), invocation.args[0] ?? "");
}

const SUBCOMMANDS: Record<string, Subcommand> = {
  list: { help: "List the active lessons. The default.", flags: ["all"], run: withContext(list) },
  show: { help: "Show one lesson.", argument: "<id>", run: withContext(show) },
  add: {
    help: "Write a lesson down, or rewrite the one with that text.",
    argument: "<text…>",
    flags: ["gate", "avoid", "prefer", "tokens", "ref", "until", "enforced-by", "global", "pin", "yes"],
    run: withContext(add),
  },
  import: {
    help: "Add each line of a file.",
    argument: "<file>",
    flags: ["gate", "global", "yes"],
    run: withContext(importFile),
  },
  promote: {
    help: "Copy a project lesson to every project on this machine.",
    argument: "<id>",
    flags: ["yes"],
    run: withContext(promote),
  },
  remove: { help: "Delete a lesson.", argument: "<id>", flags: ["global", "yes"], run: withContext(remove) },
  garden: { help: "Tidy up: activate lessons that recur, and retire stale or useless ones.", run: withContext(garden) },
  "sync-rules": { help: "Write the hosts' rules files again.", run: withContext(syncRules) },
  path: { help: "Print where the lessons are kept.", run: withContext(path) },
};

const actions = subcommands("lessons", SUBCOMMANDS);

export const command: Command = {
  summary: "List or write the lessons that agents are given.",
  ...actions,
  details: `${actions.details}\n\nAn agent may add project lessons. --global, --pin, promote and remove are yours.`,
  flags: {
    all: { help: "List candidates and quarantined lessons too." },
    gate: { value: "name", help: "Also show it when this gate fails, and let that gate grade it." },
    avoid: { value: "text", help: "What not to do." },
    prefer: { value: "text", help: "What to do instead." },
    tokens: { value: "a,b", repeats: true, help: "Words that call it up, in a prompt or a failure." },
    ref: { value: "path[:symbol]", repeats: true, help: "Withhold it once this is gone. May be repeated." },
    until: { value: "date", help: "When it stops being true, as 2031-01-31." },
    "enforced-by": { value: "rule", help: "Withhold it while this rule or rail is on." },
    global: { help: "For every project on this machine." },
    pin: { help: "Put it before all others." },
    yes: { help: "Say that you are the user, where the command would be taken for an agent's." },
    ...JSON_FLAG,
  },
};
