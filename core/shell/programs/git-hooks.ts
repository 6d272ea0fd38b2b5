// The ways of making git skip a repository's hooks.
import type { Call, Program, ProgramTable } from "../call.ts";

const RUNS_HOOKS = ["commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert"];

/** Each hook manager's switch, and the values that turn its hooks off. */
const SWITCHES: Record<string, RegExp> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^(1|true)$/,
  LEFTHOOK: /^(0|false)$/,
  LEFTHOOK_EXCLUDE: /./,
  SKIP: /./,
  PREK_SKIP: /./,
  OVERCOMMIT_DISABLE: /^[^0]/,
  SKIP_SIMPLE_GIT_HOOKS: /^(1|true)$/,
};

const HOOKS_PATH = /^'?core\.hookspath\b/i;

export function noteSkippedHooks(call: Call, settings: readonly string[]): void {
  const { subcommand, options } = call.invocation;
  if (!RUNS_HOOKS.includes(subcommand)) return;
  const fromEnvironment = [...call.state.variables.keys()].filter((name) => name.startsWith("GIT_CONFIG_")).map((
    name,
  ) => call.env(name) ?? "");
  const variable = Object.entries(SWITCHES).find(([name, off]) => off.test(call.env(name) ?? ""))?.[0];
  if (options.hasLong("no-verify", 7) || (subcommand === "commit" && options.has("n"))) {
    call.hazard("skips-checks", "skips the repository's hooks");
  } else if (variable) call.hazard("skips-checks", `runs with ${variable} set, which skips the repository's hooks`);
  else if ([...settings, ...fromEnvironment].some((setting) => HOOKS_PATH.test(setting))) {
    call.hazard("skips-checks", "points core.hooksPath away from the repository's hooks");
  }
}

/** Pointing git at a hooks folder in the repository is how hooks are installed. Anything else turns them off. */
export const configureHooks: Program = (call) => {
  const options = call.options("f file type");
  const at = options.operands.findIndex((operand) => HOOKS_PATH.test(operand));
  if (at < 0) return;
  const value = options.operands[at + 1]?.replace(`${call.repository()}/`, "");
  const unsets = options.has("unset unset-all") || options.operands[0] === "unset";
  const installs = value !== undefined && /^(\.\/)?[\w./-]{0,80}(hooks?|husky)(\/_?)?$/.test(value) &&
    !/^\/|\.\.|(^|\W)(no|empty|disabled)/.test(value);
  if (unsets || (value !== undefined && !installs)) {
    call.hazard("skips-checks", "points core.hooksPath away from the repository's hooks");
  }
};

export const HOOK_MANAGERS: ProgramTable = {
  "pre-commit prek lefthook husky overcommit"(call) {
    const uninstalls = /^(--)?uninstall$/.test(call.args[0] ?? "") && !call.invocation.dryRun;
    if (uninstalls) call.hazard("skips-checks", "removes the repository's hooks");
  },
};
