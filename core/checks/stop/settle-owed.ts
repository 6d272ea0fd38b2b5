// What a stop leaves owed.
import type { Config } from "../../config/schema.ts";
import type { Session } from "../../session/session.ts";
import { isCode } from "../changes.ts";
import { keepOwed, nothingOwed, type Owed } from "../owed.ts";
import type { CheckResult } from "../result.ts";
import type { CheckedWork } from "./at-stop.ts";
import { settleInstalled } from "./installed.ts";
import { detailsOf, lastStopOf, publish, reportOf, type StopFacts } from "./outcome.ts";

/** A gate that ran to its end has had its say, even if it left a doubt. */
function leavesOwed({ status, report }: CheckResult): boolean {
  return report?.outcome === "failed" || (report !== undefined && status === "skipped");
}

/** For a turn that ends here. Once the user has the agent's reason, a failure counts as known. */
export function settleOwed(checked: readonly CheckedWork[], isBlocked: boolean): void {
  for (const { session, tree, baseline, changes, installed, results } of checked) {
    settleInstalled(session, installed, results);
    const settled = nothingOwed(session, tree);
    const owed = {
      ...settled,
      baseline: baseline ?? "",
      head: changes ? settled.head : "",
      paths: changes?.map(({ path }) => path),
      seen: tree,
      told: true,
    };
    keepOwed(session, !isBlocked && results.some(leavesOwed) ? owed : settled);
  }
}

/** What the gates found. Undefined if the agent changed nothing that they answer for. */
export function gateFacts(
  home: Session,
  checked: readonly CheckedWork[],
  config: Config,
): Pick<StopFacts, "files" | "gates" | "excuse"> | undefined {
  const gates = checked.flatMap(({ results }) => results.flatMap(({ report }) => report ?? []));
  const changedCode = checked.some(({ changes }) => changes?.some(({ path }) => isCode(path, config.codePaths)));
  if (gates.length === 0 && !changedCode) return undefined;
  const files = checked.every(({ changes }) => changes)
    ? checked.flatMap(({ session, changes }) =>
      changes!.map(({ path }) => session === home ? path : `${session.root}/${path}`)
    )
    : undefined;
  return { files, gates, excuse: "no gate covers these files" };
}

/** For a turn that could write nothing, while earlier work is still owed. */
export function remindOfOwed(session: Session, owed: readonly Owed[]): string {
  const files = owed.every(({ paths }) => paths) ? owed.flatMap(({ paths }) => paths!) : undefined;
  const last = lastStopOf(session).read().report;
  for (const entry of owed.filter(({ told }) => !told)) keepOwed(session, { ...entry, told: true });
  if (last?.outcome === "failed" && last.session === session.key) {
    return [`the agent's earlier changes still fail the checks`, ...detailsOf(last, () => false)].join("\n");
  }
  const excuse =
    "no gate has passed on these earlier changes. They are checked when the agent next writes, or run `tlc gate run`";
  return publish(session, reportOf(session, { files, gates: [], sendBacks: 0, excuse }));
}
