// The credential files that `git add` would bring into the repository.
import { isCredentialFile, isDotenvName } from "../../../floor/credentials.ts";
import { basename, isWithin, resolve } from "../../../lib/paths.ts";
import { credentialsIn } from "../../../secrets/credentials.ts";
import { type Effect, reaches } from "../../../shell/effects.ts";
import type { CallFacts } from "../../tool-rail.ts";
import { inputText } from "../inputs.ts";
import type { WrittenText } from "../written-text.ts";
import { isGuarded, isNewlyIgnored } from "./tracking.ts";

/** Projects commit files such as `.env.production` and `.npmrc` on purpose, so for those the content decides. */
const SECRET_BY_NAME =
  /^\.env(\.(.*\.)?local)?$|^id_|^master\.key$|(?<!debug)\.(p12|pfx|jks|keystore|ppk)$|^[._](netrc|pgpass)$/;

function stagedBy(effect: Effect, facts: CallFacts, written: readonly WrittenText[]): string[] {
  const { analysis: { effects }, world } = facts;
  if (effect.kind !== "stage" || effect.adds.length === 0) return [];
  const { pathspecs, adds, cwd: directory } = effect;
  if (directory === undefined || world.files.kind(directory) !== "directory") return [];

  const forced = adds.includes("ignored");
  const earlier = effects.slice(0, effects.indexOf(effect));
  const present = world.git.unsaved(directory, pathspecs)
    .filter(({ untracked }) => untracked === "plain" || (untracked && forced)).map(({ path }) => path);
  const made = earlier.flatMap((step) => step.kind === "write" && step.target.path || []).filter((path) =>
    !world.files.kind(path) && !pathspecs.some((spec) => spec[0] === ":") &&
    (pathspecs.length === 0 || pathspecs.some((spec) => isWithin(resolve(directory, spec), path)))
  );
  return [...new Set([...present, ...made])].filter((path) =>
    (isDotenvName(path) || isCredentialFile(path, world)) && isGuarded(path, world) &&
    world.files.kind(path) !== "directory" &&
    !earlier.some((step) => step.kind === "delete" && reaches(step.target, true, path)) &&
    (forced || !(isNewlyIgnored(path, written) || world.git.isIgnored(path))) &&
    (SECRET_BY_NAME.test(basename(path)) || credentialsIn(inputText({ path }, effect, facts)).length > 0)
  );
}

export function stagedCredentialFiles(facts: CallFacts, written: readonly WrittenText[]): string[] {
  return [...new Set(facts.analysis.effects.flatMap((effect) => stagedBy(effect, facts, written)))];
}
