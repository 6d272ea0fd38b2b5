import { parse } from "@std/toml/parse";
import { asObject, asText, isObject } from "../../../lib/json.ts";
import { type Dependency, type Ecosystem, members } from "./ecosystem.ts";
import { fromTable } from "./versions.ts";

function declaredIn(scope: unknown): Dependency[] {
  return ["dependencies", "dev-dependencies", "build-dependencies"].flatMap((section) =>
    Object.entries(asObject(asObject(scope)[section])).map(([key, value]) => {
      const table = isObject(value) ? value : { version: value };
      return { name: asText(table.package) ?? key, ...fromTable(table) };
    })
  );
}

export const cargo: Ecosystem = {
  registry: "crates",
  manifest: /(?:^|\/)Cargo\.toml$/,
  lockfiles: ["Cargo.lock"],
  read(text) {
    const manifest = parse(text);
    return [
      ...[manifest, ...Object.values(asObject(manifest.target))].flatMap(declaredIn),
      // The lockfile gains one of these only when a member uses it.
      ...declaredIn(manifest.workspace).map((dependency) => ({ ...dependency, unlocked: true })),
    ];
  },
  workspaces: { "Cargo.toml": (text) => members(parse(text).workspace) },
};
