import { type Ecosystem, usual } from "../candidate.ts";

export const swift: Ecosystem = {
  marker: /^Package\.swift$/,
  candidates: (folder) => [
    ...usual("test", ["swift", "test"], folder.mentioning(/\.testTarget\b/, "Package.swift")),
    ...usual("lint", ["swiftlint", "lint"], folder.first(".swiftlint.yml")),
  ],
};
