import { commandText, gatesOf, isSwitchedOn, switchOf, untrustedGates } from "../../../core/config/gates.ts";
import { excerpt } from "../../../core/secrets/excerpt.ts";
import { kindOf } from "../../../platform/os/files.ts";
import { projectConfigFile } from "../../../platform/policy/config.ts";
import { snapshotsOf } from "../../../platform/undo/index.ts";
import { describeSetting, from, originOf, type Section, settingAt } from "./section.ts";

export const gates: Section = (subject) => {
  const { machine, project, resolved } = subject;
  const { config } = resolved;
  const all = gatesOf(config);
  const untrusted = untrustedGates(all, resolved);
  const data = {
    grind: settingAt("grind.enabled", subject),
    paused: settingAt("grind.paused", subject),
    evidence: settingAt("evidence.enabled", subject),
    undo: settingAt("undo.enabled", subject),
    commands: all.map((gate) => ({
      gate: gate.name,
      command: gate.command,
      origin: originOf(gate.key, subject),
      on: isSwitchedOn(gate, config),
      trusted: !untrusted.includes(gate),
    })),
  };
  const hasGates = all.some((gate) => switchOf(gate) === "grind");
  return {
    data,
    lines: [
      {
        label: "gates",
        text: config.grind.paused
          ? "paused"
          : describeSetting(data.grind, "they run when a turn that changed code ends", subject),
        notes: [
          ...data.commands.map(({ gate, command, origin }) =>
            `${gate}: ${excerpt(commandText(command), 120)}${from(origin, subject)}`
          ),
          hasGates ? undefined : "`tlc init` finds this project's test and lint commands.",
        ],
        warnings: [
          data.paused.value
            ? `paused${from(data.paused.origin, subject)}: turns end unchecked until \`tlc resume\`.`
            : undefined,
          config.grind.enabled && !hasGates
            ? "there is no command to run. Run `tlc init`, or `tlc grind off`."
            : undefined,
          ...data.commands.filter(({ on, trusted }) => on && !trusted).map(({ gate }) =>
            `${gate} is not running: its command needs \`tlc trust\`.`
          ),
        ],
      },
      {
        label: "evidence",
        text: describeSetting(data.evidence, "changed code needs a check that passed on it", subject),
      },
      {
        label: "undo",
        text: describeSetting(data.undo, "your files are saved at each prompt", subject),
        // In a folder that nobody has set up, such as the home, there is nothing to mend.
        [kindOf(projectConfigFile(project)) && project.root !== machine.home ? "warnings" : "notes"]: [
          config.undo.enabled && !snapshotsOf(project)
            ? "git does not follow this folder, so nothing is saved. Run `git init`, or switch undo.enabled off."
            : undefined,
        ],
      },
    ],
  };
};
