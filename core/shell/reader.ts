// Reads a command, with or without the rare programs.
import type { World } from "../session/world.ts";
import { Call, type ProgramTable } from "./call.ts";
import type { Analysis, ReadCommand } from "./effects.ts";
import { rootFrame } from "./frame.ts";
import { type LookUp, lookUpWith } from "./programs/index.ts";
import { RARE_PARTS } from "./programs/rare.ts";
import { initialState } from "./state.ts";
import { LimitExceeded, traced } from "./trace.ts";
import { Walker } from "./walk.ts";

const MAX_COMMAND_CHARS = 1024 * 1024;

type Language = (code: string, call: Call) => unknown;

export interface RareParts {
  tables: readonly ProgramTable[];
  runPowerShell: Language;
}

const runBash: Language = (code, { shell, state, frame }) => shell.spawn(code, state, frame);

function read(command: string, cwd: string, world: World, lookUp: LookUp, run: Language): Analysis {
  return traced(world, (trace) => {
    if (command.length > MAX_COMMAND_CHARS) throw new LimitExceeded(`it is over ${MAX_COMMAND_CHARS} characters long`);
    run(command, new Call("", [], initialState(cwd), rootFrame(), new Walker(trace, lookUp)));
  });
}

export function readerFor(world: World): ReadCommand {
  const { tables, runPowerShell } = RARE_PARTS;
  const lookUp = lookUpWith(tables);
  return (command, cwd, dialect) =>
    read(command, cwd, world, lookUp, dialect === "powershell" ? runPowerShell : runBash);
}
