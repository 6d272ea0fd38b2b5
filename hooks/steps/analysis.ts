import type { Action } from "../../core/session/event.ts";
import type { World } from "../../core/session/world.ts";
import type { Analysis, ReadCommand } from "../../core/shell/effects.ts";
import { analyzeTool } from "../../core/shell/tool.ts";

export async function loadCommandReader(world: World): Promise<ReadCommand> {
  const { readerWith } = await import("../cold/shell.ts");
  return readerWith((await import("../cold/rare-programs.ts")).RARE_PARTS, world);
}

export async function analysisOf(action: Action, cwd: string, world: World): Promise<Analysis> {
  if (action.kind !== "shell") return analyzeTool(action, cwd, world);
  const { command, dialect } = action;
  const common = dialect === "bash" ? (await import("../cold/shell.ts")).readIfCommon(command, cwd, world) : undefined;
  return common ?? (await loadCommandReader(world))(command, cwd, dialect);
}
