import { resolve } from "../../core/lib/paths.ts";
import { kindOf } from "./files.ts";
import { hostVariable } from "./host-environment.ts";
import { isExecutable } from "./setup-files.ts";
import { IS_WINDOWS } from "./system.ts";

/** Where a shell in `cwd` would find this program. */
export function findProgram(program: string, cwd: string): string | undefined {
  const places = program.includes("/") ? ["."] : (hostVariable("PATH") ?? "").split(IS_WINDOWS ? ";" : ":");
  const endings = IS_WINDOWS ? ["", ".exe", ".cmd", ".bat"] : [""];
  return places.flatMap((place) => endings.map((ending) => resolve(resolve(cwd, place || "."), program) + ending))
    .find((path) => kindOf(path) === "file" && isExecutable(path));
}
