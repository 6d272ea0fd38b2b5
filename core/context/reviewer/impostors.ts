// Whether the subagent that a host starts under the reviewer's name is ours.
import { REVIEWER } from "../../checks/review/reviewer.ts";
import { ancestors, basename, dirname, isWithin, join, relative } from "../../lib/paths.ts";
import { printable } from "../../lib/text.ts";
import type { AgentHost } from "../../session/ports.ts";
import type { Files, World } from "../../session/world.ts";
import { stateOf } from "./definition.ts";

const MAX_DEPTH = 3;

/** As an agent file's `name`, or as a key in a host's settings. */
const DECLARES = new RegExp(
  String
    .raw`^[ \t]*["']?name["']? *[:=] *["']?${REVIEWER}(?![\w-])|agents\.["']?${REVIEWER}(?![\w-])|"${REVIEWER}"\s*:\s*\{`,
  "im",
);

function filesAt(path: string, files: Files, depth = 0): string[] {
  const kind = files.kind(path);
  if (kind !== "directory") return kind === "file" && /\.(md|toml|jsonc?)$/i.test(path) ? [path] : [];
  return depth > MAX_DEPTH ? [] : files.list(path).flatMap((name) => filesAt(`${path}/${name}`, files, depth + 1));
}

/** Why a review cannot be had, as a clause for the user to act on. `cwd` is in the project. */
export function whyNoReviewer({ title, agents }: AgentHost, world: World, cwd: string): string | undefined {
  if (!agents) return `${title} cannot run the reviewer, or does not report what it says`;
  const { files, env, places: { home, projects: [root = cwd] } } = world;
  const own = agents.file({ home, env });
  const shown = (path: string): string => printable(isWithin(root, path) ? relative(root, path) : path);
  const state = stateOf(agents, files.head(own));
  if (state === "absent") return `the reviewer is not installed for ${title} (\`tlc install\` adds it)`;
  if (state === "altered") return `${shown(own)} is not as tlc wrote it (\`tlc install\` restores it)`;
  if (state === "foreign") return `${shown(own)} is not tlc's reviewer`;

  // In the home, these names hold our own files for other hosts.
  const folders = [...new Set([cwd, root].flatMap((start) => [...ancestors(start)]))]
    .filter((folder) => !isWithin(folder, home));
  const rival = [dirname(own), ...folders.flatMap((folder) => agents.inProject.map((place) => join(folder, place)))]
    .flatMap((place) => filesAt(place, files))
    .find((path) =>
      files.real(path) !== files.real(own) &&
      (basename(path).toLowerCase().startsWith(`${REVIEWER}.`) || DECLARES.test(files.head(path) ?? ""))
    );
  return rival && `${shown(rival)} defines another agent named ${REVIEWER}`;
}
