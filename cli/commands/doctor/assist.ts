import { choosePanel } from "../../../core/assist/consult/panel.ts";
import { chooseJudge } from "../../../core/assist/judge/judge.ts";
import { explain } from "../../../core/assist/models/failure.ts";
import { chooseDrafter, type Member } from "../../../core/assist/models/members.ts";
import { checkUrl } from "../../../core/assist/models/replies.ts";
import { listed } from "../../../core/lib/text.ts";
import { indexProgram, indexStatus } from "../../../platform/assist/code-graph.ts";
import { ModelClient } from "../../../platform/assist/models/client.ts";
import { git } from "../../../platform/os/git.ts";
import { AGENT_CLIS } from "../../../providers/agent-clis.ts";
import type { Check, DoctorContext, Row } from "./check.ts";

function flawOf(member: Member): string[] {
  const found = "url" in member ? checkUrl(member.url) : member;
  return "failure" in found ? [`${member.name}: ${explain(found)}`] : [];
}

/** It calls nobody, so a key that is there may still be wrong. */
function models({ machine, resolved: { config: { models: config } } }: DoctorContext): Row {
  const row = { label: "models", always: true };
  const setup = ModelClient.open(config, machine, AGENT_CLIS)?.setup;
  if (!setup) return { ...row, text: "switched off" };
  const drafter = chooseDrafter(setup);
  const judge = chooseJudge(setup);
  const judges = typeof judge === "string" ? [] : [judge];
  const uses = Object.entries<Member[] | false>({
    consult: config.consult.enabled && choosePanel(setup).members,
    codegen: config.codegen.enabled && (drafter ? [drafter] : []),
    triage: config.judge.triage && judges,
    help: config.judge.help && judges,
    "skill hint": config.judge.skillHint && judges,
  }).flatMap(([use, members]) => members && members.length > 0 ? [{ use, members }] : []);
  const names = (members: Member[]): string[] => members.map(({ name }) => name);
  return {
    ...row,
    text: uses.map(({ use }) => use).join(", ") || "none set up; see `tlc help second-opinions`",
    notes: uses.map(({ use, members }) => `${use}: ${listed(names(members))}`),
    warnings: [
      ...new Set(uses.flatMap(({ members }) => members.flatMap(flawOf))),
      ...config.judge.skillHint && typeof judge === "string" ? [`the skill hint is on, but ${judge}`] : [],
    ],
    data: Object.fromEntries(uses.map(({ use, members }) => [use, names(members)])),
  };
}

function codeGraph({ machine, project, resolved: { config } }: DoctorContext): Row {
  const label = "code graph";
  if (!config.codeGraph.enabled) return { label, text: "off" };
  if (git.rootOf(project.root) === undefined) return { label, always: true, text: "on, in git repositories" };
  const found = indexProgram(config.codeGraph, project, machine);
  if ("needs" in found) return { label, text: "on", warnings: [`it needs ${found.needs}.`] };
  const status = indexStatus(project);
  const warnings = status === "failed" ? ["the last run failed. `tlc graph` says why."] : [];
  return { label, always: true, text: `on; index: ${status}`, warnings };
}

export const assist: Check = (context) => [models(context), codeGraph(context)];
