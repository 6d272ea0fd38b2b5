import { waitingNotices } from "../../core/policy/notices.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import type { Effect } from "../../core/shell/effects.ts";
import { shown } from "../../core/shell/marks.ts";
import { evaluateCommand } from "../../platform/events/command-session.ts";
import { paint, print, printJson } from "../../platform/os/terminal.ts";
import { type Command, JSON_FLAG, UsageError } from "../kit/command.ts";
import { warn } from "../kit/progress.ts";
import { columns } from "../kit/table.ts";

const MAX_EFFECTS_SHOWN = 40;

function subjectOf(effect: Effect): string {
  switch (effect.kind) {
    case "read":
    case "write":
    case "delete": {
      const { path, given, select, loose, remote } = effect.target;
      if (path === undefined) return `${given} (${remote ? "on another machine" : "unknown path"})`;
      return select || loose ? `some of ${path}` : path;
    }
    case "discard":
      return `${effect.kinds.join(" and ") || (effect.submodules ? "submodules'" : "assume-unchanged")} changes in ${
        effect.pathspecs.join(" ") || "the work tree"
      }`;
    case "drop-stash":
      return effect.entry;
    case "drop-branch":
      return effect.branch;
    case "agent-command":
      return `tlc ${effect.command}`;
    case "connect":
      return effect.address;
    case "run":
      return effect.argv.join(" ");
    case "stage":
      return effect.pathspecs.join(" ") || "the work tree";
    case "push":
      return `${effect.refs.map(({ branch = "any branch" }) => branch).join(" ")} to ${effect.remote}`;
    case "new-branch":
    case "switch-branch":
      return effect.branch ?? "another branch";
    case "commit":
    case "pull-request":
    case "message":
    case "move-head":
    case "patch":
      return effect.by[0]!.join(" ");
    case "reveal":
      return effect.secret.from === "variable"
        ? `$${effect.secret.name}`
        : effect.by[0]?.join(" ") ?? "a captured setting";
    case "hazard":
      return effect.what;
  }
}

export const command: Command = {
  summary: "Show what tlc would say to a shell command. Runs nothing.",
  usage: "'<command>'",
  details: "Exits 0 whatever the verdict; read `verdict` from --json in a script.",
  flags: { ...JSON_FLAG, powershell: { help: "Read the command as PowerShell." } },
  maxArgs: 1,
  async run({ args: [text], flags }) {
    if (text === undefined) throw new UsageError("give the command in quotes, as in: tlc check 'git push --force'");
    const { analysis, verdict: objection, policy } = await evaluateCommand(
      text,
      ".",
      flags.powershell ? "powershell" : "bash",
    );
    for (const problem of [...policy.problems, ...waitingNotices(policy)]) warn(problem);
    const verdict = objection?.verdict ?? "pass";
    const described = analysis.effects.map((effect) => ({
      kind: effect.kind,
      subject: excerpt(shown(subjectOf(effect)), 200),
    }));
    const effects = [...new Map(described.map((effect) => [`${effect.kind} ${effect.subject}`, effect])).values()];
    const reason = objection && excerpt(objection.seen, 400);
    if (flags.json) {
      return printJson({
        verdict,
        rule: objection?.rule ?? null,
        reason: reason ?? null,
        instead: objection?.instead ?? null,
        effects,
      });
    }
    if (objection) {
      print(
        `${paint(verdict === "deny" ? "red" : "yellow", verdict)}  rule=${objection.rule}`,
        `  ${reason}`,
        `  ${objection.instead}`,
      );
    } else print(`${paint("green", "pass")}  no objection`);
    if (effects.length === 0) return;
    print(
      "",
      "What it would do:",
      ...columns(effects.slice(0, MAX_EFFECTS_SHOWN).map(({ kind, subject }) => [kind, subject])),
    );
    if (effects.length > MAX_EFFECTS_SHOWN) {
      print(`  and ${effects.length - MAX_EFFECTS_SHOWN} more; --json lists them all`);
    }
  },
};
