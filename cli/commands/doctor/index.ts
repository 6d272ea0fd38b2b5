import { counted, messageOf } from "../../../core/lib/text.ts";
import { VERSION } from "../../../core/lib/version.ts";
import { paint, print, printJson } from "../../../platform/os/terminal.ts";
import { type Command, currentProject, type Invocation, JSON_FLAG } from "../../kit/command.ts";
import { endProgress, showProgress } from "../../kit/progress.ts";
import { type Line, printLines } from "../../kit/report.ts";
import { allHosts } from "../../setup/host.ts";
import { installUnderLock } from "../../setup/install.ts";
import { activeBuild } from "../../setup/runtime.ts";
import { type Result, runChecks } from "./checks.ts";

/** Installs again, in the form that is there. */
async function repair(invocation: Invocation): Promise<Line[]> {
  const { machine } = invocation;
  showProgress(() => "Installing again");
  const flags = { "no-compile": (await activeBuild(machine))?.form !== "compiled" };
  try {
    return await installUnderLock({ ...invocation, flags }, await allHosts(machine));
  } catch (error) {
    return [{ label: "install", text: "failed", problems: messageOf(error).split("\n") }];
  } finally {
    endProgress();
  }
}

function summary(results: readonly Result[], repaired: boolean): string {
  const [problems, warnings] = [results.flatMap((each) => each.problems), results.flatMap((each) => each.warnings)];
  if (problems.length + warnings.length === 0) return paint("green", "Nothing is wrong.");
  const offer = !repaired && results.some(({ fixable }) => fixable)
    ? " `tlc doctor --fix` installs the hooks again."
    : "";
  return `${counted(problems.length, "problem")}, ${counted(warnings.length, "warning")}.${offer}`;
}

export const command: Command = {
  summary: "Check that tlc works here, and say how to mend what does not.",
  details: "Tries each of tlc's hooks in a scratch project, and times it. No gate is run.\n" +
    "Exits 1 if it finds a problem, and 0 if there are only warnings.",
  flags: { fix: { help: "Repair the hooks, as `tlc install` would, and check again." }, ...JSON_FLAG },
  async run(invocation) {
    const { flags, machine } = invocation;
    const project = currentProject(invocation);
    let results = await runChecks(project, machine);
    const repairs = flags.fix && results.some(({ fixable }) => fixable) ? await repair(invocation) : [];
    if (repairs.length > 0) results = await runChecks(project, machine);
    const ok = results.every(({ status }) => status !== "failure");
    if (flags.json) {
      const checks = results.map(({ always: _always, ...published }) => published);
      const done = repairs.map(({ label, text, notes = [], problems = [] }) => (
        { label, text, notes: notes.filter(Boolean), problems: problems.filter(Boolean) }
      ));
      printJson({ version: VERSION, project: project.root, ok, checks, repairs: done });
      return ok ? 0 : 1;
    }
    if (repairs.length > 0) {
      print(paint("bold", "Repairs"));
      printLines(repairs);
      print("");
    }
    print(paint("bold", `tlc ${VERSION}`));
    printLines(results.filter(({ status, always }) => always || status !== "ok"));
    print("", summary(results, repairs.length > 0));
    return ok ? 0 : 1;
  },
};
