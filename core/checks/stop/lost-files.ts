// A scratch copy takes its ignored files from the project as it is now, so one that the agent deleted is missing there too.
import { relative } from "../../lib/paths.ts";
import { listed, printable } from "../../lib/text.ts";
import type { Session } from "../../session/session.ts";
import { isByProduct } from "../changes.ts";
import { owedBy } from "../owed.ts";

/** Why a failure in a copy of the earlier tree may still be the agent's, as a clause. */
export function whyCopyMisleads(session: Session): string | undefined {
  const { root, key, world: { files, git } } = session;
  const since = owedBy(session).find((entry) => entry.root === root)?.startedAt ?? Infinity;
  const { created } = session.state.read();
  const lost = session.writes.read().writes.filter(({ path, at, session: author }) =>
    author === key && at >= since && !files.kind(path) && !created.includes(path) &&
    !["", "/"].some((end) => isByProduct(relative(root, path) + end)) &&
    [path, `${path}/any`].some((name) => git.isIgnored(name))
  ).map(({ path }) => printable(relative(root, path)));
  return lost.length === 0
    ? undefined
    : `it also fails on the earlier code, but that ran without ${listed(lost, 3)}, which the agent deleted`;
}
