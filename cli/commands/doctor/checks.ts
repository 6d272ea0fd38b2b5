// The list of checks, and the one loop over it. Adding a check is one new file and one entry here.
import { messageOf } from "../../../core/lib/text.ts";
import type { Machine } from "../../../platform/os/system.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import type { Project } from "../../../platform/session/project.ts";
import { given } from "../../kit/report.ts";
import { allHosts } from "../../setup/host.ts";
import { assist } from "./assist.ts";
import type { Check, Row } from "./check.ts";
import { design } from "./design.ts";
import { doubleWiring, leftovers } from "./entries.ts";
import { exported } from "./export.ts";
import { FROM_STATUS } from "./from-status.ts";
import { gatePrograms } from "./gate-programs.ts";
import { hosts } from "./hosts.ts";
import { idleRails } from "./idle-rails.ts";
import { lessons } from "./lessons.ts";
import { prices, records } from "./records.ts";
import { research } from "./research.ts";
import { path, runtime } from "./runtime.ts";
import { snapshots } from "./snapshots.ts";
import { state } from "./state.ts";

/** In the order shown, each under its id in the JSON. */
const CHECKS: Record<string, Check> = {
  runtime,
  path,
  hosts,
  "double-wiring": doubleWiring,
  "harness-toolkit": leftovers,
  ...FROM_STATUS,
  "gate-programs": gatePrograms,
  "idle-rails": idleRails,
  "design-contract": design,
  research,
  state,
  snapshots,
  records,
  prices,
  export: exported,
  lessons,
  outside: assist,
};

/** Published by `--json`: add fields, but never rename or retype one. */
export interface Result extends Row {
  id: string;
  status: "ok" | "warning" | "failure";
  notes: string[];
  warnings: string[];
  problems: string[];
}

function resultOf(id: string, row: Row): Result {
  const [notes, warnings, problems] = [given(row.notes), given(row.warnings), given(row.problems)];
  const status = problems.length > 0 ? "failure" : warnings.length > 0 ? "warning" : "ok";
  return { id, status, ...row, notes, warnings, problems, fixable: status !== "ok" && row.fixable === true };
}

/** One at a time, so that no check slows the hooks that another is timing. */
export async function runChecks(project: Project, machine: Machine): Promise<Result[]> {
  const found = (await allHosts(machine)).filter((host) => host.found);
  const context = { machine, project, resolved: loadPolicy(project, machine), hosts: found };
  const results: Result[] = [];
  for (const [id, check] of Object.entries(CHECKS)) {
    let rows: Row[];
    try {
      rows = await check(context);
    } catch (error) {
      rows = [{ label: id, text: "unknown", problems: [`this could not be checked: ${messageOf(error)}.`] }];
    }
    results.push(...(rows.length > 0 ? rows : [{ label: id, text: "" }]).map((row) => resultOf(id, row)));
  }
  return results;
}
