// What the shell holds at one point of a command. Where the command can go two ways, there are two states.
import type { Function as FunctionNode } from "unbash";
import type { Changes, UnsavedKind } from "./effects.ts";
import { secretMarksIn, UNKNOWN } from "./marks.ts";

const MAX_STATES = 8;

export interface Variable {
  /** One item for a scalar. */
  values: readonly string[];
  exported: boolean;
}

export interface ShellState {
  readonly cwd: string;
  /** The `pushd` stack, top first. */
  readonly directories: readonly string[];
  readonly variables: ReadonlyMap<string, Variable>;
  readonly functions: ReadonlyMap<string, FunctionNode["body"]>;
  /** `$0`, `$1` and on. Absent when they are not known. */
  readonly parameters?: readonly string[];
  readonly traps: readonly string[];
  readonly errexit: boolean;
  readonly pipefail?: boolean;
  readonly saved: readonly UnsavedKind[];
  /** What `git add` has staged, and so what a commit would save. */
  readonly added?: readonly Changes[];
  readonly committed?: readonly Changes[];
  readonly appliedStash?: boolean;
  /** The environment files that were loaded into this shell. */
  readonly loaded?: readonly string[];
  /** It runs on another machine or in a container, so the host's variables say nothing of it. */
  readonly elsewhere?: boolean;
}

export interface ShellResult {
  ok: readonly ShellState[];
  failed: readonly ShellState[];
  output: string;
}

export function initialState(cwd: string): ShellState {
  return { cwd, directories: [], variables: new Map(), functions: new Map(), traps: [], errexit: false, saved: [] };
}

export function withVariable(
  state: ShellState,
  name: string,
  values: readonly string[],
  exported?: boolean,
): ShellState {
  const variable = { values, exported: exported ?? state.variables.get(name)?.exported ?? false };
  return { ...state, variables: new Map(state.variables).set(name, variable) };
}

export function withLoaded(state: ShellState, file: string | undefined): ShellState {
  return file === undefined || state.loaded?.includes(file)
    ? state
    : { ...state, loaded: [...state.loaded ?? [], file] };
}

/** What a new shell process inherits. */
export function childState(state: ShellState, parameters?: readonly string[]): ShellState {
  const variables = new Map([...state.variables].filter(([, { exported }]) => exported));
  return { ...state, variables, parameters, directories: [], traps: [], errexit: false, pipefail: false };
}

function sameValue(a: Variable, b: Variable | undefined): boolean {
  return a === b || a.values.join("\0") === b?.values.join("\0");
}

function alike(a: ShellState, b: ShellState): boolean {
  const parts = Object.keys({ ...a, ...b }) as (keyof ShellState)[];
  return parts.every((part) => part === "variables" || a[part] === b[part]) && a.variables.size === b.variables.size &&
    [...a.variables].every(([name, variable]) =>
      sameValue(variable, b.variables.get(name)) && variable.exported === b.variables.get(name)!.exported
    );
}

/** One state that covers all of these: whatever differs between them becomes unknown. */
function widen(states: readonly ShellState[]): ShellState {
  const variables = new Map<string, Variable>();
  for (const state of states) {
    for (const [name, variable] of state.variables) {
      const same = sameValue(variable, variables.get(name) ?? variable);
      const secrets = same ? "" : secretMarksIn(...variable.values, ...variables.get(name)!.values);
      variables.set(name, same ? variable : { ...variable, values: [UNKNOWN + secrets] });
    }
  }
  const last = states.at(-1)!;
  return {
    ...last,
    variables,
    saved: last.saved.filter((kind) => states.every(({ saved }) => saved.includes(kind))),
    committed: last.committed?.filter((changes) => states.every(({ committed }) => committed?.includes(changes))),
  };
}

/** Keeps the number of states small. The working directory is the last thing given up. */
export function union(...groups: readonly (readonly ShellState[])[]): readonly ShellState[] {
  const states = [...new Set(groups.flat())];
  if (states.length <= MAX_STATES) return states;
  // Paths that parted often come to hold the same values again, as in each round of a loop.
  const distinct: ShellState[] = [];
  for (const state of states) {
    if (distinct.length < MAX_STATES && !distinct.some((other) => alike(state, other))) distinct.push(state);
  }
  if (distinct.length <= MAX_STATES / 2) return distinct;
  const byDirectory = [...Map.groupBy(states, (state) => state.cwd).values()].map(widen);
  return byDirectory.length <= 4 * MAX_STATES ? byDirectory : [{ ...widen(byDirectory), cwd: UNKNOWN }];
}

export function either(states: readonly ShellState[], output = ""): ShellResult {
  return { ok: states, failed: states, output };
}

export function succeeded(state: ShellState, output = ""): ShellResult {
  return { ok: [state], failed: [], output };
}

export function statesOf({ ok, failed }: ShellResult): readonly ShellState[] {
  return union(ok, failed);
}

/** Alternatives: one of these happens. */
export function anyOf(outcomes: readonly ShellResult[]): ShellResult {
  if (outcomes.length === 1) return outcomes[0]!;
  return {
    ok: union(...outcomes.map(({ ok }) => ok)),
    failed: union(...outcomes.map(({ failed }) => failed)),
    output: [...new Set(outcomes.map(({ output }) => output))].join("\n"),
  };
}
