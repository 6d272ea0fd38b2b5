import { type Ecosystem, usual } from "../candidate.ts";

export const cargo: Ecosystem = {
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
