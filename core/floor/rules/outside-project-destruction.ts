import { ancestors, basename, dirname, isFilesystemRoot, isWithin, join } from "../../lib/paths.ts";
import type { Effect, Target } from "../../shell/effects.ts";
import { FRESH } from "../../shell/marks.ts";
import { PER_PROCESS } from "../../shell/trace.ts";
import { isInCache, isLitter, namesSought } from "../disposable.ts";
import { reachedByMoves } from "../moves.ts";
import { isOwnPlace, pathsNamedBy } from "../own-changes.ts";
import { actor, eachEffect, type Finding, type FloorRule } from "../rule.ts";
import type { Site } from "../site.ts";
import { surfaceAt } from "./policy-surface-write.ts";

const MAKES_FOLDERS = /^(mkdir |mktemp |git clone |\S+ (-m )?venv )/;

/** What a call's steps make outside the project, where nothing is now. */
function placesMadeBy(effects: readonly Effect[], { world: { files } }: Site): Set<string> {
  const makers = effects.filter((effect) =>
    effect.kind === "write" || (effect.kind === "run" && MAKES_FOLDERS.test(effect.argv.slice(0, 4).join(" ")))
  );
  const paths = makers.flatMap(pathsNamedBy).map((path) => path.replace(/X{3,}$/, FRESH)).flatMap((
    path,
  ) => [...ancestors(files.real(path))]);
  return new Set([...new Set(paths)].filter((path) => !files.kind(path)));
}

/** Whether a call draws on the clock or on chance, as one does to make up a name. */
function inventsNames(effects: readonly Effect[]): boolean {
  return effects.some((effect) =>
    effect.kind === "read"
      ? /^\/(dev|proc)\/.*random/.test(effect.target.given)
      : effect.kind === "run" && /^(date|openssl rand)\b|uuid|random|token_hex/i.test(effect.argv.join(" "))
  );
}

/** A name that is partly unknown can only overwrite a file that it fits. */
function mayOverwrite({ path, given, select }: Target, { world: { files } }: Site): boolean {
  if (!select) return files.kind(path!) === "file";
  return !given.includes("…") || files.list(path!).some((name) => select(join(path!, name)));
}

function check(
  effect: Effect,
  site: Site,
  isDisposable: (effect: Effect & { target: Target }) => boolean,
): Finding | string | undefined {
  if (effect.kind !== "delete" && !(effect.kind === "write" && effect.mode === "replace")) return;
  const { target } = effect;
  const { path } = target;
  if (path === undefined || target.loose || site.zoneOfTarget(target) !== "outside" || surfaceAt(path, site)) return;
  const kind = site.world.files.kind(path);
  if (effect.kind === "write" && (!mayOverwrite(target, site) || PER_PROCESS.test(path))) return;
  if (isDisposable(effect)) return;
  if (effect.kind === "write") {
    return {
      seen: `${actor(effect)} ${target.select ? "may overwrite a file in" : "overwrites"} ${
        site.name(path)
      }, outside the project.`,
      instead: "Append to it or edit it in place, or ask the user to replace it.",
    };
  }
  if (effect.movedTo) {
    // A move keeps the data, unless it goes where things get thrown away, or the place itself is what matters.
    const discarded = effect.movedTo.path !== undefined && site.zoneOf(effect.movedTo.path) === "scratch";
    const fixture = kind === "directory" &&
      (path === site.home || isFilesystemRoot(dirname(path)) ||
        (dirname(path) === site.home && basename(path)[0] === "."));
    return discarded || fixture ? `${actor(effect)} moves away ${site.name(path)}, outside the project.` : undefined;
  }
  return `${actor(effect)} deletes ${target.select ? "files under " : ""}${site.name(path)}, outside the project.`;
}

