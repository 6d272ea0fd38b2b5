// What `tlc init` would write, and what the user should know of it.
import { type Gate, gatesOf } from "../../../core/config/gates.ts";
import { detect, type Detection } from "../../../core/config/init/detect.ts";
import { type Capability, menuFor } from "../../../core/config/init/menu.ts";
import { propose, withoutInherited } from "../../../core/config/init/proposal.ts";
import { renderConfig } from "../../../core/config/init/render.ts";
import { missingProgram, overridingSwitches } from "../../../core/config/init/warnings.ts";
import { setValue } from "../../../core/config/keys.ts";
import { type Layer, resolveConfig } from "../../../core/config/layers.ts";
import { loosenings } from "../../../core/config/loosenings.ts";
import { holdsNothing } from "../../../core/lib/json.ts";
import { decodeText } from "../../../core/lib/text.ts";
import { compilePolicy } from "../../../core/policy/policy.ts";
import { files, kindOf, readHead } from "../../../platform/os/files.ts";
import { findProgram } from "../../../platform/os/program-path.ts";
import { IS_WINDOWS, readStdin } from "../../../platform/os/system.ts";
import { stdinIsTerminal } from "../../../platform/os/terminal.ts";
import { machineConfigFile, projectConfigFile, switchesFile } from "../../../platform/policy/config.ts";
import { isOfAnotherClone } from "../../../platform/policy/switch-marks.ts";
import type { Project } from "../../../platform/session/project.ts";
import { CommandError, type Invocation, UsageError } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { SCHEMA_FILE } from "../../kit/policy-files.ts";

const MAX_STDIN_BYTES = 1024 * 1024;
export const SET_ONE = "`tlc gate test-command <argv…>`";

export interface Plan {
  file: string;
  /** The config in force now. In a linked worktree it may be the main checkout's. */
  existing?: string;
  text: string;
  gates: (Gate & { source: string })[];
  enabled: boolean;
  notes: string[];
  warnings: string[];
  menu: Capability[];
  /** What it would loosen, which matters if an agent writes it. */
  loosened: string[];
}

function configFromStdin(): string {
  const hint = "Pipe it in: `tlc init --stdin-json --write < config.json`.";
  if (stdinIsTerminal()) throw new UsageError(`--stdin-json reads the config from stdin. ${hint}`);
  const { bytes, overflowed } = readStdin(MAX_STDIN_BYTES);
  if (overflowed) throw new CommandError("stdin holds more than 1 MB, which is too much for a config.");
  const text = decodeText(bytes);
  if (holdsNothing(text)) {
    throw new CommandError(`stdin holds no config. ${hint}`);
  }
  const { problems } = resolveConfig([{ name: "stdin", text }]);
  if (problems.length > 0) throw new CommandError(["nothing was written. Fix these first:", ...problems].join("\n  "));
  return `${text.trimEnd()}\n`;
}

function layerAt(name: string): Layer {
  return { name, text: readHead(name) ?? "" };
}

/** What the user changed in the proposal. */
export interface Choices {
  switched: readonly Capability[];
  declined: readonly Gate[];
}

export function makePlan(
  { flags, machine }: Invocation,
  project: Project,
  { switched, declined }: Choices = { switched: [], declined: [] },
): Plan {
  const file = `${project.harnessDir}/config.json`;
  const existing = [projectConfigFile(project)].find(kindOf);
  const detects = !flags.minimal && !flags["stdin-json"];
  const { checks, notes }: Detection = detects
    ? detect(project.root, files, { windows: IS_WINDOWS })
    : { checks: [], notes: [] };

  const lower = layerAt(machineConfigFile(machine));
  const kept = checks.filter((check) =>
    !declined.some(({ kind, directory }) => kind === check.kind && directory === check.directory)
  );
  const proposal = propose(kept, flags.minimal === true);
  for (const { key, on } of switched) setValue(proposal, key, on);
  // Left unsaid, the machine's command would take its place.
  for (const { key, directory } of declined) if (!directory) setValue(proposal, key, null);
  const text = flags["stdin-json"]
    ? configFromStdin()
    : renderConfig({ $schema: `./${SCHEMA_FILE}`, ...withoutInherited(proposal, [lower]) });
  const layers = [lower, { name: file, text }];
  const { config, origins } = resolveConfig(layers);
  const gates = (flags.minimal ? [] : gatesOf(config)).map((gate) => {
    const check = checks.find(({ kind, directory }) => kind === gate.kind && directory === gate.directory);
    return {
      ...gate,
      source: check?.source ?? (origins[gate.key] === file ? "stdin" : shortPath(lower.name, machine)),
    };
  });
  const { enabled } = config.grind;
  const switches = layerAt(switchesFile(project, machine));
  const missing = new Set(gates.flatMap((gate) => missingProgram(gate, project.root, findProgram) ?? []));
  const warnings = [
    ...[...missing].map((fault) => `${fault}, so its gate cannot run.`),
    ...isOfAnotherClone(switches.name, project)
      ? []
      : overridingSwitches(resolveConfig([...layers, switches]), switches.name, enabled),
  ];
  if (detects && declined.length === 0 && !gates.some(({ kind }) => kind === "test")) {
    warnings.push(`no test command was found. Set one with ${SET_ONE}.`);
  }
  const loosened = loosenings(compilePolicy([{ kind: "config", ...lower }]), config).map(({ key }) => key);
  return { file, existing, text, gates, enabled, notes, warnings, menu: menuFor(config), loosened };
}
