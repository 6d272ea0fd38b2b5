// The skills that tlc puts where each host finds them.
import { resolveConfig } from "../../core/config/layers.ts";
import { fullContract } from "../../core/context/contract/render.ts";
import { loadContract } from "../../core/context/contract/rule.ts";
import { readManaged, withManaged } from "../../core/context/managed-block.ts";
import { dirname, isWithin } from "../../core/lib/paths.ts";
import { wordingIn } from "../../platform/events/preview.ts";
import { readText, realPath, remove } from "../../platform/os/files.ts";
import { linkTarget, removeIfEmpty, rewrite } from "../../platform/os/setup-files.ts";
import type { Machine } from "../../platform/os/system.ts";
import { machineConfigFile, markdownIn, readSource } from "../../platform/policy/config.ts";
import { PROVIDERS } from "../../providers/registry.ts";
import initSkill from "./init-skill.md" with { type: "text" };
import inspectSkill from "./inspect-skill.md" with { type: "text" };

interface Skill {
  name: string;
  description: string;
  body(machine: Machine): string;
}

const SKILLS: Skill[] = [{
  name: "tlc-contract",
  description:
    "The full text of the user's working contract. Use when a tlc rule is unclear or the user asks about one.",
  body(machine) {
    const resolved = resolveConfig([readSource("config", machineConfigFile(machine)) ?? []].flat());
    const { rules } = loadContract(markdownIn("contract", [`${machine.tlcHome}/contract`]));
    const lead =
      "A project may switch these rules off or add its own: `tlc contract show` prints the ones in force there.";
    return `${lead}\n\n${fullContract(rules, wordingIn(machine.home, resolved))}`;
  },
}, {
  name: "harness-init",
  description: "Walks the user through setting tlc up in a project. Use when they ask to set up tlc or the harness.",
  body: () => initSkill,
}, {
  name: "inspect-ui",
  description: "Inspects a running web app through its accessibility tree. Use to check a UI change in a browser.",
  body: () => inspectSkill,
}];

function headerOf({ name, description }: Skill): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n`;
}

function placesOf(folder: string | undefined): { skill: Skill; path: string }[] {
  return folder === undefined ? [] : SKILLS.map((skill) => ({ skill, path: `${folder}/${skill.name}/SKILL.md` }));
}

/** The skill files in a folder that hold a block of ours. */
export function installedSkills(folder: string | undefined): string[] {
  return placesOf(folder).map(({ path }) => path).filter((path) =>
    readManaged(readText(path) ?? "").body !== undefined
  );
}

/** Someone else's skill of the same name is left alone. */
export function writeSkills(folder: string | undefined, machine: Machine, { removing = false } = {}): void {
  for (const { skill, path } of placesOf(folder)) {
    // harness-toolkit's skill of this name is a link into the machine home, and describes its own commands.
    if (!removing && linkTarget(dirname(path)) && isWithin(realPath(machine.tlcHome), realPath(path))) {
      remove(dirname(path));
    }
    const text = readText(path);
    const managed = readManaged(text ?? "");
    if (managed.body === undefined && (removing || text !== undefined)) continue;
    const wanted = withManaged(managed, headerOf(skill), removing ? "" : skill.body(machine));
    if (wanted === undefined) {
      remove(path);
      [dirname(path), dirname(dirname(path))].forEach(removeIfEmpty);
    } else if (wanted !== text) rewrite(path, wanted);
  }
}

export function refreshSkills(machine: Machine): void {
  for (const folder of PROVIDERS.map((provider) => provider.skillsDir?.(machine))) {
    if (installedSkills(folder).length > 0) writeSkills(folder, machine);
  }
}
