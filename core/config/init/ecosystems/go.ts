import { type Ecosystem, usual } from "../candidate.ts";

export const go: Ecosystem = {
  marker: /^go\.mod$/,
  candidates(folder) {
    if (!folder.has("go.mod")) return [];
    const golangci = folder.names.find((name) => /^\.golangci\.(ya?ml|toml|json)$/.test(name));
    const fixes = golangci && folder.mentioning(/\bfix"? *[:=] *true/, golangci);
    return [
      ...usual("test", ["go", "test", "./..."], "go.mod"),
      ...usual("lint", ["golangci-lint", "run", ...fixes ? ["--fix=false"] : []], golangci),
      ...usual("lint", ["go", "vet", "./..."], "go.mod"),
    ];
  },
};
