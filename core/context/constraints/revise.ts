// What a prompt does to the constraints that are already pinned.
import { isAmongTests } from "../../checks/test-files.ts";
import { matchesPath } from "../../lib/glob.ts";
import { type Constraint, isEnforced, isOnPath, MAX_UNENFORCED, type Operation, takesIn } from "./constraint.ts";
import { ANYWHERE, EVERYTHING, globOf, TESTS } from "./places.ts";
import type { Said } from "./recognise.ts";

const MAX_ALLOWED = 32;

/** Whether all of `narrow`'s object is within `wide`'s. */
function spans(wide: Operation, narrow: Operation): boolean {
  if (wide.on === undefined || wide.on === narrow.on) return true;
  if (wide.on === EVERYTHING) return isOnPath(narrow.act);
  if (wide.on === TESTS) return isAmongTests(narrow.on ?? "") || isAmongTests(`${narrow.on}/`);
  return narrow.on !== undefined && isOnPath(wide.act) && matchesPath(globOf(wide.on), narrow.on.replace(ANYWHERE, ""));
}

function lifts(permit: Operation, ban: Operation, branch: string | undefined): boolean {
  // "Push it" is about the branch at hand, and does not allow force. Leave to edit is not leave to delete.
  if (permit.act !== ban.act) return false;
  // "Edit any file" takes back "only edit src/", and no ban on a path by name.
  if (permit.on === EVERYTHING) return ban.on === EVERYTHING;
  return permit.on === undefined ? ban.on === undefined || ban.on === branch : spans(permit, ban);
}

function narrows(permit: Operation, ban: Operation): boolean {
  if (!takesIn(ban.act, permit.act) || permit.on === EVERYTHING) return false;
  // A bare file name may well be in the folder.
  return spans(ban, permit) || (permit.on?.startsWith(ANYWHERE) === true && !/\.\w+$/.test(ban.on!.slice(-12)));
}

function allowing(constraint: Constraint, permits: readonly Operation[]): Constraint {
  const all = new Map(
    [...constraint.allowed, ...permits].map((operation) => [`${operation.act} ${operation.on}`, operation]),
  );
  return { ...constraint, allowed: [...all.values()].slice(-MAX_ALLOWED) };
}

/** `branch` is the one that is checked out. */
export function revise(pinned: readonly Constraint[], { constraints, permits }: Said, branch?: string): Constraint[] {
  const kept = pinned.flatMap((constraint) => {
    const bans = constraint.bans.filter((ban) => !permits.some((permit) => lifts(permit, ban, branch)));
    if (bans.length === 0) return isEnforced(constraint) || isAllowed(constraint, permits) ? [] : [constraint];
    const lifted = constraint.bans.filter((ban) => !bans.includes(ban));
    const partial = permits.filter((permit) => bans.some((ban) => narrows(permit, ban)));
    return [allowing({ ...constraint, bans }, [...lifted, ...partial])];
  });
  // Within one prompt, an order can make an exception to a constraint but cannot undo it.
  const added = constraints.map((constraint) =>
    allowing(
      constraint,
      permits.filter((permit) =>
        isOnPath(permit.act) && constraint.bans.some((ban) => narrows(permit, ban)) &&
        !constraint.bans.some((ban) => spans(permit, ban))
      ),
    )
  );
  const keyOf = (constraint: Constraint): string =>
    isEnforced(constraint) ? JSON.stringify(constraint.bans) : constraint.clause.toLowerCase();
  const all = [...kept, ...added];
  const newest = new Map(all.map((constraint) => [keyOf(constraint), constraint]));
  const distinct = all.filter((constraint) => newest.get(keyOf(constraint)) === constraint);
  const displaced = distinct.filter((constraint) => !isEnforced(constraint)).slice(0, -MAX_UNENFORCED);
  return distinct.filter((constraint) => !displaced.includes(constraint));
}

/** "Don't push until the tests pass" is not enforced, but must not be restated once the user has said to push. */
function isAllowed({ phrases }: Constraint, permits: readonly Operation[]): boolean {
  return phrases.every((phrase) => permits.some(({ act, on }) => on === undefined && act === phrase));
}
