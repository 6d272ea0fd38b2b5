import { commandText } from "../../../core/config/gates.ts";
import { printable } from "../../../core/lib/text.ts";
import { findProgram } from "../../../platform/os/program-path.ts";
import { print } from "../../../platform/os/terminal.ts";
import { projectConfigFile } from "../../../platform/policy/config.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { CommandError, currentProject, type Invocation, requireOperator, UsageError } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { checkConfigPlace, setConfigKey, trustKey } from "../../kit/policy-files.ts";

export async function setGateCommand(invocation: Invocation, kind: "lint" | "test", words: string[]): Promise<void> {
  const { machine } = invocation;
  const project = currentProject(invocation);
  const [program] = words;
  if (!program?.trim()) throw new UsageError(`give the command, as in: tlc gate ${kind}-command npm run ${kind}`);
  const found = findProgram(program, project.root) !== undefined;
  const command = !found && words.length === 1 && /\s/.test(program) ? program : words;
  if (!found && command === words) throw new CommandError(`"${program}" is not on PATH. Install it, or give its path.`);
  requireOperator(invocation);
  checkConfigPlace(project, machine);
  const file = projectConfigFile(project);
  const key = `grind.${kind}Command`;
  await setConfigKey(invocation, file, key, command);
  trustKey(key, project, machine);
  print(`The ${kind} gate is now \`${printable(commandText(command))}\`, in ${shortPath(file, machine)}.`);
  if (!loadPolicy(project, machine).config.grind.enabled) print("The gates are off. `tlc grind on` switches them on.");
}
