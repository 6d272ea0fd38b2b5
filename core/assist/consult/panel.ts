// Who sits on the panel, and who referees.
import { type Member, memberFor, panelOf, readyServices, type Setup } from "../models/members.ts";

export interface Panel {
  members: Member[];
  /** The names of those left out for being the caller's own model. */
  skipped: string[];
  /** Unset when one of those who answer has to do it. */
  referee?: Member;
}

function list(text: string | undefined): string[] {
  return (text ?? "").split(",").map((item) => item.trim()).filter(Boolean);
}

/** The letters that begin a model's name, whoever serves it: "gpt" for "openai/gpt-5". */
function familyOf(model: string): string {
  const name = model.toLowerCase().split("/").at(-1)!;
  return /^[a-z]{3,}/.exec(name)?.[0] ?? name;
}

function isCallers({ env, clis }: Setup, member: Member): boolean {
  const model = env("CONSULT_SESSION_MODEL");
  const cli = "cli" in member ? member.cli : undefined;
  if (model) return cli?.family?.test(model) ?? familyOf(member.model ?? member.name) === familyOf(model);
  // omp also sets the mark of the host whose hooks it imitates.
  if (env("OMPCODE")) return false;
  return clis.filter(({ marks }) => marks.some(env))
    .some((host) => host === cli || host.family?.test(member.model ?? "") === true);
}

export function choosePanel(setup: Setup, asked: { members?: string; referee?: string } = {}): Panel {
  const { env, config: { consult }, clis, findProgram } = setup;
  const url = env("CONSULT_URL");
  const resolve = (spec: string): Member => memberFor(setup, spec, url);
  const services = readyServices(setup, url);
  const choices = [list(asked.members), list(env("CONSULT_MODELS")), consult.members].filter(({ length }) => length > 0)
    .map((specs) => specs.map(resolve));
  const byKey = services.flatMap((service) => panelOf(setup, service)).map(resolve);
  const installed = (): Member[] => clis.map(({ name }) => name).filter(findProgram).map(resolve);
  const chosen = choices[0] ?? (byKey.some((each) => !isCallers(setup, each)) ? byKey : [...byKey, ...installed()]);
  const all = [...new Map(chosen.map((member) => [member.name, member])).values()];
  const named = asked.referee || env("CONSULT_JUDGE") || consult.referee;
  const outsider = services.filter((service) => !all.some(({ name }) => name.startsWith(`${service}:`))).map(resolve)
    .find((member) => !isCallers(setup, member));
  return {
    members: all.filter((member) => !isCallers(setup, member)),
    skipped: all.filter((member) => isCallers(setup, member)).map(({ name }) => name),
    referee: named ? resolve(named) : outsider,
  };
}
