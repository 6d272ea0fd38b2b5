import { parse } from "@std/toml/parse";
import { attempt } from "../../lib/attempt.ts";
import { asObject, asText, asTexts, type JsonObject } from "../../lib/json.ts";
import type { Folder } from "../../session/folder.ts";
import { membersOf } from "../../shell/scripts/members.ts";
import { type Narrowed, type Package, withDependencies, type Workspace } from "./workspace.ts";

const COMMAND = /^cargo (\+\S+ )?(test|clippy|check|nextest run) /;
/** A target that is picked by name or kind may be in a crate that would be left out. */
const SELECTS = /^(-p|--(package|exclude|manifest-path|features|lib|doc|(bin|test|example|bench)(=|$))|-F|-E)/;
const TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];

interface Crate extends Package {
  /** What it turns on, as `crate/feature`. */
  features: string[];
  /** The crates that it takes from a folder. */
  local: string[];
}

function manifestOf(folder: Folder): JsonObject {
  return attempt(() => parse(folder.text("Cargo.toml"))) ?? {};
}

function crateOf(directory: string, manifest: JsonObject, inherited: JsonObject): Crate {
  const name = asText(asObject(manifest.package).name) ?? "";
  const forwarded = Object.values(asObject(manifest.features)).flatMap(asTexts).filter((entry) => entry.includes("/"));
  const crate: Crate = {
    name,
    directory,
    needs: [],
    local: [],
    features: forwarded.map((entry) => entry.replace("?", "")),
  };
  if (asObject(manifest.features).default) crate.features.push(`${name}/default`);
  const tables = [manifest, ...Object.values(asObject(manifest.target))].flatMap((scope) =>
    TABLES.map((table) => asObject(asObject(scope)[table]))
  );
  for (const [key, value] of tables.flatMap(Object.entries)) {
    const [own, shared] = [asObject(value), asObject(asObject(value).workspace ? inherited[key] : undefined)];
    const entry = { ...shared, ...own };
    const needed = asText(entry.package) ?? key;
    const defaults = entry["default-features"] === false ? [] : ["default"];
    crate.needs.push(needed);
    crate.features.push(
      ...[...asTexts(own.features), ...asTexts(shared.features), ...defaults].map((feature) => `${needed}/${feature}`),
    );
    if (entry.path) crate.local.push(needed);
  }
  return crate;
}

/** Cargo builds a dependency with the features that all the chosen crates ask for, so fewer crates can mean other code. */
function losesFeatures(chosen: readonly Crate[], all: readonly Crate[]): boolean {
  const built = withDependencies(chosen, all);
  const used = new Set(built.flatMap(({ name, needs }) => [name, ...needs]));
  const asked = new Set([
    ...chosen.map(({ name }) => `${name}/default`),
    ...built.flatMap(({ name, features }) => features.filter((feature) => feature !== `${name}/default`)),
  ]);
  return all.some(({ features }) =>
    features.some((feature) => used.has(feature.split("/")[0]!) && !asked.has(feature))
  );
}

/** It excludes rather than picks, so a crate at the root or one that the manifest does not list still runs. */
export function narrowCargo(argv: readonly string[], workspace: Workspace): Narrowed | undefined {
  const own = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const at = own.findIndex((word) => word === "--workspace" || word === "--all");
  if (!COMMAND.test(own.join(" ")) || at < 0 || own.some((word) => SELECTS.test(word))) return undefined;
  const { members, exclude, dependencies } = asObject(manifestOf(workspace.root).workspace);
  const patterns = [...asTexts(members), ...asTexts(exclude).map((path) => `!${path}`)];
  const crates = [...membersOf(workspace.root, patterns, "Cargo.toml")].filter(([directory]) => directory)
    .map(([directory, folder]) => crateOf(directory, manifestOf(folder), asObject(dependencies)));
  const names = new Set(crates.map(({ name }) => name));
  if (crates.some(({ local }) => local.some((name) => !names.has(name)))) return undefined;
  const affected = workspace.affected(crates);
  if (!affected || losesFeatures(affected, crates)) return undefined;
  const excluded = crates.filter((crate) => !affected.includes(crate)).map(({ name }) => `--exclude=${name}`);
  return { steps: [argv.toSpliced(at + 1, 0, ...excluded)], packages: affected.map(({ name }) => name) };
}
