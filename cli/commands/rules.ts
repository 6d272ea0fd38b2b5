import { gatesOf, untrustedGates } from "../../core/config/gates.ts";
import { relative } from "../../core/lib/paths.ts";
import { counted, printable } from "../../core/lib/text.ts";
import { spelled } from "../../core/rails/operator-rule.ts";
import { flawsOf } from "../../core/rails/operator/flaws.ts";
import { loadRules, type RuleFile } from "../../core/rails/operator/load.ts";
import { git } from "../../platform/os/git.ts";
import type { Machine } from "../../platform/os/system.ts";
import { paint, print, printJson } from "../../platform/os/terminal.ts";
import { foldersOf, readSources } from "../../platform/policy/config.ts";
import { loadPolicy } from "../../platform/policy/policy.ts";
import type { Project } from "../../platform/session/project.ts";
import { type Command, currentProject, JSON_FLAG } from "../kit/command.ts";
import { shortPath } from "../kit/format.ts";

interface Entry extends RuleFile {
  on?: string[];
  require?: string[];
  otherwise?: string;
  flaws: string[];
}

interface Report {
  enabled: boolean;
  folders: string[];
  rules: Entry[];
  problems: string[];
}

/** The files are read even while rules are off, so that they can be checked before they are switched on. */
function reportOn(project: Project, machine: Machine): Report {
  const policy = loadPolicy(project, machine);
  const { config } = policy;
  const sources = readSources(project, machine, { ...config, rules: { ...config.rules, enabled: true } })
    .filter(({ kind }) => kind === "rule");
  const { rules, files, problems } = loadRules(sources.filter(({ fault }) => fault === undefined));
  const untrusted = untrustedGates(gatesOf(config), policy);
  const environment = { config, untrusted, inRepository: git.rootOf(project.root) !== undefined };
  const unreadable = sources.flatMap(({ name, fault }) => fault ? `${name}: it cannot be read (${fault}).` : []);
  return {
    enabled: config.rules.enabled,
    folders: foldersOf("rules", project, machine),
    rules: files.map((entry) => {
      const rule = rules.find(({ file }) => file === entry.file);
      if (!rule) return { ...entry, flaws: [] };
      const { on, require, otherwise } = rule;
      return {
        ...entry,
        on: on.map(spelled),
        require: require.map(spelled),
        otherwise,
        flaws: flawsOf(rule, environment),
      };
    }),
    // A mistake in the config may be why rules are off.
    problems: [...new Set([...unreadable, ...problems, ...config.rules.enabled ? [] : policy.problems])],
  };
}

function show({ enabled, folders, rules, problems }: Report, where: (path: string) => string): string[] {
  const lines = rules.flatMap(({ name, file, state, by, on, require, otherwise, flaws }) => [
    `${name}  ${by ? `overridden by ${where(by)}` : state === "loaded" && !enabled ? "off" : state}  (${where(file)})`,
    ...on ? [printable(`  on ${on.join(", ")}; require ${require!.join(", ")}; otherwise ${otherwise}`)] : [],
    ...flaws.map((flaw) => `  ${paint("yellow", "warning")}: ${printable(flaw)}`),
  ]);
  const off = `You have ${counted(rules.length, "rule")}, but rules.enabled is off, so none applies. ` +
    "Run `tlc config set rules.enabled true`.";
  return [
    ...rules.length === 0
      ? [`You have no rules in ${folders.map(where).join(" or ")}. \`tlc help rules\` shows how to write one.`]
      : enabled
      ? []
      : [off],
    ...lines,
    ...problems.map((problem) => `${paint("red", "problem")}: ${printable(where(problem))}`),
  ];
}

export const command: Command = {
  summary: "List your rules, and say which are broken or can never be met.",
  details:
    "Each of your rules is a Markdown file that demands something first, such as a passing test before a push.\n" +
    "Exits 1 when a file has a problem. For the floor rules, see `tlc help floor`.",
  flags: JSON_FLAG,
  run(invocation) {
    const { flags, machine } = invocation;
    const project = currentProject(invocation);
    const report = reportOn(project, machine);
    if (flags.json) printJson({ project: project.root, ...report });
    else print(...show(report, (path) => shortPath(relative(project.root, path), machine)));
    return report.problems.length > 0 ? 1 : 0;
  },
};
