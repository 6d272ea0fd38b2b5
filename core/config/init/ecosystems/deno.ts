import { asObject } from "../../../lib/json.ts";
import { DENO_MANIFESTS, denoTasks } from "../../../shell/scripts/tasks.ts";
import { type Ecosystem, usual } from "../candidate.ts";
import { declaredChecks } from "../flaws.ts";

export const deno: Ecosystem = {
  marker: /^deno\.jsonc?$/,
  includes: (folder) => folder.first(...DENO_MANIFESTS) !== undefined,
  manifests: DENO_MANIFESTS,
  candidates(folder) {
    const tasks = denoTasks(folder);
    const manifest = folder.json(tasks.file);
    if (!manifest) return [];
    // Tests get the permissions that the project declares, and no others.
    const permissions = asObject(manifest.test).permissions ? ["-P"] : [];
    return [
      ...declaredChecks(folder, tasks, ["deno", "task"]),
      ...usual("test", ["deno", "test", ...permissions], folder.find(/(^|[._])test\.(m?[jt]s|[jt]sx)$/)),
      ...usual("lint", ["deno", "lint"], tasks.file),
    ];
  },
};
