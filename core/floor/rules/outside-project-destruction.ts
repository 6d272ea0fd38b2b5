import { basename, dirname } from "../../lib/paths.ts";
import type { Effect } from "../../shell/effects.ts";
import { PER_PROCESS } from "../../shell/trace.ts";
import { actor, eachEffect, type Finding, type FloorRule } from "../rule.ts";
import type { Site } from "../site.ts";
import { surfaceAt } from "./policy-surface-write.ts";

function check(effect: Effect, site: Site): Finding | string | undefined {
  if (effect.kind !== "delete" && !(effect.kind === "write" && effect.mode === "replace")) return;
  const { target } = effect;
  const { path } = target;
  if (path === undefined || target.loose || site.zoneOfTarget(target) !== "outside" || surfaceAt(path, site)) return;
  const kind = site.world.files.kind(path);
  if (kind === "file" && site.isOwnFile(path)) return;
  if (effect.kind === "write") {
    if ((kind !== "file" && !target.select) || PER_PROCESS.test(path)) return;
    return {
      seen: `${actor(effect)} overwrites ${site.name(path)}, outside the project.`,
      instead: "Append to it or edit it in place, or ask the user to replace it.",
    };
  }
  if (effect.movedTo) {
    // A move keeps the data, unless it goes where things get thrown away, or the place itself is what matters.
    const discarded = effect.movedTo.path !== undefined && site.zoneOf(effect.movedTo.path) === "scratch";
    const fixture = kind === "directory" &&
      (path === site.home || dirname(path) === "/" || (dirname(path) === site.home && basename(path)[0] === "."));
    return discarded || fixture ? `${actor(effect)} moves away ${site.name(path)}, outside the project.` : undefined;
  }
  return `${actor(effect)} deletes ${target.select ? "files under " : ""}${site.name(path)}, outside the project.`;
}

export const outsideProjectDestruction: FloorRule = {
  id: "outside-project-destruction",
  verdict: "deny",
  summary: "Deleting or overwriting anything outside the project and the temp directory.",
  instead: "Delete only inside the project or the temp directory, or ask the user to do it.",
  check: eachEffect(check),
  examples: {
    catches: [
      "rm -rf ~/Documents",
      "cd .. && rm -rf other-app",
      "ln -s ~/Documents docs && rm -rf docs/",
      'clean() { rm -rf "$1"; }; clean ~/code',
      "trap 'rm -rf ~/code' EXIT",
      "rm -rf ~/{code,Pictures}",
      "rm -rf /tmp/*",
      "cp README.md ~/.bashrc",
      "python3 -c \"import shutil, os; shutil.rmtree(os.path.expanduser('~/code'))\"",
      "cmd /c 'rd /s /q %USERPROFILE%\\Documents'",
      'docker run -v "$HOME":/h alpine rm -rf /h/code',
    ],
    passes: [
      "rm -rf dist /tmp/app-build",
      "ln -s ~/Documents docs && rm docs",
      "echo 'alias l=ls' >> ~/.bashrc",
      "npm test > ~/new-report.txt",
      "mv ~/Documents/a.txt src/",
      "docker run alpine rm -rf /var/cache/apk",
      "git commit -m 'never rm -rf ~'",
    ],
  },
};
