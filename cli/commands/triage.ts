import { chooseJudge } from "../../core/assist/judge/judge.ts";
import { keptLines, keptUnits, triageCase, unitsOf } from "../../core/assist/judge/triage.ts";
import { explain } from "../../core/assist/models/failure.ts";
import { counted } from "../../core/lib/text.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { type Command, CommandError, JSON_FLAG, UsageError } from "../kit/command.ts";
import { clientFor, pipedText, required, secondsFrom, shown, timeoutFlag } from "../kit/models.ts";
import { progress } from "../kit/progress.ts";

const SECONDS = 30;
const BATCH = 100;
const MAX_UNITS = 1000;

export const command: Command = {
  summary: "Keep the parts of an accessibility snapshot that bear on a question.",
  usage: '"question"',
  details: 'The snapshot, an indented tree such as Playwright\'s, is read from stdin: tlc triage "…" < page.yml',
  flags: { ...timeoutFlag(SECONDS), ...JSON_FLAG },
  maxArgs: 1,
  async run(invocation) {
    const { args: [question], flags, machine } = invocation;
    const seconds = secondsFrom(invocation, SECONDS);
    const client = required(clientFor(machine, "judge.triage", ({ judge }) => judge.triage));
    const judge = required(chooseJudge(client.setup));
    if (!question?.trim()) throw new UsageError('give a question: `tlc triage "…" < page.yml`.');
    const lines = pipedText().split(/\r?\n/).filter((line) => line.trim());
    const units = unitsOf(lines);
    if (units.length === 0) throw new UsageError('pipe the snapshot in: `tlc triage "…" < page.yml`.');
    if (units.length > MAX_UNITS) {
      throw new UsageError(
        `the snapshot has ${units.length} parts, over the limit of ${MAX_UNITS}. Send one region of it.`,
      );
    }

    progress(`Asking ${judge.name} about ${counted(units.length, "part")}…`);
    const batches = Map.groupBy(units, (_, index) => Math.floor(index / BATCH)).values();
    const judgements = await Promise.all(
      [...batches].map((batch) => client.judge(judge, triageCase(question, lines, batch), { seconds })),
    );
    const answers = {};
    for (const judgement of judgements) {
      if ("failure" in judgement) throw new CommandError(`${judge.name}: ${explain(judgement)}`);
      Object.assign(answers, judgement.answers);
    }
    const kept = keptUnits(units, answers);
    const text = keptLines(lines, kept);
    if (flags.json) return printJson({ judge: judge.name, parts: units.length, kept: kept.length, lines: text });
    if (text.length > 0) print(shown(text.join("\n")));
    progress(`Kept ${kept.length} of ${counted(units.length, "part")}.`);
  },
};
