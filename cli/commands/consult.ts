import { choosePanel } from "../../core/assist/consult/panel.ts";
import { panelPrompt, readVerdict, refereePrompt, shuffled } from "../../core/assist/consult/referee.ts";
import { explain, type Failure } from "../../core/assist/models/failure.ts";
import { type Member, NEEDS_A_KEY } from "../../core/assist/models/members.ts";
import type { Answer } from "../../core/assist/models/replies.ts";
import { printable } from "../../core/lib/text.ts";
import type { ModelClient } from "../../platform/assist/models/client.ts";
import { paint, print, printJson } from "../../platform/os/terminal.ts";
import { type Command, CommandError, JSON_FLAG, UsageError } from "../kit/command.ts";
import { clientFor, pipedText, required, secondsFrom, shown, timeoutFlag } from "../kit/models.ts";
import { progress } from "../kit/progress.ts";

const SECONDS = 120;

interface Report {
  answers: { name: string; label: string; text: string }[];
  failed: (Failure & { name: string })[];
  skipped: string[];
  /** Null when one answer left nothing to weigh. */
  verdict: (Answer & { referee: string; onPanel: boolean }) | null;
}

async function askPanel(client: ModelClient, members: Member[], question: string, seconds: number): Promise<Report> {
  progress(`Asking ${members.map(({ name }) => name).join(", ")}…`);
  let done = 0;
  const results = await Promise.all(members.map(async (member) => {
    const answer = await client.ask(member, panelPrompt(question), { seconds });
    progress(`[${++done}/${members.length}] ${member.name} ${"text" in answer ? "answered" : "failed"}`);
    return { name: member.name, ...answer };
  }));
  const seed = client.setup.env("CONSULT_SEED") || crypto.randomUUID();
  const answers = shuffled(results.filter((result) => "text" in result), seed);
  return { answers, failed: results.filter((result) => "failure" in result), skipped: [], verdict: null };
}

function show({ answers, failed, skipped, verdict }: Report): void {
  const heading = (text: string): string => paint("bold", `== ${printable(text)}`);
  for (const { label, name, text } of answers) print(heading(`Answer ${label}: ${name}`), shown(text), "");
  if (verdict && "text" in verdict) {
    print(
      heading(`Referee: ${verdict.referee}${verdict.onPanel ? ", who also answered" : ""}`),
      shown(verdict.text),
      "",
    );
  }
  print(...[
    `Answered: ${answers.map(({ name }) => name).join(", ") || "nobody"}.`,
    ...failed.map((failure) => `Failed: ${failure.name}: ${explain(failure)}`),
    ...skipped.length > 0 ? [`Skipped, as the caller's own model: ${skipped.join(", ")}.`] : [],
    ...verdict && "failure" in verdict ? [`Unjudged: the referee, ${verdict.referee}: ${explain(verdict)}`] : [],
    ...!verdict && answers.length > 0 ? ["Unjudged: there was one answer, and nobody else to weigh it."] : [],
  ].map(printable));
}

export const command: Command = {
  summary: "Ask a panel of other models for a second opinion.",
  usage: '["question" | -]',
  details: "With no question, or `-`, it is read from stdin. The panel knows only what the question says.\n" +
    "A member is a service, service:model, or an agent CLI. See `tlc help second-opinions`.",
  flags: {
    members: { value: "a,b", help: "The panel, for this question." },
    referee: { value: "member", help: "Who weighs the answers." },
    ...timeoutFlag(SECONDS),
    ...JSON_FLAG,
  },
  maxArgs: 1,
  async run(invocation) {
    const { args: [given = "-"], flags, machine } = invocation;
    const seconds = secondsFrom(invocation, SECONDS);
    const client = required(clientFor(machine, "consult.enabled", ({ consult }) => consult.enabled));
    const { members, skipped, referee: outsider } = choosePanel(client.setup, flags as Record<string, string>);
    if (members.length === 0) {
      const others = client.setup.clis.map(({ name }) => name).filter((name) => !skipped.includes(name));
      const need = skipped.length > 0
        ? `a model other than the caller's own (${skipped.join(", ")})`
        : "a model to ask";
      throw new CommandError(`it needs ${need}: ${NEEDS_A_KEY}, or install one of ${others.join(", ")}.`);
    }
    const question = (given === "-" ? pipedText() : given).trim();
    if (!question) throw new UsageError('give a question: `tlc consult "…"`, or pipe it in.');

    const report = { ...await askPanel(client, members, question, seconds), skipped };
    const answered = members.filter(({ name }) => report.answers.some((answer) => answer.name === name));
    const referee = outsider ?? (answered.length > 1 ? answered[0] : undefined);
    if (referee && answered.length > 0) {
      progress(`Asking ${referee.name} to referee…`);
      const verdict = readVerdict(await client.ask(referee, refereePrompt(question, report.answers), { seconds }));
      report.verdict = {
        referee: referee.name,
        onPanel: answered.some(({ name }) => name === referee.name),
        ...verdict,
      };
    }
    (flags.json ? printJson : show)(report);
    return answered.length > 0 ? 0 : 1;
  },
};