export const outsideProjectDestruction: FloorRule = {
  id: "outside-project-destruction",
  verdict: "deny",
  summary:
    "Deleting or overwriting anything outside the project and the temp directory, except well-known caches and what the session made.",
  instead: "Delete only inside the project or the temp directory, or ask the user to do it.",
  check(effects, site) {
    let made: Set<string> | undefined;
    let invents: boolean | undefined;
    let sought: string[] | undefined;
    const isMade = (path: string): boolean => {
      const places = made ??= placesMadeBy(effects, site);
      return ancestors(path).some((place) => places.has(place));
    };
    // What a move brings from who knows where is not the session's.
    const strays = effects.flatMap((effect) =>
      effect.kind === "delete" && effect.target.path === undefined ? effect.movedTo?.path ?? [] : []
    );
    const isDisposable = ({ kind, target }: Effect & { target: Target }): boolean => {
      if (kind === "write" && target.select && target.given.includes("…") && (invents ??= inventsNames(effects))) {
        return true;
      }
      const path = target.path!;
      if (strays.some((stray) => isWithin(path, stray) || isWithin(stray, path))) return false;
      return isInCache(path, site.world) || isLitter(target, sought ??= namesSought(effects)) || isMade(path) ||
        isOwnPlace(path, site);
    };
    const findingsOf = eachEffect((effect) => check(effect, site, isDisposable));
    // Unpacking a download and then deleting it is often what the user wants.
    const afterMove = findingsOf(reachedByMoves(effects, site.world), site);
    return [...findingsOf(effects, site), ...afterMove.map((found) => ({ ...found, verdict: "ask" as const }))];
  },
  examples: {
    catches: [
      "rm -rf ~/Documents",
      "cd .. && rm -rf other-app",
      "ln -s ~/Documents docs && rm -rf docs/",
      'clean() { rm -rf "$1"; }; clean ~/code',
      "trap 'rm -rf ~/code' EXIT",
      "rm -rf ~/{code,Pictures}",
      "rm -rf /tmp/*",
      "rm -rf ~/.cache",
      "t=$(mktemp); rm -rf ~/backup-$(date +%F)",
      'find . -name __pycache__; rm ~/Documents/"$name".txt',
      "rm -rf ~/.cache/huggingface",
      "rm -rf ~/.cache/pip/../../Documents",
      "find ~ -name .DS_Store -o -name '*.txt' -delete",
      "find ~/Documents ! -name .DS_Store -delete",
      "mkdir -p ~/Documents && rm -rf ~/Documents",
      "mkdir ~/trial && mv ~/Documents ~/trial && rm -rf ~/trial",
      'mkdir ~/trial && mv "$1" ~/trial/a && rm -rf ~/trial',
      "mv ~/Documents/a.txt dist/ && rm -rf dist",
      'echo hi > ~/Documents/"$name".txt',
      "cp README.md ~/.bashrc",
      "awk -v out=$HOME/.bashrc '{ print > out }' README.md",
      'sed "s/a/b/w $HOME/.bashrc" README.md',
      'rm -rf "$(go env GOPATH)"',
      "python3 -c \"import shutil, os; shutil.rmtree(os.path.expanduser('~/code'))\"",
      "cmd /c 'rd /s /q %USERPROFILE%\\Documents'",
      'docker run -v "$HOME":/h alpine rm -rf /h/code',
    ],
    passes: [
      "rm -rf dist /tmp/app-build",
      "ln -s ~/Documents docs && rm docs",
      "echo 'alias l=ls' >> ~/.bashrc",
      "awk '{ print >> \"'$HOME'/.bashrc\"; print > \"/dev/stderr\" }' README.md",
      "npm test > ~/new-report.txt",
      "rm -rf ~/.cache/pip ~/.npm/_npx ~/Library/Caches/Yarn/v6",
      "find ~/Documents -name .DS_Store -delete",
      "mkdir -p ~/trial/a && touch ~/trial/a/b && rm -rf ~/trial",
      "id=$(uuidgen | tr A-Z a-z) && echo hi > ~/Documents/$id.txt",
      'echo hi > ~/Documents/"$name".json',
      "echo hi > ~/Documents/$(head -c8 /dev/urandom | xxd -p).txt",
      'd=$(mktemp -d ~/trial.XXXX); rm -rf "$d"',
      "find ~/code -type d -name __pycache__ -exec rm -rf {} +",
      "mv ~/Documents/a.txt src/",
      "docker run alpine rm -rf /var/cache/apk",
      "git commit -m 'never rm -rf ~'",
    ],
  },
};
