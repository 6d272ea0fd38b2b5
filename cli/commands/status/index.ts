import { VERSION } from "../../../core/lib/version.ts";
import { paint, print, printJson } from "../../../platform/os/terminal.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { type Command, currentProject, JSON_FLAG } from "../../kit/command.ts";
import { shortPath } from "../../kit/format.ts";
import { printLines } from "../../kit/report.ts";
import { SECTIONS } from "./sections.ts";

export const command: Command = {
  summary: "Show which hosts are protected, and what is on in this project.",
  details: "Changes nothing, and exits 0 whatever it finds. `tlc doctor` looks further.",
  flags: { all: { help: "Also name each rail, and where each setting comes from." }, ...JSON_FLAG },
  async run(invocation) {
    const { flags, machine } = invocation;
    const project = currentProject(invocation);
    const subject = { machine, project, resolved: loadPolicy(project, machine), all: flags.all === true };
    const reports = await Promise.all(
      Object.entries(SECTIONS).map(async ([key, section]) => ({ key, ...await section(subject) })),
    );
    if (flags.json) {
      const sections = Object.fromEntries(reports.map(({ key, data }) => [key, data]));
      return printJson({ version: VERSION, project: project.root, ...sections });
    }
    print(`${paint("bold", `tlc ${VERSION}`)} in ${shortPath(project.root, machine)}`, "");
    printLines(reports.flatMap(({ lines }) => lines));
    if (!flags.all) print("", "`tlc status --all` names the rails, and says where each setting comes from.");
  },
};
