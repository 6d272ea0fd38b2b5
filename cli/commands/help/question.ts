import { chooseJudge } from "../../../core/assist/judge/judge.ts";
import { pageCase, rank, type Section, sectionsOf } from "../../../core/assist/judge/manual.ts";
import { explain } from "../../../core/assist/models/failure.ts";
import { paint, print, printJson } from "../../../platform/os/terminal.ts";
import { CommandError, type Invocation } from "../../kit/command.ts";
import { clientFor } from "../../kit/models.ts";
import { progress } from "../../kit/progress.ts";
import { PAGES } from "./manual.ts";

const SECONDS = 10;
const MAX_LINES = 40;
const MAX_OTHERS = 3;

/** The page that the judge picks. Undefined when it picks none, fails, or is not set up. */
async function judgedTopic(
  question: string,
  sections: Section[],
  { machine }: Invocation,
): Promise<string | undefined> {
  const client = clientFor(machine, "judge.help", ({ judge }) => judge.help);
  if (typeof client === "string") return undefined;
  const judge = chooseJudge(client.setup);
  if (typeof judge === "string") return undefined;
  progress(`Asking ${judge.name} which page answers that…`);
  const judgement = await client.judge(judge, pageCase(question, sections), { seconds: SECONDS });
  if ("answers" in judgement) return sections.find(({ topic }) => topic === judgement.answers.page)?.topic;
  progress(`Ranking by words instead. ${judge.name}: ${explain(judgement)}`);
}

export async function answerQuestion(question: string, invocation: Invocation): Promise<void> {
  // The index names every subject and explains none.
  const sections = sectionsOf(PAGES).filter(({ topic }) => topic !== "index");
  const ranked = rank(sections, question);
  const judged = await judgedTopic(question, sections, invocation);
  const best = judged ? [...ranked, ...sections].find(({ topic }) => topic === judged) : ranked[0];
  if (!best) throw new CommandError("no page of the manual has those words. `tlc help index` lists the pages.");
  const others = ranked.filter((section) => section !== best).slice(0, MAX_OTHERS)
    .map(({ topic, heading }) => ({ topic, heading }));
  if (invocation.flags.json) return printJson({ by: judged ? "judge" : "words", ...best, others });
  const lines = best.text.split("\n");
  print(
    paint("bold", `${best.heading} (tlc help ${best.topic})`),
    "",
    ...lines.slice(0, MAX_LINES),
    ...lines.length > MAX_LINES ? ["…"] : [],
    ...others.length > 0 ? ["", "See also:"] : [],
    ...others.map(({ topic, heading }) => `  ${heading} (tlc help ${topic})`),
  );
}
