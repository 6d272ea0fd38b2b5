// Turns a tool call into its effects.
import type { Action } from "../session/event.ts";
import type { World } from "../session/world.ts";
import type { Analysis, ReadCommand } from "./effects.ts";
import { RARE_PARTS } from "./programs/rare.ts";
import { readerWith } from "./reader.ts";
import { analyzeTool } from "./tool.ts";

export function commandReader(world: World): ReadCommand {
  return readerWith(RARE_PARTS, world);
}

/** Runs nothing. */
export function analyze(action: Action, cwd: string, world: World): Analysis {
  return action.kind === "shell"
    ? commandReader(world)(action.command, cwd, action.dialect)
    : analyzeTool(action, cwd, world);
}
