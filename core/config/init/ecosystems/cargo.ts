import { matchesPath } from "../../../lib/glob.ts";
import { type Ecosystem, usual } from "../candidate.ts";
import { tomlEntries } from "../toml.ts";

export const cargo: Ecosystem = {
  marker: /^Cargo\.toml$/,
  includes(folder, path) {
    const listed = (key: string): string[] =>
      tomlEntries(folder.text("Cargo.toml"), "workspace").filter(([name]) => name === key).flatMap(([, value]) =>
        value.match(/(?<=["'])[\w.*/-]+(?=["'])/g) ?? []
      );
    return listed("members").some((pattern) => pattern !== "." && matchesPath(pattern, path)) &&
      !listed("exclude").some((pattern) => matchesPath(pattern, path));
  },
  candidates(folder) {
    if (!folder.has("Cargo.toml")) return [];
    const scope = folder.mentioning(/^\[workspace[\].]/m, "Cargo.toml") ? ["--workspace"] : [];
    // Clippy is a separate component, so it is proposed only to a project that uses it.
    const clippy = folder.first("clippy.toml", ".clippy.toml") ??
      folder.mentioning(/\bclippy\b/, "Cargo.toml", "rust-toolchain.toml");
    return [
      ...usual("test", ["cargo", "test", ...scope], "Cargo.toml"),
      ...usual("lint", ["cargo", "clippy", ...scope], clippy),
    ];
  },
};
