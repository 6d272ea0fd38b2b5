import { hasDrifted } from "../../../platform/context/managed-files.ts";
import { listNames } from "../../../platform/os/files.ts";
import { PROVIDERS } from "../../../providers/registry.ts";
import { shortPath } from "../../kit/format.ts";
import { describeSetting, type Section, settingAt } from "./section.ts";

export const context: Section = (subject) => {
  const { machine, project } = subject;
  const folders = PROVIDERS.flatMap(({ rulesFile }) => rulesFile ? `${project.root}/${rulesFile.folder}` : []);
  const drifted = folders.flatMap((folder) =>
    listNames(folder).filter((name) => name.startsWith("harness-")).map((name) => `${folder}/${name}`)
  ).filter(hasDrifted);
  const contract = settingAt("contract.enabled", subject);
  const lessons = settingAt("intelligence.lessons.enabled", subject);
  const warnings = drifted.map((path) =>
    `tlc's block in ${shortPath(path, machine)} was edited. The next session saves a copy and puts it back.`
  );
  return {
    data: { contract, lessons, drifted },
    lines: [
      { label: "contract rules", text: describeSetting(contract, "the agent is told how to work", subject), warnings },
      {
        label: "lessons",
        text: describeSetting(lessons, "repeated failures are passed on to later sessions", subject),
      },
    ],
  };
};
