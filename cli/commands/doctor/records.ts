// What the newest records say of real sessions, which no trial payload can show.
import { attempt } from "../../../core/lib/attempt.ts";
import { localTime } from "../../../core/lib/time.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import type { Row as Recorded } from "../../../core/session/record.ts";
import { latestRows } from "../../../platform/records/records.ts";
import type { Project } from "../../../platform/session/project.ts";
import type { Check } from "./check.ts";

const ROWS_READ = 1000;

function newest(project: Project, count: number): Recorded[] {
  // The check of faults says so if the records cannot be read.
  return attempt(() => latestRows(project, count, () => true)) ?? [];
}

export const records: Check = ({ project }) => {
  const [last] = newest(project, 1);
  const text = last
    ? `the last is from ${localTime(last.ts)} (${excerpt(String(last.provider), 40)})`
    : "none here yet. A host that was running before the install needs a restart.";
  return [{ label: "records", text, always: true, data: { last: last?.ts ?? null } }];
};

export const prices: Check = ({ project }) => {
  const spent = newest(project, ROWS_READ).filter(({ kind }) => kind === "cost.turn");
  // A model's newest row decides, so that a price added since clears the warning.
  const warnings = [...Map.groupBy(spent, ({ model }) => model)].flatMap(([model, [last]]) =>
    model !== undefined && last!.gen_ai?.cost_usd === null
      ? `${excerpt(String(model), 80)} had no price when it was last used. See \`tlc prices --help\`.`
      : []
  );
  return warnings.length > 0 ? [{ label: "cost", text: "incomplete", warnings }] : [];
};
