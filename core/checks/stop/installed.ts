// An agent's edits to installed packages. No snapshot shows them, and nobody else's checkout will have them.
import { relative } from "../../lib/paths.ts";
import { counted, listed, printable } from "../../lib/text.ts";
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import type { Change } from "../../undo/snapshots.ts";
import type { WorkTree } from "../../undo/work-tree.ts";
import type { CheckChange, CheckResult } from "../result.ts";
import { reported } from "../weakening/report.ts";

/** Tools keep their caches under names that start with a dot. */
const INSTALLED = /(^|\/)(node_modules\/(\.pnpm\/|\.bin\/|\.deno\/)?|site-packages\/|vendor\/)[^.]/;

function toldOf(session: Session): StateStore<{ until: number }> {
  return session.own("installed-edits", () => ({ until: 0 }));
}

/** Those that the user has not heard of, and that no later install has replaced. A patch file carries one along. */
export function installedEdits(session: Session, work: WorkTree | undefined, changes: readonly Change[]): string[] {
  const { root, key, world: { files, git } } = session;
  if (!work || changes.some(({ path, status }) => path.endsWith(".patch") && status !== "deleted")) return [];
  const writes = session.writes.read().writes.filter((write) =>
    write.session === key && INSTALLED.test(relative(root, write.path))
  );
  const until = writes.length > 0 ? toldOf(session).read().until : 0;
  return writes.filter(({ path, at }) =>
    at > until && files.kind(path) === "file" && (work.modifiedAt(relative(root, path)) ?? 0) <= at &&
    git.isIgnored(path)
  ).map(({ path }) => relative(root, path));
}

/** An edit that was made to debug and then taken back looks the same, so none sends the agent back. */
export function installedChanges(paths: readonly string[]): CheckChange[] {
  return reported(paths.map((file) => ({
    kind: "changed",
    what:
      `the agent edited the installed file ${file}, which git does not keep. Reinstall it, and run \`tlc gate run\``,
    file,
    before: [],
    after: [],
  })));
}

/** For a turn that ends here. The user hears of them even if no gate passed. */
export function settleInstalled(session: Session, paths: readonly string[], results: readonly CheckResult[]): void {
  if (paths.length === 0) return;
  toldOf(session).update((told) => told.until = session.now());
  if (results.some(({ report }) => report?.changedChecks.some(({ file }) => paths.includes(file!)))) return;
  session.warnSurely(
    `the agent edited ${counted(paths.length, "installed file")} that git does not keep (${
      listed(paths.map(printable), 3)
    }). Until you reinstall, a pass here may be none elsewhere.`,
  );
}
