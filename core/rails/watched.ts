import { type Tag, tagsOf } from "./tags.ts";
import type { ToolCall } from "../session/event.ts";
import { neighboursWrites } from "../session/writes.ts";
import type { Analysis } from "../shell/effects.ts";
import { now } from "../../platform/os/system.ts";
import type { AnyHook } from "../session/session.ts";
import { writeLog } from "../../hooks/steps/writes.ts";

function isContested(hook: AnyHook, { effects }: Analysis): boolean {
  const paths = new Set(effects.flatMap((effect) => "target" in effect ? effect.target.path ?? [] : []));
  if (paths.size === 0) return false;
  return neighboursWrites(writeLog(hook).read().writes, hook.key, now().getTime()).some(({ path }) => paths.has(path));
}

/** A call's tags, if any rail watches it. */
export function watchedTags(
  hook: AnyHook,
  call: ToolCall,
  analysis: Analysis,
  watches: readonly Tag[],
): Set<Tag> | undefined {
  const { event } = hook;
  const tags = tagsOf(call, analysis, event.caller);
  if (event.kind === "tool-failure" || (event.kind === "tool-after" && event.result.exitCode)) tags.add("failed");
  hook.attempt("read the session's state", () => {
    if (isContested(hook, analysis)) tags.add("contested");
    if (watches.some((tag) => tag.startsWith("flag:"))) {
      for (const flag of hook.session.read().flags) tags.add(`flag:${flag}`);
    }
  });
  return watches.some((tag) => tags.has(tag)) ? tags : undefined;
}
