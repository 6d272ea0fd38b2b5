// What would keep gates from running.
import { resolve } from "../../lib/paths.ts";
import { excerpt } from "../../secrets/excerpt.ts";
import { words } from "../../shell/options.ts";
import type { Gate } from "../gates.ts";
import type { ResolvedConfig } from "../layers.ts";

const SHELL_WORDS = words(
  `cd set export unset source . eval exec exit if for while until case time command type test echo printf true false
   ulimit umask trap pushd read local function`,
);

/** Of a command for the shell, only a plain first word is known to be a program. */
function programOf({ command }: Gate): string | undefined {
  if (typeof command !== "string") return command[0];
  const [first = ""] = command.trim().split(/\s/, 1);
  return /^[\w./+-]+$/.test(first) && !SHELL_WORDS.includes(first) ? first : undefined;
}

export function missingProgram(
  gate: Gate,
  root: string,
  find: (program: string, cwd: string) => string | undefined,
): string | undefined {
  const program = programOf(gate);
  if (program === undefined || find(program, resolve(root, gate.directory || "."))) return undefined;
  return `${excerpt(program, 120)} ${program.includes("/") ? "is missing or not executable" : "is not on PATH"}`;
}

/** The operator's switches beat the project's config. */
export function overridingSwitches({ config, origins }: ResolvedConfig, switches: string, wanted: boolean): string[] {
  const warnings: string[] = [];
  if (origins["grind.enabled"] === switches && config.grind.enabled !== wanted) {
    const [set, needed] = wanted ? ["off", "on"] : ["on", "off"];
    warnings.push(`\`tlc grind ${set}\` is in force and overrides this config. Run \`tlc grind ${needed}\`.`);
  }
  if (wanted && config.grind.paused) warnings.push("the gates are paused. Run `tlc resume`.");
  return warnings;
}
