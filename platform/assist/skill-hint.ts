// The only model call that a hook makes.
import { chooseJudge } from "../../core/assist/judge/judge.ts";
import { describeSkill, isSkillName, pickedSkill, skillCase, skillHint } from "../../core/assist/judge/skills.ts";
import { explain } from "../../core/assist/models/failure.ts";
import type { Config } from "../../core/config/schema.ts";
import { basename, dirname } from "../../core/lib/paths.ts";
import { shortHash } from "../../core/lib/text.ts";
import type { Session } from "../../core/session/session.ts";
import type { Provider } from "../../providers/shared/provider.ts";
import { listNames, readHead } from "../os/files.ts";
import { type Machine, now } from "../os/system.ts";
import { ModelClient } from "./models/client.ts";

const SECONDS = 4;
const MAX_PROMPT = 2000;
const MAX_REMEMBERED = 200;
/** After a failure, so that a judge that is down does not hold up every prompt. */
const REST_MS = 5 * 60_000;

interface Hints {
  /** By a hash of the prompt. Empty where there was no hint. */
  picks: [hash: string, skill: string][];
  failedAt: number;
}

interface Setting {
  session: Session;
  provider: Provider;
  machine: Machine;
}

function installedSkills({ provider, machine, session }: Setting): [string, string][] {
  const users = provider.skillsDir?.(machine);
  if (users === undefined) return [];
  const folders = [users, `${session.root}/${basename(dirname(users))}/${basename(users)}`];
  const skills = folders.flatMap((folder) =>
    listNames(folder).filter(isSkillName).sort()
      .map((name): [string, string] => [name, describeSkill(readHead(`${folder}/${name}/SKILL.md`) ?? "")])
  );
  return skills.filter(([, description]) => description);
}

export async function hintFor(setting: Setting, config: Config["models"], prompt: string): Promise<string> {
  const { session, machine } = setting;
  const client = ModelClient.open(config, machine);
  const skills = installedSkills(setting);
  if (!client || skills.length === 0) return "";
  const judge = chooseJudge(client.setup);
  if (typeof judge === "string") return session.warn(`the skill hint is on, but ${judge}`), "";

  const store = session.own("skill-hint", (): Hints => ({ picks: [], failedAt: 0 }));
  const hash = shortHash(prompt);
  const { picks, failedAt } = store.read();
  const known = picks.find(([each]) => each === hash);
  if (known || now().getTime() - failedAt < REST_MS) return skillHint(known?.[1] ?? "");

  // Masked before it is cut, so that the cut cannot hide a secret from the mask.
  const request = client.mask(prompt.slice(0, 4 * MAX_PROMPT)).slice(0, MAX_PROMPT).toWellFormed();
  const judgement = await client.judge(judge, skillCase(request, skills), { seconds: SECONDS, attempts: 1 });
  const skill = "answers" in judgement ? pickedSkill(judgement.answers) : "";
  if ("failure" in judgement) session.record("adapter.error", { message: `the skill hint: ${explain(judgement)}` });
  store.update((hints) => {
    hints.picks = [...hints.picks.slice(1 - MAX_REMEMBERED), [hash, skill]];
    if ("failure" in judgement) hints.failedAt = now().getTime();
  });
  return skillHint(skill);
}
