import { justRecipes } from "../../../shell/scripts/justfile.ts";
import { makeTargets } from "../../../shell/scripts/makefile.ts";
import type { Ecosystem } from "../candidate.ts";
import { declared, declaredChecks } from "../flaws.ts";

export const just: Ecosystem = {
  candidates: (folder) => declaredChecks(folder, justRecipes(folder), ["just"]),
};

export const make: Ecosystem = {
  candidates: (folder) => declaredChecks(folder, makeTargets(folder), ["make"]),
};

/** `check` runs the tests by GNU's convention and the linters by others', so it is a last resort. */
export const makeCheck: Ecosystem = {
  candidates: (folder) =>
    declared(folder, makeTargets(folder), "test", ["check"], ["make"]).map((found) => ({ ...found, declared: false })),
};
