// The secrets that this machine holds. They are gathered for each call, and never stored.
import { exampleFor, HOME_FILES, isCredentialFile } from "../../floor/credentials.ts";
import { attempt } from "../../lib/attempt.ts";
import { ancestors, isWithin } from "../../lib/paths.ts";
import type { Hidden } from "../../secrets/mask.ts";
import { type KnownSecret, secretsOfFile, secretsOfVariables } from "../../secrets/values.ts";
import type { World } from "../../session/world.ts";

export interface VariablesPort {
  /** The host's whole environment. */
  variables(): Record<string, string>;
}

/** The stores that are there. Most are absent, and the home's listing says so for less than a failed look at each. */
function homeStores({ files, places: { home } }: World, names: readonly string[]): string[] {
  return HOME_FILES.filter((store) => names.includes(store.split("/", 1)[0]!)).flatMap((store) => {
    const path = `${home}/${store}`;
    if (files.kind(path) !== "directory") return path;
    return files.list(path).filter((name) => /\.(json|txt)$/.test(name)).map((name) => `${path}/${name}`);
  });
}

/** From the environment, the home, the workspaces, and each of `directories` with those above it in its workspace. */
export function knownSecrets(world: World, ports: VariablesPort, directories: Iterable<string>): KnownSecret[] {
  const { files, places: { home, projects } } = world;
  const folders = new Set([...projects, home]);
  for (const directory of directories) {
    for (const folder of ancestors(directory)) {
      if (folders.has(folder)) break;
      folders.add(folder);
      if (!projects.some((root) => isWithin(root, folder))) break;
    }
  }
  const inHome = files.list(home);
  if (inHome.includes(".ssh")) folders.add(`${home}/.ssh`);
  // Git is asked only once a value has turned up.
  const quick = { ...world, git: { ...world.git, isTracked: () => false } };
  const listed = [...folders].flatMap((folder) =>
    (folder === home ? inHome : files.list(folder)).map((name) => `${folder}/${name}`)
  );
  const paths = new Set([...listed.filter((path) => isCredentialFile(path, quick)), ...homeStores(world, inHome)]);
  return [
    ...secretsOfVariables(Object.entries(ports.variables())),
    ...[...paths].flatMap((path) => {
      const text = files.head(path);
      return text ? secretsOfFile(path, text, exampleFor(path, world)) : [];
    }),
  ];
}

/** Committed test settings are no secret. Git is asked about the files of `found` alone, and its silence is a no. */
export function withoutCommitted(known: readonly KnownSecret[], found: readonly Hidden[], world: World): KnownSecret[] {
  const files = [...new Set(found.flatMap(({ file }) => file ?? []))];
  const committed = files.filter((file) => attempt(() => !isCredentialFile(file, world)));
  return known.filter(({ file }) => !file || !committed.includes(file));
}
