import { kindOf } from "../../../platform/os/files.ts";
import { machineConfigFile, projectConfigFile } from "../../../platform/policy/config.ts";
import { sourceName } from "../../kit/settings.ts";
import type { Section } from "./section.ts";

export const config: Section = ({ machine, project, resolved: { problems, floorOnly = false } }) => {
  const layers = [
    { scope: "machine", path: machineConfigFile(machine) },
    { scope: "project", path: projectConfigFile(project) },
  ];
  // In the home directory, both are one file.
  const files = layers.filter(({ path }, index) => kindOf(path) && (index === 0 || path !== layers[0]!.path));
  const text = files.map(({ path }) => sourceName(path, project, machine)).join(", then ") ||
    "none, so the defaults apply";
  const warnings = [
    floorOnly ? "this project is outside the machine's `roots`, so only the floor applies." : undefined,
  ];
  return { data: { files, problems, floorOnly }, lines: [{ label: "config", text, problems, warnings }] };
};
