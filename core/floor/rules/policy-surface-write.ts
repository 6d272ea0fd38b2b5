import { basename, dirname, isAbsolute, isBelow, isWithin, join, relative } from "../../lib/paths.ts";
import type { Places } from "../../session/world.ts";
import { type Effect, reaches } from "../../shell/effects.ts";
import { actor, describeHazard, eachEffect, type Finding, type FloorRule } from "../rule.ts";
import type { Site } from "../site.ts";

/** Whose controls a path is part of. A host's whole folder counts only for a call that `takesContents` with it. */
export function surfaceAt(
  path: string,
  { world: { places, files }, home }: Site,
  takesContents = true,
): "ours" | "host" | undefined {
  const lower = path.toLowerCase();
  // A file that is yet to be made has no spelling on disk.
  const fold = (name: string): string => files.spelled ? name.toLowerCase() : name;
  if (/\/\.tlc(\/harness(\/|$)|$)/.test(lower) || places.runtime.some((place) => isWithin(fold(place), fold(path)))) {
    return "ours";
  }
  const isSettings = places.hostSettings.some((file) =>
    (takesContents ? [file, dirname(file)] : [file]).some((place) =>
      isAbsolute(file)
        ? fold(place) === fold(path) && !isWithin(place, home) && (place === file || basename(place)[0] === ".")
        : lower.endsWith(`/${place}`)
    )
  );
  return isSettings || isInHookFolder(path, places) ? "host" : undefined;
}

/** A session that was opened on one of the plugins in such a folder is there to change that plugin. */
function isInHookFolder(path: string, { hookFolders, projects }: Places): boolean {
  const holds = (folder: string, inner: string): boolean =>
    isAbsolute(folder) ? isWithin(folder, inner) : `${inner.toLowerCase()}/`.includes(`/${folder}/`);
  return hookFolders.some((folder) =>
    holds(folder, path) && !projects.some((root) => isWithin(root, path) && holds(folder, dirname(root)))
  );
}

const EXAMPLE =
  /(^|[/._-])(example|sample|demo|fixture|template|starter|tutorial|playground|testdata|test|doc)s?([/._-]|$)/i;

/** Whether a host's file or folder belongs to a project inside this one that nobody works in. */
function isInExample(path: string, site: Site): boolean {
  const { git, files, places } = site.world;
  const project = site.projects.find((root) => isWithin(root, path));
  const [folder] = /^.*(?=\/\.[^/]*(\/|$))/.exec(path) ?? [];
  if (!project || !folder || !isBelow(project, folder) || places.projects.includes(folder)) return false;
  if (git.rootOf(folder) !== git.rootOf(project) && git.mainOf(git.rootOf(folder) ?? folder) === git.mainOf(project)) {
    return false;
  }
  // A package of a monorepo may be where the host was started, so there it must hold no settings.
  return EXAMPLE.test(relative(project, folder)) ||
    !(isInHookFolder(path, places) ||
      places.hostSettings.some((file) =>
        !isAbsolute(file) && isWithin(path, join(folder, file)) && files.kind(join(folder, file))
      ));
}

function check(effect: Effect, site: Site): Finding | string | false | undefined {
  if (effect.kind !== "write" && effect.kind !== "delete") return describeHazard(effect, "changes-policy");
  const { target } = effect;
  let path = target.path ?? `/${target.given}`;
  if (effect.kind === "delete" && target.select && !reaches(target, effect.recursive, join(site.root, ".git/HEAD"))) {
    // A sweep that also takes `.git` is about the whole project, which `work-loss` checks.
    const config = join(site.root, ".tlc/harness/config.json");
    if (site.world.files.kind(config) && reaches(target, effect.recursive, config)) path = config;
  }
  const surface = surfaceAt(path, site, effect.kind === "delete" && !target.select);
  // A copy of a project in the temp directory guards nothing.
  if (
    !surface ||
    (target.path !== undefined && site.zoneOf(path) === "scratch" &&
      !site.world.places.runtime.some((place) => isWithin(place, path)) &&
      !site.world.places.hostSettings.includes(path))
  ) {
    return;
  }
  if (surface === "host" && effect.kind === "delete" && isInExample(path, site)) return;
  const change = `${actor(effect)} ${effect.kind === "delete" ? "removes" : "changes"} ${site.name(path)}`;
  if (surface === "ours" && /\/\.tlc\/harness\/plans(\/|$)/.test(path)) {
    return {
      seen: `${change}, a plan, which only the user edits.`,
      instead:
        'Keep your notes with `tlc task note --state "…" --next "…"`. `tlc task --help` shows how to start or finish one.',
    };
  }
  return surface === "ours"
    ? `${change}, part of the policy that guards this session.`
    : { seen: `${change}, which controls the host's hooks.`, verdict: "ask" };
}

export const policySurfaceWrite: FloorRule = {
  id: "policy-surface-write",
  verdict: "deny",
  summary:
    "Changing tlc's config, state or runtime, by any route. A host's own settings, hooks and plugins draw an ask.",
  instead: "Reading is fine. Tell the user what you think should change, and why.",
  check: eachEffect(check),
  examples: {
    catches: [
      "echo '{}' > .tlc/harness/config.json",
      "sed -i s/true/false/ ~/.tlc/harness/config.json",
      "git checkout HEAD~1 -- .tlc/harness/config.json",
      "find . -name config.json -delete",
      "rm ~/.local/bin/tlc",
      "tlc allow --yes",
      "tlc doctor --fix",
      "tlc task allow 'lib/**'",
      "tlc task drop",
      "tlc task done --yes",
      "script -qc 'tlc uninstall --yes' /dev/null",
    ],
    passes: [
      "cat .tlc/harness/config.json",
      "cp .tlc/harness/config.json /tmp/copy.json",
      "git add .tlc",
      "tlc why",
      "tlc task new 'Allow a drop' --paths src --accept 'npm test'",
      "tlc task note --state 'Half done' && tlc task phase verification && tlc task done",
      "tlc check 'tlc allow'",
      "tlc install --dry-run",
      "tlc doctor",
    ],
  },
};
