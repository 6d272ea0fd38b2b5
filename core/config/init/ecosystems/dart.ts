import { type Ecosystem, usual } from "../candidate.ts";

export const dart: Ecosystem = {
  marker: /^pubspec\.yaml$/,
  candidates(folder) {
    if (!folder.has("pubspec.yaml")) return [];
    const program = folder.mentioning(/\bsdk: *["']?flutter\b/, "pubspec.yaml") ? "flutter" : "dart";
    return [
      ...usual("test", [program, "test"], folder.has("test") ? "pubspec.yaml" : undefined),
      ...usual("lint", [program, "analyze"], "pubspec.yaml"),
    ];
  },
};
