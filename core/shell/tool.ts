// The effects of a host's own tools. They need no shell parser, and load none.
import { matchesGlob } from "../lib/glob.ts";
import { basename, expandHome } from "../lib/paths.ts";
import type { Action } from "../session/event.ts";
import type { World } from "../session/world.ts";
import type { Analysis, EffectDetail, Target } from "./effects.ts";
import { contentMatcher } from "./regex.ts";
import { traced } from "./trace.ts";

type ToolAction = Exclude<Action, { kind: "shell" }>;

function effectsOf(action: ToolAction, locate: (path: string, follow?: boolean) => Target): EffectDetail[] {
  switch (action.kind) {
    case "read":
      return [{ kind: "read", target: locate(action.path) }];
    case "search": {
      // The hosts' search tools skip what git ignores, as dotenv files nearly always are, unless a glob names it.
      const recursive = (file: string): boolean => matchesGlob(basename(action.glob ?? ""), basename(file));
      return [{ kind: "read", target: locate(action.path), recursive, matches: contentMatcher([action.pattern]) }];
    }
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
    for (const effect of effectsOf(action, locate)) {
      trace.effects.push({ ...effect, by: [], subcommand: "", cwd, saved: [] });
    }
  });
}
