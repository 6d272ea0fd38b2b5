import { asWritten } from "../../core/config/aliases.ts";
import { descriptionOf } from "../../core/config/fields.ts";
import { flatten, originAt, setValue, valueAt } from "../../core/config/keys.ts";
import { leavesOf, resolveConfig } from "../../core/config/layers.ts";
import { configSchema, MACHINE_ONLY } from "../../core/config/schema.ts";
import { attempt } from "../../core/lib/attempt.ts";
import { nearest } from "../../core/lib/suggest.ts";
import { printable } from "../../core/lib/text.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { syncRulesFiles } from "../../platform/events/preview.ts";
import { print, printJson } from "../../platform/os/terminal.ts";
import { machineConfigFile, projectConfigFile } from "../../platform/policy/config.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import {
  type Command,
  CommandError,
  currentProject,
  type Invocation,
  JSON_FLAG,
  requireOperator,
  UsageError,
  YES_FLAG,
} from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";
import { checkConfigPlace, setConfigKey, trustKey } from "../kit/policy-files.ts";
import { warn } from "../kit/progress.ts";
import { differences, settingRows, sourceName } from "../kit/settings.ts";
import { columns } from "../kit/table.ts";

/** How many each action takes. */
const ARGUMENTS: Record<string, number> = { list: 0, get: 1, set: 2, unset: 1 };

function checkKey(key: string): void {
  const keys = leavesOf(configSchema).map(([known]) => known);
  if (keys.some((known) => `${known}.`.startsWith(`${key}.`) || key.startsWith(`${known}.`))) return;
  throw new UsageError(`no key "${key}". Did you mean "${nearest(key, keys)}"?`);
}

function show(invocation: Invocation, key: string | undefined): void {
  const { flags, machine } = invocation;
  if (key !== undefined) checkKey(key);
  const project = currentProject(invocation);
  const policy = loadPolicy(project, machine);
  const { origins, problems } = policy;
  const config = asWritten(policy);
  for (const problem of problems) warn(problem);
  const described = new Map(leavesOf(configSchema).map(([name, schema]) => [name, descriptionOf(schema)]));
  const settings = flatten(key === undefined ? config : valueAt(config, key) ?? null, key);
  const rows = settings.map(([name, value]) => ({
    key: name,
    value,
    origin: originAt(origins, name) ?? null,
    description: described.get(name) ?? null,
  }));
  if (flags.json) return printJson({ keys: rows });
  const isShort = key === undefined && !flags.all;
  const shown = isShort ? differences(policy) : settings;
  const table = settingRows(shown, policy, project, machine);
  const rest = shown.length > 0 ? ["", "Every other setting has its default."] : ["Every setting has its default."];
  print(...columns(table, ""), ...isShort ? [`${rest.join("\n")} \`tlc config list --all\` shows them.`] : []);
  if (policy.waiting.length > 0) warn("this project's config asks for more, which waits for `tlc trust`.");
}

function problemsWith(key: string, value: unknown): string[] {
  const config = {};
  setValue(config, key, value);
  return resolveConfig([{ name: "that value", text: JSON.stringify(config) }]).problems;
}

/** JSON where the key takes that, and otherwise the text as it is. */
function valueFor(key: string, text: string): unknown {
  const readings = [attempt((): unknown => JSON.parse(text)), text].filter((value) => value !== undefined);
  const index = readings.findIndex((value) => problemsWith(key, value).length === 0);
  if (index < 0) {
    throw new UsageError(
      problemsWith(key, readings[0])[0]!.replace("that value: ", "").replace(" is ignored:", " was not set:"),
    );
  }
  return readings[index];
}

async function change(invocation: Invocation, key: string, text: string | undefined): Promise<void> {
  const { flags, machine } = invocation;
  checkKey(key);
  const value = text === undefined ? undefined : valueFor(key, text);
  if (!flags.global && MACHINE_ONLY.some((name) => key.split(".")[0] === name)) {
    throw new CommandError(`only the machine config may set ${key}. Add --global.`);
  }
  requireOperator(invocation);
  const project = currentProject(invocation);
  if (!flags.global) checkConfigPlace(project, machine);
  const file = flags.global ? machineConfigFile(machine) : projectConfigFile(project);
  await setConfigKey(invocation, file, key, value);
  if (value !== undefined && !flags.global) trustKey(key, project, machine);
  const { origins } = loadPolicy(project, machine);
  print(
    `${printable(key)} is ${value === undefined ? "no longer set" : excerpt(JSON.stringify(value), 200)} in ${
      shortPath(file, machine)
    }.`,
  );
  const winner = originAt(origins, key);
  if (winner !== undefined && winner !== file) {
    print(`Here, the value in force comes from ${sourceName(winner, project, machine)}.`);
  }
  for (const warning of await syncRulesFiles(project, machine)) warn(warning);
}

export const command: Command = {
  summary: "Show what differs from the defaults, or change a setting.",
  usage: "[list | get <key> | set <key> <value> | unset <key>]",
  details: "A value is JSON, or plain text. `set` and `unset` edit the project's config, and keep its comments.",
  flags: {
    all: { help: "With list: the defaults too. --json always has them." },
    ...JSON_FLAG,
    global: { help: "With set or unset: the machine's config." },
    ...YES_FLAG,
  },
  actions: Object.keys(ARGUMENTS),
  maxArgs: 3,
  run(invocation) {
    const [action = "list", ...rest] = invocation.args;
    if (ARGUMENTS[action] !== rest.length) {
      throw new UsageError("say list, get <key>, set <key> <value> or unset <key>.");
    }
    return action === "list" || action === "get" ? show(invocation, rest[0]) : change(invocation, rest[0]!, rest[1]);
  },
};
