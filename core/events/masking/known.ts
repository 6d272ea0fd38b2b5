// The secrets that this machine holds. They are gathered for each call, and never stored.
import { credentialsUnder, HOME_FILES, isCredentialFile } from "../../floor/credentials.ts";
import { attempt } from "../../lib/attempt.ts";
import { ancestors, isWithin } from "../../lib/paths.ts";
import type { Hidden } from "../../secrets/mask.ts";
import { type KnownSecret, secretsOfFile, secretsOfVariables } from "../../secrets/values.ts";
import type { Files, World } from "../../session/world.ts";

export interface VariablesPort {
  /** The host's whole environment. */
  variables(): Record<string, string>;
}

function remembered<Value>(ask: (path: string) => Value): (path: string) => Value {
  const answers = new Map<string, Value>();
  return (path) => (answers.has(path) ? answers : answers.set(path, ask(path))).get(path)!;
}

/** Most of the home's credential files are absent, and one listing costs less than a failed look at each. */
function quickFiles({ files, places: { home } }: World): Files {
  const inHome = files.list(home);
  const isAbsent = (path: string): boolean =>
    path.startsWith(`${home}/`) && !inHome.includes(path.slice(home.length + 1).split("/", 1)[0]!);
  return {
    ...files,
    kind: remembered((path) => isAbsent(path) ? undefined : files.kind(path)),
    list: (path) => path === home ? inHome : isAbsent(path) ? [] : files.list(path),
    head: remembered(files.head),
  };
}

/** From the environment, the home, the workspaces, and each of `directories` with those above it in its workspace. */
export function knownSecrets(world: World, ports: VariablesPort, directories: Iterable<string>): KnownSecret[] {
  const { home, projects } = world.places;
  const folders = new Set([...projects, home]);
  for (const directory of directories) {
    for (const folder of ancestors(directory)) {
      if (folders.has(folder)) break;
      folders.add(folder);
      if (!projects.some((root) => isWithin(root, folder))) break;
    }
  }
  const files = quickFiles(world);
  // Git is asked only once a value has turned up.
  const quick = { ...world, files, git: { ...world.git, isTracked: () => false } };
  const cached = HOME_FILES.map((store) => `${home}/${store}`).filter((store) => files.kind(store) === "directory")
    .flatMap((store) =>
      files.list(store).filter((name) => /\.(json|txt)$/.test(name)).map((name) => `${store}/${name}`)
    );
  const paths = new Set([...[...folders].flatMap((folder) => credentialsUnder(folder, quick)), ...cached]);
  return [
    ...secretsOfVariables(Object.entries(ports.variables())),
    ...[...paths].flatMap((path) => secretsOfFile(path, files.head(path) ?? "")),
  ];
}

/** Committed test settings are no secret. Git is asked about the files of `found` alone, and its silence is a no. */
export function withoutCommitted(known: readonly KnownSecret[], found: readonly Hidden[], world: World): KnownSecret[] {
  const files = [...new Set(found.flatMap(({ file }) => file ?? []))];
  const committed = files.filter((file) => attempt(() => !isCredentialFile(file, world)));
  return known.filter(({ file }) => !file || !committed.includes(file));
}
