import { type Ecosystem, usual } from "../candidate.ts";

export const elixir: Ecosystem = {
  marker: /^mix\.exs$/,
  includes: (folder) => folder.mentioning(/\bapps_path:/, "mix.exs") !== undefined,
  candidates: (folder) => [
    ...usual("test", ["mix", "test"], folder.first("mix.exs")),
    ...usual("lint", ["mix", "credo"], folder.mentioning(/\{:credo\b/, "mix.exs")),
  ],
};
