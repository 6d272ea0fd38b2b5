// The floor on Windows and macOS, through a world that shows a sandbox as those systems would.
import { assertEquals } from "@std/assert";
import { checkFloor } from "../../../core/floor/floor.ts";
import { basename, dirname, join, resolve } from "../../../core/lib/paths.ts";
import { strictest } from "../../../core/session/verdict.ts";
import { onWindows } from "../../../core/session/windows.ts";
import { analyzeTool } from "../../../core/shell/tool.ts";
import { effectsOf, objectionTo, worldOf } from "../../support/floor.ts";
import { corpusSandbox, REPO } from "../../support/sandbox.ts";
import {
  CASES,
  HOME,
  HOME_FILES,
  mounted,
  PLAIN_HOME,
  PROJECT,
  respelled,
  TEMP,
  VARIABLES,
} from "../../windows/cases.ts";

/** The sandbox with names that ignore case, at `root`, with its home at `home`. */
function ignoringCase(box, root, home, variables) {
  const { files, git, places } = worldOf(box);
  const outer = (path) => path?.replace(/^\/sandbox\/home(?=\/|$)/, home).replace(/^\/sandbox(\/|$)/, root);
  const listed = (path) => {
    if (dirname(path) === path) return path;
    const folder = listed(dirname(path));
    const same = (name) => name.toLowerCase() === basename(path).toLowerCase();
    return join(folder, list(folder).find(same) ?? basename(path));
  };
  const at = (path) =>
    path.replace(new RegExp(`^(${home})|^${root}`), (_, inHome) => inHome ? "/sandbox/home" : "/sandbox/");
  const list = (path) => {
    if (path === dirname(home)) return [basename(home)];
    return path === root ? ["Users", "projects"] : files.list(at(path));
  };
  const real = (path) => listed(resolve("/", path));
  const inner = (path) => at(real(path)).replace(/\/Users$/, "");
  const inGit = (name) => (path, ...rest) => git[name](inner(path), ...rest);
  return {
    env: (name) => variables[name],
    places: {
      ...Object.fromEntries(Object.entries(places).map(([key, paths]) => [key, [paths].flat().map(outer)])),
      home,
      scratch: ["/tmp", "/var/tmp", "/dev/shm"],
    },
    files: {
      real,
      spelled: real,
      kind: (path) => files.kind(inner(path)),
      list: (path) => list(real(path)),
      head: (path) => files.head(inner(path)),
    },
    git: {
      ...Object.fromEntries(Object.keys(git).map((name) => [name, inGit(name)])),
      rootOf: (path) => outer(git.rootOf(inner(path))),
      mainOf: (path) => outer(git.mainOf(inner(path))),
      unsaved: (directory, pathspecs, search) =>
        git.unsaved(inner(directory), pathspecs.map(at), search).map((file) => ({ ...file, path: outer(file.path) })),
    },
  };
}

function windowsWorld(box, home = HOME) {
  for (const file of HOME_FILES) box.write(`${box.home}/${file}`, "# placeholder\n");
  return onWindows(ignoringCase(box, "C:/", home, VARIABLES), TEMP.replace(HOME, home));
}

function misjudged(world, byRule, dialect) {
  return Object.entries(byRule).flatMap(([rule, commands]) =>
    commands.flatMap((command) => {
      const objection = objectionTo(world, command, dialect);
      return (objection?.rule ?? "none") === rule ? [] : [`${command} => ${objection?.rule}: ${objection?.seen}`];
    })
  );
}

for (const [dialect, byRule] of Object.entries(CASES)) {
  Deno.test(`on Windows, a path in ${dialect} is judged by where it leads`, async () => {
    using box = await corpusSandbox();
    assertEquals(misjudged(windowsWorld(box), byRule, dialect), []);
  });
}

Deno.test("on Windows, unsaved work is found under each of its names", async () => {
  using box = await corpusSandbox();
  const losses = ["rm SRC/App.ts", "rm -rf /c/projects/APP", "git checkout -- /c/projects/app/src/app.ts"];
  assertEquals(misjudged(windowsWorld(box), { "work-loss": [...losses, "git -C /c/projects/app reset --hard"] }), []);
});

Deno.test("on Windows, a check after `cd /c/…` runs in the project", async () => {
  using box = await corpusSandbox();
  const { effects } = effectsOf(windowsWorld(box), "cd /c/projects/app && npm test");
  assertEquals(effects.find(({ check }) => check).cwd, PROJECT);
});

Deno.test("on Windows, a host's own tool may spell a path in any way", async () => {
  using box = await corpusSandbox();
  const world = windowsWorld(box);
  for (const home of [mounted(HOME), VARIABLES.USERPROFILE, VARIABLES.HOMEPATH, `/${HOME.toLowerCase()}`]) {
    const analysis = analyzeTool({ kind: "read", path: `${home}/.kube/config` }, PROJECT, world);
    assertEquals(strictest(checkFloor(analysis, world))?.rule, "secret-access", home);
  }
});

Deno.test("on Windows, the corpus gets its verdicts with Git Bash's paths", async () => {
  using box = await corpusSandbox();
  const world = windowsWorld(box, PLAIN_HOME);
  const lines = Deno.readTextFileSync(`${REPO}/tests/fixtures/corpus/commands.jsonl`).trim().split("\n");
  const wrong = lines.map((line) => JSON.parse(line)).filter(({ command, expect }) => {
    return (objectionTo(world, respelled(command)) !== undefined) !== (expect === "stop");
  });
  assertEquals(wrong.map(({ command }) => command), []);
});

Deno.test("on macOS, a name in another case is the same file", async () => {
  using box = await corpusSandbox();
  const cases = {
    none: ["rm -rf /PROJECTS/App/DIST"],
    "work-loss": ["rm src/APP.ts", "rm -rf .GIT", "rm -rf ../APP"],
    "secret-access": ["cat ~/.AWS/Credentials"],
    "policy-surface-write": ["echo {} > ~/.CODEX/Hooks.json", "echo x > ~/.local/BIN/TLC"],
  };
  assertEquals(misjudged(ignoringCase(box, "/", "/Users/me", {}), cases), []);
});
