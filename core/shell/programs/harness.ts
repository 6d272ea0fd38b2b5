// Our own command line. The agent may read with it, but policy is the operator's.
import { isWithin } from "../../lib/paths.ts";
import type { Call, ProgramTable } from "../call.ts";
import { isKnown } from "../marks.ts";
import { type Options, words } from "../options.ts";

/** Each is a command, or a command and its subcommand. harness-toolkit's are here too, as its `tlc` may be on PATH. */
const CHANGES_POLICY = `allow install uninstall update upgrade hook trust pause p resume r grind g mode m
   gate:test-command gate:lint-command policy:accept constraints:lift config:set config:unset
   obs:prune o:prune statusline:install statusline:uninstall`;

/** Whether a path is a program inside our runtime. */
export function runsHarness(path: string, call: Call): boolean {
  const { path: real } = call.locate(path);
  return real !== undefined && call.world.places.runtime.some((place) => isWithin(place, real)) &&
    !/\/deno(\.exe)?$/.test(real);
}

/** An agent may add a project lesson. `--yes` would pass it off as the operator's. */
function lessons(call: Call, options: Options, subcommand: string): void {
  if (call.invocation.dryRun) return;
  const isOperators = subcommand === "promote" || subcommand === "remove" || !isKnown(subcommand) ||
    options.has("global pin yes") || call.args.includes("-y");
  if (isOperators) call.hazard("changes-policy", "changes lessons that are the user's");
}

/** An agent may take on a task and work through it. `--yes` would pass for the user's word. */
function task(call: Call, options: Options, subcommand: string): void {
  if (subcommand === "new" || subcommand === "start") call.emit({ kind: "agent-command", command: "task" });
  if (subcommand === "allow" || subcommand === "drop" || !isKnown(subcommand) || options.has("yes y")) {
    call.hazard("changes-policy", "changes the task's terms, which is for the user to do");
  }
}

/** In the session's own project, where there is no config yet. The command itself then refuses to loosen anything. */
function isFirstInit({ world: { files, git, places }, state, args }: Call, options: Options): boolean {
  const [root = ""] = places.projects;
  const hasConfig = [root, git.mainOf(root)].some((folder) => files.kind(`${folder}/.tlc/harness/config.json`));
  const isHere = state.cwd === root || (isWithin(root, state.cwd) && git.rootOf(state.cwd) === root);
  const isMoved = [...state.variables.keys()].some((name) => /^(TLC_|HOME$)/.test(name));
  return isHere && !hasConfig && !isMoved && !options.has("force shared") && args.every(isKnown);
}

export function tlc(call: Call): void {
  const { options, dryRun } = call.invocation;
  const [command = "", subcommand = ""] = options.operands.slice(options.operands[0] === "harness" ? 1 : 0);
  if (command === "lessons" || command === "lesson") return lessons(call, options, subcommand);
  // A stored key, or the records, would go to the address that the agent chose.
  if (
    [...call.state.variables].some(([name, { exported }]) =>
      exported && /^(CONSULT|CODEGEN|TLC)_\w*URL$|^OTEL_/.test(name)
    )
  ) {
    call.hazard("changes-policy", "points tlc at another address");
  }
  // After `gate test-command`, flags belong to the command being set.
  if (dryRun && !(command === "gate" && options.operands.at(-1) !== subcommand)) return;
  if (command === "task" || command === "tasks") return task(call, options, subcommand);
  if (command === "init") {
    if (isFirstInit(call, options)) call.emit({ kind: "agent-command", command: "init" });
    else call.hazard("changes-policy", "replaces the policy that guards this session");
  }
  const changers = words(CHANGES_POLICY);
  const listed = changers.includes(command) || changers.includes(`${command}:${subcommand}`);
  const switchesRule = command === "contract" &&
    (!isKnown(subcommand) || options.operands.some((word) => word === "on" || word === "off"));
  if (/^doc(tor)?$/.test(command) && options.has("fix")) call.hazard("changes-policy", "installs tlc again");
  if (command === "handoff" && options.has("clear")) call.hazard("changes-policy", "erases what was left open");
  if (command === "undo" && options.has("yes y")) call.hazard("changes-policy", "rolls back the user's files");
  // Which subcommand it is decides for these.
  const unclear = !isKnown(subcommand) && changers.some((entry) => entry.startsWith(`${command}:`));
  if (listed || unclear || switchesRule || !isKnown(command)) {
    call.hazard("changes-policy", "changes the policy that guards this session");
  }
}

export const HARNESS: ProgramTable = { tlc };
