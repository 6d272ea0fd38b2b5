// What a loss means on another machine or in a container, where neither the disk nor git can be asked.
import { basename, isWithin, resolve } from "../lib/paths.ts";
import type { Effect, EffectDetail } from "./effects.ts";
import type { Remote } from "./frame.ts";
import { shown } from "./marks.ts";

const REMADE_FOLDER =
  /(^|\/)(te?mp(\.[^/]*)?|\.?caches?|\.\w+[_-]cache|node_modules|__pycache__|dist|build|_build|target|out|coverage|\.?venv|vendor|\.(next|nuxt|turbo|vite|tox|npm|gradle)|public\/(assets|packs)|apt\/lists|dev\/shm)(\/|$)/;
const REMADE_FILE = /(\.(log(\.[\w*.]{1,20})?|pid|lock|sock|tmp|pyc|o|swp|tsbuildinfo|DS_Store)\*?|\bnohup\.out)$/;
/** What was uploaded to be unpacked or installed, and old logs. */
const SPENT_FILE = /\.(tar|tar\.\w+|tgz|zip|deb|rpm|whl)$|\/logs?\/.{0,200}\.(gz|\d+|old)$/;
const BACKUP = /backup|dump|snapshot|archive/i;
const TRIAL_CONTAINER = /(^|[/_-])(tests?|e2e|te?mp|scratch)($|[\d_.-])/i;
const SYSTEM = /^\/(\*|etc|s?bin|lib|usr|var|boot|home)?$/;
const DISK = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|md\d|mapper\/)/;

/** Going by its name alone: temporary files, caches, logs and build output. */
export function isExpendable(path: string): boolean {
  // An account may well be called `build`.
  const plain = resolve("/", shown(path)).replace(/^\/(home|Users)\/[^/]+/, "");
  return REMADE_FOLDER.test(plain) || REMADE_FILE.test(plain) || (SPENT_FILE.test(plain) && !BACKUP.test(plain));
}

export function placeOf({ kind, name }: Remote): string {
  return kind === "host" ? `on ${shown(name) || "another machine"}` : `in the container ${shown(name)}`.trimEnd();
}

function lasts({ kind, name, volumes }: Remote, path: string): boolean {
  if (isExpendable(path) || (kind === "container" && TRIAL_CONTAINER.test(name))) return false;
  return volumes?.some((volume) => isWithin(volume, path) || isWithin(path.replace(/\/?\*$/, "") || "/", volume)) ??
    true;
}

/** Whether an earlier step of the call put this file there: a probe, or a script that was copied over. */
export function wasPutThere(effect: EffectDetail, earlier: readonly Effect[]): boolean {
  if (effect.kind !== "delete" || effect.recursive) return false;
  const { given } = effect.target;
  return earlier.some((step) =>
    step.kind === "write"
      ? step.target.remote && step.target.given === given && step.mode !== "edit"
      : step.kind === "read" && step.by[0]?.[0] === "scp" && basename(step.target.given) === basename(given)
  );
}

/** What this effect destroys there, if anything. `pathOf` gives an operand's path from the root of that place. */
export function lossIn(remote: Remote, effect: EffectDetail, pathOf: (given: string) => string): string | false {
  if (effect.kind === "delete" || effect.kind === "write") {
    const path = pathOf(effect.target.given);
    const name = shown(path).replace(/^…\/(?=.)/, "");
    if (effect.kind === "delete") return !effect.movedTo && lasts(remote, path) && `deletes ${name}`;
    if (effect.recursive && remote.kind === "host" && SYSTEM.test(path)) {
      return `changes permissions on everything under ${path}`;
    }
    if (effect.mode !== "replace") return false;
    if (path.startsWith("/dev/")) return DISK.test(path) && `writes straight to ${path}`;
    return effect.content === "" && !/\/logs?\//.test(path) && lasts(remote, path) && `empties ${name}`;
  }
  if (!lasts(remote, pathOf("."))) return false;
  if (effect.kind === "discard") return effect.kinds.length > 0 && "discards any uncommitted work";
  if (effect.kind === "drop-stash") return "drops stashed work";
  return effect.kind === "drop-branch" && `deletes the branch ${effect.branch}, merged or not,`;
}
