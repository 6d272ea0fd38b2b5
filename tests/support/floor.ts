// The floor in this process, against a sandbox's real files and git. For tables too long to start a hook for each row.
import { checkFloor } from "../../core/floor/floor.ts";
import { strictest } from "../../core/session/verdict.ts";
import { loadLanguages } from "../../core/shell/code/languages.ts";
import { readerFor } from "../../core/shell/reader.ts";
import { worldFor } from "../../platform/session/world.ts";

await loadLanguages();

export function worldOf(box, root = box.project) {
  const machine = {
    home: box.home,
    tlcHome: box.tlcHome,
    binDir: `${box.home}/.local/bin`,
    env: (name) => box.env[name],
  };
  const world = worldFor([root], machine);
  // The sandbox lies in the temp directory, which must not make all of it scratch.
  const inSandbox = (path) => path.startsWith(box.root) ? `/sandbox${path.slice(box.root.length)}` : path;
  const outSandbox = (path) => path.startsWith("/sandbox") ? box.root + path.slice("/sandbox".length) : path;
  const { files, git, places } = world;
  return {
    env: (name) => box.env[name] && inSandbox(box.env[name]),
    environment: () => box.env,
    places: Object.fromEntries(
      Object.entries(places).map((
        [key, value],
      ) => [key, Array.isArray(value) ? value.map(inSandbox) : inSandbox(value)]),
    ),
    files: {
      kind: (path) => files.kind(outSandbox(path)),
      real: (path) => inSandbox(files.real(outSandbox(path))),
      list: (path) => files.list(outSandbox(path)),
      head: (path) => files.head(outSandbox(path)),
      text: (path) => files.text(outSandbox(path)),
      modifiedAt: (path) => files.modifiedAt(outSandbox(path)),
      members: (path) => files.members(outSandbox(path)),
    },
    git: {
      rootOf: (path) => git.rootOf(outSandbox(path)) && inSandbox(git.rootOf(outSandbox(path))),
      mainOf: (root) => inSandbox(git.mainOf(outSandbox(root))),
      branchOf: (path) => git.branchOf(outSandbox(path)),
      unsaved: (directory, pathspecs, options) =>
        git.unsaved(outSandbox(directory), pathspecs.map(outSandbox), options).map((file) => ({
          ...file,
          path: inSandbox(file.path),
        })),
      branches: (directory) => git.branches(outSandbox(directory)),
      stashes: (directory) => git.stashes(outSandbox(directory)),
      committed: (path) => git.committed(outSandbox(path)),
      isTracked: (path) => git.isTracked(outSandbox(path)),
      isIgnored: (path) => git.isIgnored(outSandbox(path)),
      unsharedCommits: (directory, ...rest) => git.unsharedCommits(outSandbox(directory), ...rest),
    },
  };
}

export function effectsOf(world, command, dialect = "bash") {
  const { home, projects: [project] } = world.places;
  const text = command.replaceAll("{{project}}", project).replaceAll("{{home}}", home);
  return readerFor(world)(text, project, dialect);
}

export function objectionTo(world, command, dialect) {
  return strictest(checkFloor(effectsOf(world, command, dialect), world));
}
