// What counts in the scripts that a call starts. What the project has committed is its own way of working, so there
// only harm that is certain counts. Any other line is judged as if the agent had typed it.
import { basename, relative } from "../lib/paths.ts";
import type { Objection } from "../session/verdict.ts";
import type { Analysis, Effect, Scripts } from "../shell/effects.ts";
import { shown } from "../shell/marks.ts";
import type { Site } from "./site.ts";

/** What a build makes, whether or not git ignores it. Asking git about it would start a process on every build. */
const OUTPUT =
  /(^|\/)(dist|coverage|htmlcov|node_modules|\.\w*cache)(\/|$)|^(packages\/[^/]+\/)?(_?build|out|target|\.?te?mp)(\/|$)/;
/** These may also be source, so only a committed script is believed. */
const LIKELY_OUTPUT =
  /(^|\/)[._]?(dist|build|out|output|target|obj|cache|te?mp|gen|generated|site|reports?|logs?|vendor)([._-][^/]*)?(\/|$)|(^|\/)(lib|bin|es|esm|cjs|umd|types)$|\.(o|a|so|class|log|map|tgz|zip|out|lock|egg-info)$|-lock\.\w+$/;
const INSTALLED = /\/(s?bin|lib|lib64|share|include|man\d?)\/[^/]/;

function isOutput(effect: Effect, site: Site, names = OUTPUT): boolean {
  const path = effect.kind === "delete" || effect.kind === "write" ? effect.target.path : undefined;
  return path !== undefined && site.zoneOf(path) === "project" && !/\/\.(tlc|git)\//.test(path) &&
    names.test(relative(site.world.git.rootOf(path) ?? site.root, path));
}

function isCertain(effect: Effect, site: Site): boolean {
  if (effect.kind === "hazard") return effect.hazard !== "runs-unseen-code" && effect.hazard !== "skips-checks";
  if (effect.kind === "discard" || effect.kind === "drop-stash" || effect.kind === "drop-branch") {
    return effect.cwd !== undefined;
  }
  if (!("target" in effect)) return true;
  const { path, loose, select, given, remote } = effect.target;
  if (remote) return true;
  if (isOutput(effect, site, LIKELY_OUTPUT)) return false;
  if (path === undefined || loose || (select && given.includes("…"))) return false;
  const isInside = site.zoneOf(path) === "project";
  if (effect.kind === "read") return !(effect.into && isInside);
  if (!isInside) return !INSTALLED.test(path) || (effect.kind === "delete" && effect.recursive);
  // A script writes and sweeps up the files that it generates.
  if (effect.kind === "write") return basename(path).startsWith(".env") || path.includes("/.tlc/");
  return !select || select(`${path}/any-name`);
}

/** A file that git ignores, or that lies in no repository, is taken as it is, unless the agent made it. */
function committedText(path: string, site: Site): string | undefined {
  const { git, files } = site.world;
  const isInRepository = git.rootOf(path) !== undefined;
  const text = isInRepository ? git.committed(path) : undefined;
  if (text !== undefined) return text;
  const isGiven = isInRepository ? git.isIgnored(path) : site.zoneOf(path) !== "scratch";
  return isGiven && !site.isOwnFile(path) ? files.head(path) : undefined;
}

function keyOf(effect: Effect): string {
  return shown([effect.kind, effect.script, effect.by[0], "target" in effect && effect.target.given].join("\0"));
}

/** `judge` runs the rules. Git is asked what was committed only when they object. */
export function checkScripts(scripts: Scripts, site: Site, judge: (found: Analysis) => Objection[]): Objection[] {
  const only = ({ effects }: Analysis, counts: (effect: Effect) => boolean): Effect[] =>
    effects.filter((effect) =>
      effect.kind === "run" || (!effect.unreachable && !isOutput(effect, site) && counts(effect))
    );
  const found = scripts.read();
  if (judge({ effects: only(found, () => true), gaps: found.gaps }).length === 0) return [];
  const certain = judge({ effects: only(scripts.read({ trusts: true }), (each) => isCertain(each, site)), gaps: [] });
  if (certain.length > 0) return certain;

  const committed = scripts.read({ head: (path) => committedText(path, site) });
  const known = new Set(committed.effects.filter(({ unreachable }) => !unreachable).map(keyOf));
  const effects = only(found, (effect) => !known.has(keyOf(effect)));
  // The agent may have fetched the script and read it, as it was told to, so a doubt is for the user to settle.
  return judge({ effects, gaps: found.gaps.filter((gap) => !committed.gaps.includes(gap)) })
    .map((objection) => objection.rule.startsWith("unprovable-") ? { ...objection, verdict: "ask" } : objection);
}
