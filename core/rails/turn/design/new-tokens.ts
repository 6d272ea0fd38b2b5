// The tokens that a turn made in order to use them itself.
import type { Use } from "./added.ts";
import type { Contract } from "./contract.ts";
import type { Token } from "./tokens.ts";

/** What follows the first word of a class such as `bg-brand`, which is the name of its token. */
const UTILITY = /^-?(?:[a-z]{1,12})(?:-[xytrblse])?-(?=.)/;
const NAMESPACE = /^(?:--(?:color|text|spacing)-|\w+\.)/;

/** The variables and classes on the lines that are new. What a line defines is left out. */
export function namesAdded(before: string, after: string): string[] {
  const old = new Set(before.split("\n"));
  const added = after.split("\n").filter((line) => !old.has(line)).join("\n");
  return [...added.matchAll(/([$@]?[\w-]+)(\s{0,20}:)?/g)].flatMap(([, name, isDefinition]) => {
    if (isDefinition) return [];
    return /^(?:--|[$@])/.test(name!) ? [name!] : UTILITY.test(name!) ? [name!.replace(UTILITY, "")] : [];
  });
}

/** Those with a value that the project did not allow before, which the turn's own lines spell out or name. */
export function selfServing(
  earlier: Contract,
  now: Contract,
  added: readonly Use[],
  names: ReadonlySet<string>,
): Token[] {
  const spelled = added.filter((use) => !earlier.allows(use) && now.kinds.includes(use.kind) && now.allows(use));
  const known = new Set(earlier.tokens.map(({ name }) => name));
  const old = new Set(earlier.tokens.map((token) => `${token.name} ${earlier.keyOf(token)}`));
  const changed = now.tokens.filter((token) =>
    !token.isDefault && !old.has(`${token.name} ${now.keyOf(token)}`) && !earlier.allows(token)
  );
  const values = new Set(spelled.map((use) => now.tokenFor(use)));
  // A new step can make the spacing unit smaller, and so allow a value that no token has.
  const shrankUnit = values.has(undefined);
  return changed.filter((token) =>
    values.has(token) || (shrankUnit && token.kind === "spacing") ||
    (!known.has(token.name) && (names.has(token.name) || names.has(token.name.replace(NAMESPACE, ""))))
  );
}
