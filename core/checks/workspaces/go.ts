import type { Folder } from "../../session/folder.ts";
import type { Narrowed, Package, Workspace } from "./workspace.ts";

const COMMAND = /^go (test|vet) /;
/** Coverage is a figure of the whole module, and the others change where or what it builds. */
const WHOLE_MODULE = /^--?(cover(pkg|profile)|C|modfile|overlay)(=|$)/;
const SKIPPED = /^([._]|(testdata|vendor)$)/;
const FOR_ONE_SYSTEM =
  /_(linux|darwin|windows|\w+bsd|plan9|solaris|aix|android|ios|js|wasm|wasip1|amd64|arm(64)?|386)(_test)?\.go$/;

interface GoPackage extends Package {
  folder: Folder;
}

function* packagesIn(folder: Folder, module: string, path: string[]): Generator<GoPackage> {
  const names = folder.names.filter((name) => !SKIPPED.test(name));
  if (names.some((name) => name.endsWith(".go"))) {
    yield { name: [module, ...path].join("/"), directory: path.join("/"), needs: [], folder };
  }
  for (const name of names) {
    const child = folder.child(name);
    if (child && !child.has("go.mod")) yield* packagesIn(child, module, [...path, name]);
  }
}

/** `./...` passes over a package whose files are all for other builds, but naming one is an error. */
function isAlwaysBuilt({ folder }: GoPackage): boolean {
  return folder.names.some((name) =>
    name.endsWith(".go") && !SKIPPED.test(name) && !FOR_ONE_SYSTEM.test(name) &&
    !/^\/\/(go:build| \+build) /m.test(folder.text(name))
  );
}

export function narrowGo(argv: readonly string[], workspace: Workspace): Narrowed | undefined {
  const { root, changed } = workspace;
  const at = argv.indexOf("./...");
  if (!COMMAND.test(argv.join(" ")) || at < 0 || argv.some((word) => WHOLE_MODULE.test(word))) return undefined;
  const module = /^module\s+"?([^\s"]+)/m.exec(root.text("go.mod"))?.[1];
  // Another local module could stand between two of these packages.
  if (!module || root.has("go.work") || /=>\s*\./.test(root.text("go.mod"))) return undefined;
  const packages = [...packagesIn(root, module, [])];
  const directories = new Set(packages.map(({ directory }) => directory));
  const isSource = (path: string): boolean => path.endsWith(".go") && directories.has(path.replace(/\/?[^/]*$/, ""));
  const affected = changed.every(isSource) ? workspace.affected(packages) : undefined;
  if (!affected?.every(isAlwaysBuilt)) return undefined;
  const paths = affected.map(({ directory }) => directory ? `./${directory}` : ".");
  return { steps: [argv.toSpliced(at, 1, ...paths)], packages: paths };
}
