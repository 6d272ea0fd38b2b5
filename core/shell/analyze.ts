// Turns a tool call into its effects.
import type { Action } from "../session/event.ts";
import type { World } from "../session/world.ts";
import type { Analysis, ReadCommand } from "./effects.ts";
import { analyzeTool } from "./tool.ts";

/**
 * It loads the shell parser, so ask only when there is a command to read. Inline code is a gap unless `analyze` has
 * met its language, so this is for comparing commands, never for judging one.
 */
export async function commandReader(world: World): Promise<ReadCommand> {
  return (await import("../shell/reader.ts")).readerFor(world);
}

/** Runs nothing. */
export async function analyze(action: Action, cwd: string, world: World): Promise<Analysis> {
  const read = async (...command: Parameters<ReadCommand>): Promise<Analysis> =>
    (await import("../shell/reader.ts")).readWhole(world, ...command);
  if (action.kind === "mcp") return (await import("./mcp/effects.ts")).analyzeMcp(action, cwd, world, read);
  return action.kind === "shell" ? read(action.command, cwd, action.dialect) : analyzeTool(action, cwd, world);
}
