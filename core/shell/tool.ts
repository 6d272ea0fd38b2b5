// The effects of a host's own tools. They need no shell parser, and load none.
import { basename, expandHome } from "../lib/paths.ts";
import type { Action } from "../session/event.ts";
import type { World } from "../session/world.ts";
import { anyGlobMatches, splitGlobs } from "./braced-globs.ts";
import type { Analysis, EffectDetail, Target } from "./effects.ts";
import { byPattern } from "./lines.ts";
import { traced } from "./trace.ts";

type ToolAction = Exclude<Action, { kind: "shell" }>;
type Search = Omit<Extract<Action, { kind: "search" }>, "kind" | "path">;

export function searchEffect(target: Target, { pattern, glob, context }: Search, { git }: World): EffectDetail {
  // The hosts' search tools skip what git ignores, as dotenv files nearly always are, unless a glob names it.
  const globs = splitGlobs(glob ?? "");
  const wanted = globs.filter((glob) => glob[0] !== "!");
  const unwanted = globs.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1));
  const recursive = (file: string): boolean =>
    !anyGlobMatches(unwanted, basename(file)) &&
    (wanted.length > 0
      ? anyGlobMatches(wanted, basename(file))
      : git.rootOf(file) === undefined || !git.isIgnored(file));
  const lines = [byPattern([pattern], { syntax: "extended", ignoresCase: true, context })];
  return { kind: "read", target, recursive, lines };
}

function effectsOf(
  action: ToolAction,
  world: World,
  locate: (path: string, follow?: boolean) => Target,
): EffectDetail[] {
  switch (action.kind) {
    case "read":
      return [{ kind: "read", target: locate(action.path) }];
    case "search":
      return [searchEffect(locate(action.path), action, world)];
    case "write":
      return action.changes.map((change) =>
        change.kind === "delete" ? { kind: "delete", target: locate(change.path, false), recursive: true } : {
          kind: "write",
          target: locate(change.path),
          mode: change.kind,
          content: change.kind === "edit" ? change.after : change.text,
        }
      );
    case "fetch":
      return action.url.startsWith("file://")
        ? [{ kind: "read", target: locate(action.url.slice("file://".length)) }]
        : [{ kind: "connect", address: action.url }];
    default:
      return [];
  }
}

export function analyzeTool(action: ToolAction, cwd: string, world: World): Analysis {
  return traced(world, (trace) => {
    const locate = (path: string, follow?: boolean): Target =>
      trace.locate(expandHome(path, world.places.home), cwd, follow);
    for (const effect of effectsOf(action, world, locate)) {
      trace.effects.push({ ...effect, by: [], subcommand: "", cwd, saved: [] });
    }
  });
}
