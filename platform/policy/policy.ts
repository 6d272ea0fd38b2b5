// The policy that the operator's files give, and the operator's word for changes to them.
import { resolveConfig } from "../../core/config/layers.ts";
import { MACHINE_ONLY } from "../../core/config/schema.ts";
import type { Source } from "../../core/config/source.ts";
import { markRepositoryRules } from "../../core/floor/custom.ts";
import { expandHome, isWithin, resolve } from "../../core/lib/paths.ts";
import { compilePolicy, floorOnly, type Policy } from "../../core/policy/policy.ts";
import { kindOf, realPath } from "../os/files.ts";
import { git } from "../os/git.ts";
import type { Machine } from "../os/system.ts";
import { isProjectFile } from "../session/project-files.ts";
import type { Project } from "../session/project.ts";
import { machineConfigFile, readSources } from "./config.ts";
import { trustedDigests } from "./trust-store.ts";

const PREDECESSOR_SWITCHES = {
  "flags/grind-on": "grind on",
  "flags/skip-verify": "pause",
  "flags/focus": "mode focus",
  "flags/paired": "mode paired",
  "harness-mode": "mode <name>",
};

export function policyFrom(
  sources: readonly Source[],
  project: Project,
  machine: Machine,
  digests: readonly string[] = trustedDigests(project, machine),
): Policy {
  const { root, harnessDir } = project;
  const place = (from: string, directory: string): string =>
    realPath(resolve(from, expandHome(directory, machine.home)));
  const machineFile = machineConfigFile(machine);
  const policy = compilePolicy(sources, { digests, isProjectFile });
  const { config, origins, problems } = policy;
  for (const directory of config.floor.projectDirs.filter((each) => isWithin(place(root, each), machine.home))) {
    problems.push(
      `${origins["floor.projectDirs"]}: "floor.projectDirs" ignores "${directory}", which holds the whole home.`,
    );
  }
  for (const [key, file] of Object.entries(origins)) {
    const section = MACHINE_ONLY.find((name) => key.split(".")[0] === name);
    if (!section || file === machineFile) continue;
    problems.push(`${file}: "${key}" is ignored: only the machine config may set it.`);
    Object.assign(config, {
      [section]: resolveConfig(sources.filter(({ name }) => name === machineFile)).config[section],
    });
    delete origins[key];
  }
  for (const [name, command] of Object.entries(PREDECESSOR_SWITCHES)) {
    const file = `${harnessDir}/state/${name}`;
    if (kindOf(file)) {
      problems.push(
        `${file} is a switch of harness-toolkit's, which tlc does not read. Run \`tlc ${command}\` if you want it, and delete the file.`,
      );
    }
  }
  const isInside = (directory: string): boolean =>
    [root, git.mainOf(root)].some((path) => isWithin(place(machine.home, directory), path));
  const applying = config.roots.length === 0 || config.roots.some(isInside) ? policy : floorOnly(policy);
  return markRepositoryRules(applying, isProjectFile);
}

/** The config says which other files are read, so it is read first. */
export function presentSources(project: Project, machine: Machine): Source[] {
  return readSources(project, machine, policyFrom(readSources(project, machine, undefined), project, machine).config);
}

/** As a new session would find it. A file that cannot be read is a problem to report, and the others still apply. */
export function loadPolicy(project: Project, machine: Machine): Policy {
  return policyFrom(presentSources(project, machine), project, machine);
}
