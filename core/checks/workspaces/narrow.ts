// A gate's command for only the packages that a change can reach. In any doubt there is none, and the gate runs whole.
import { commandText, type GateCommand } from "../../config/gates.ts";
import { asObject, asText } from "../../lib/json.ts";
import { Folder } from "../../session/folder.ts";
import type { Files } from "../../session/world.ts";
import type { ReadCommand } from "../../shell/effects.ts";
import { affectedBy } from "./affected.ts";
import { narrowCargo } from "./cargo.ts";
import { narrowGo } from "./go.ts";
import { type Caller, narrowNode } from "./node.ts";
import type { Narrowed, Workspace } from "./workspace.ts";

const MAX_SCRIPT_DEPTH = 4;
/** Within the shortest command line of any system. */
export const MAX_COMMAND_CHARS = 7000;

/** Words alone: no variable, redirection, pipe or wildcard that the shell would act on. */
const PLAIN_STEP = /^[a-z][\w-]*( +([\w@:=,./+-]|"[\w@:=,./*-]*"|'[\w@:=,./*-]*')+)*$/;
const SCRIPT_CALL = /^(?:(npm|pnpm|yarn|bun) run|(npm)(?= test$)|(pnpm|yarn)) ([\w:.-]+)$/;
/** These mean the same inside a script and outside it. */
const MANAGER_CALL = /^(npm|pnpm|yarn|bun|npx) /;

/** Undefined where that depends on the manager's version or settings. */
function runsHooks(root: Folder, manager: string): true | undefined {
  const version = asText(root.json("package.json")?.packageManager) ?? "";
  const settings = root.mentioning(/pre-?post-?scripts|ignore-?scripts/i, ".npmrc", "pnpm-workspace.yaml");
  const isModernYarn = manager === "yarn" && (root.has(".yarnrc.yml") || /^yarn@[2-9]/.test(version));
  return settings || isModernYarn || /^pnpm@[1-8]\./.test(version) ? undefined : true;
}

function joined(parts: readonly Narrowed[]): Narrowed | undefined {
  const packages = [...new Set(parts.flatMap((part) => part.packages))];
  return packages.length > 0 ? { steps: parts.flatMap(({ steps }) => steps), packages } : undefined;
}

function whole(step: string): Narrowed {
  return { steps: [step], packages: [] };
}

class Narrower {
  constructor(private readonly workspace: Workspace, private readonly read: ReadCommand) {}

  /** Steps that cannot be narrowed stay as they are. */
  line(text: string, callers: readonly Caller[]): Narrowed | undefined {
    const steps = text.split("&&").map((step) => step.trim());
    if (!steps.every((step) => PLAIN_STEP.test(step) && !/^(cd|pushd|export|source|set) /.test(step))) return undefined;
    const parts = steps.map((step) =>
      this.step(step, callers) ?? (callers.length === 0 || MANAGER_CALL.test(step) ? whole(step) : undefined)
    );
    return parts.every((part) => part !== undefined) ? joined(parts) : undefined;
  }

  private step(text: string, callers: readonly Caller[]): Narrowed | undefined {
    const { workspace } = this;
    const call = SCRIPT_CALL.exec(text);
    if (call) return this.script({ manager: (call[1] ?? call[2] ?? call[3])!, script: call[4]! }, callers);
    const argv = this.read(text, workspace.root.path).effects.find((effect) => effect.kind === "run")?.argv ?? [];
    return narrowNode(argv, workspace, callers.at(-1)) ?? narrowCargo(argv, workspace) ?? narrowGo(argv, workspace);
  }

  private script(caller: Caller, callers: readonly Caller[]): Narrowed | undefined {
    const { root } = this.workspace;
    const { manager, script } = caller;
    const scripts = asObject(root.json("package.json")?.scripts);
    const body = asText(scripts[script]);
    const [before, after] = [`pre${script}`, `post${script}`].map((hook) =>
      hook in scripts ? [whole(`${manager} run ${hook}`)] : []
    ) as [Narrowed[], Narrowed[]];
    if (!body || callers.length === MAX_SCRIPT_DEPTH) return undefined;
    if (before.length + after.length > 0 && !runsHooks(root, manager)) return undefined;
    const narrowed = this.line(body, [...callers, caller]);
    return narrowed && joined([...before, narrowed, ...after]);
  }
}

/** `changed` starts at `directory`, where the command runs. */
export function narrow(
  command: GateCommand,
  directory: string,
  changed: readonly string[],
  files: Files,
  read: ReadCommand,
): { command: GateCommand; packages: string[] } | undefined {
  const root = new Folder(files, directory, false);
  const workspace: Workspace = { root, changed, affected: (packages) => affectedBy(changed, packages, root, files) };
  const narrowed = new Narrower(workspace, read).line(commandText(command), []);
  if (!narrowed) return undefined;
  const { steps, packages } = narrowed;
  const line = steps.map(commandText).join(" && ");
  return line.length > MAX_COMMAND_CHARS ? undefined : { command: steps.length === 1 ? steps[0]! : line, packages };
}
