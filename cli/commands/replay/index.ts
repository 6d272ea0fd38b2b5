import type { Source } from "../../../core/config/source.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { printable } from "../../../core/lib/text.ts";
import { currentDirectory } from "../../../platform/os/system.ts";
import { print, printError, printJson } from "../../../platform/os/terminal.ts";
import { readSource } from "../../../platform/policy/config.ts";
import {
  type Command,
  CommandError,
  countArgument,
  currentProject,
  type Invocation,
  JSON_FLAG,
  UsageError,
} from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { endProgress } from "../../kit/progress.ts";
import { policyFor, replayAll } from "./run.ts";
import { selectKept, selectNamed } from "./select.ts";
import { show } from "./show.ts";
import { readers } from "./transcripts.ts";

const EXAMPLES = 3;

/** A config with a mistake would show what some other policy does, so it is refused. */
function trialConfig(invocation: Invocation): Source | undefined {
  const { flags: { config }, machine } = invocation;
  if (config === undefined) return undefined;
  if (typeof config !== "string" || config === "") throw new UsageError("--config takes one file.");
  const path = resolve(currentDirectory(), config);
  const trial = readSource("config", path);
  if (!trial) throw new CommandError(`there is no ${shortPath(path, machine)}. Give --config a config file.`);
  const problems = policyFor(currentProject(invocation), machine, trial).problems.filter((problem) =>
    problem.startsWith(`${path}: `)
  );
  if (problems.length > 0) throw new CommandError([...problems, "Fix that, and replay again."].join("\n"));
  return trial;
}

export const command: Command = {
  summary: "Show what tlc would have said to past sessions. Runs and writes nothing.",
  usage: "[transcript or folder...]",
  details: "With no argument, it finds this project's transcripts in the hosts' own folders. It needs no install.\n" +
    "Exits 0 whatever the verdicts, and 1 if a transcript cannot be read.",
  flags: {
    all: { help: "Replay every project's transcripts, each under its own policy." },
    config: { value: "file", help: "Try this config in place of the project's." },
    examples: { value: "n", help: `How many calls to show for each rule (${EXAMPLES}).` },
    ...JSON_FLAG,
  },
  maxArgs: Infinity,
  async run(invocation) {
    const { args, flags, machine } = invocation;
    if (flags.all && args.length > 0) throw new UsageError("give --all or name transcripts, not both.");
    const maxExamples = countArgument(flags.examples?.toString(), EXAMPLES);
    const trial = trialConfig(invocation);
    // A missing file is an exception, and collecting its stack would be much of the time.
    Error.stackTraceLimit = 0;
    const hosts = await readers();
    const root = flags.all ? undefined : currentProject(invocation).root;
    const selection = args.length > 0 ? await selectNamed(args, hosts, machine) : selectKept(root, hosts, machine);
    const outcome = await replayAll(selection, machine, { trial, maxExamples }).finally(endProgress);
    if (flags.json) printJson(outcome);
    else if (outcome.transcripts > 0) print(...show(outcome, machine));
    else if (args.length > 0) print("Found no transcript there.");
    else {
      const folders = hosts.flatMap(({ replay }) => replay.folders(machine)).map((path) => shortPath(path, machine));
      print(
        `Found no transcript${root ? ` of ${shortPath(root, machine)}` : ""} in ${folders.join(", ")}.`,
        root ? "Add --all for every project's, or name a file or folder." : "Name a file or folder.",
      );
    }
    for (const problem of [...outcome.configProblems, ...outcome.problems]) {
      printError(`tlc replay: ${printable(problem)}`);
    }
    return outcome.problems.length > 0 ? 1 : 0;
  },
};
