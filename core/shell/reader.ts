// Reads a command.
import type { World } from "../session/world.ts";
import { Call } from "./call.ts";
import { loadLanguages, missingLanguages, runLanguage } from "./code/languages.ts";
import type { Analysis, ReadCommand, Scripts } from "./effects.ts";
import { mayStartScript, scriptsOf } from "./follow-scripts.ts";
import { rootFrame } from "./frame.ts";
import { initialState } from "./state.ts";
import { LimitExceeded, traced } from "./trace.ts";
import { Walker } from "./walk.ts";

const MAX_COMMAND_CHARS = 1024 * 1024;

/** Code in a language that this process has not loaded is reported as a gap. */
export function readerFor(world: World): ReadCommand {
  return (command, cwd, dialect) => {
    const scripts: Scripts[] = [];
    const analysis = traced(world, (trace) => {
      if (command.length > MAX_COMMAND_CHARS) {
        throw new LimitExceeded(`it is over ${MAX_COMMAND_CHARS} characters long`);
      }
      const call = new Call("", [], initialState(cwd), rootFrame(), new Walker(trace));
      if (dialect === "powershell") runLanguage(call, "PowerShell", command);
      else trace.reveal(call.shell.spawn(command, call.state, call.frame));
      trace.launches = trace.launches.filter(mayStartScript);
      if (trace.launches.length > 0) scripts.push(scriptsOf(trace));
    });
    return { ...analysis, scripts };
  };
}

/** Loads each language that the command turns out to hold, and reads it again. */
export async function readWhole(world: World, ...command: Parameters<ReadCommand>): Promise<Analysis> {
  for (;;) {
    const analysis = readerFor(world)(...command);
    const missing = missingLanguages(analysis);
    if (missing.length === 0) return analysis;
    await loadLanguages(missing);
  }
}
