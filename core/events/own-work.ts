// What the floor is told of the session's own work. A fault here costs only an ask.
import { noChanges, OWN_CHANGES } from "../floor/own-changes.ts";
import type { FloorSettings } from "../floor/settings.ts";
import type { Session } from "../session/session.ts";

export function ownWorkOf(session: Session): FloorSettings {
  const read = <Value>(step: () => Value): Value | undefined => session.attempt("read the session's state", step);
  return {
    ownFiles: () => read(() => session.state.read().created) ?? [],
    addedDirs: () => read(() => session.state.read().addedDirs) ?? [],
    // They are of no use where the disk cannot be compared with them, as in a replay.
    ownChanges: () => session.world.files.digest && read(() => session.own(OWN_CHANGES, noChanges).read()),
    turnStart: () => read(() => session.turn.read().startedAt),
  };
}
