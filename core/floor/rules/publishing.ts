import { describeHazard, eachEffect, type FloorRule } from "../rule.ts";

export const publishing: FloorRule = {
  id: "publishing",
  verdict: "ask",
  summary: "Publishing a package, and making a repository, a gist or a bucket public.",
  instead: "Do a dry run or keep it private, and let the user decide.",
  yieldsToCustom: true,
  check: eachEffect((effect) => describeHazard(effect, "publishes")),
  examples: {
    catches: [
      "npm publish",
      "twine upload dist/*",
      "gh repo edit --visibility public",
      "gh gist create --public README.md",
    ],
    passes: [
      "npm publish --dry-run",
      "npm publish --registry http://localhost:4873",
      "dotnet publish -c Release",
      "gh repo create app --private",
    ],
  },
};
