import type { ToolCall } from "../session/event.ts";
import type { Session } from "../session/session.ts";
import { neighboursWrites } from "../session/writes.ts";
import type { Analysis } from "../shell/effects.ts";
import { type Tag, tagsOf } from "./tags.ts";

function isContested(session: Session, { effects }: Analysis): boolean {
  const paths = new Set(effects.flatMap((effect) => "target" in effect ? effect.target.path ?? [] : []));
  if (paths.size === 0) return false;
  return neighboursWrites(session.writes.read().writes, session.key, session.now()).some(({ path }) => paths.has(path));
}

/** A call's tags, if any rail watches it. */
export function watchedTags(
  session: Session,
  call: ToolCall,
  analysis: Analysis,
  watches: readonly Tag[],
): Set<Tag> | undefined {
  const { event } = session;
  const tags = tagsOf(call, analysis, event.caller);
  if (event.kind === "tool-failure" || (event.kind === "tool-after" && event.result.exitCode)) tags.add("failed");
  // The floor has read them by now. After the call nothing has, and no rail asks.
  for (const scripts of watches.some((tag) => tag.startsWith("script:")) ? analysis.scripts ?? [] : []) {
    for (const effect of scripts.read().effects) {
      tags.add(`script:${effect.kind}`);
      if (effect.kind === "run") tags.add(`script:run:${effect.argv[0]}`);
    }
  }
  session.attempt("read the session's state", () => {
    if (isContested(session, analysis)) tags.add("contested");
    if (watches.some((tag) => tag.startsWith("flag:"))) {
      for (const flag of session.state.read().flags) tags.add(`flag:${flag}`);
    }
  });
  return watches.some((tag) => tags.has(tag)) ? tags : undefined;
}
