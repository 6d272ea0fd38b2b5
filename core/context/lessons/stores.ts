// The project's lessons and the machine's, as one collection. Reading changes nothing.
import { isObject } from "../../lib/json.ts";
import type { StateStore } from "../../session/ports.ts";
import type { Session } from "../../session/session.ts";
import { coreLessons } from "./built-in.ts";
import { addTallies, emptyUsage, USAGE, type Usage } from "./credit.ts";
import { garden, type GardenChange } from "./garden.ts";
import { distinct, type Lesson, readLessons, type Ref } from "./lesson.ts";
import type { LessonSettings } from "./select.ts";
import type { RefStatus, ValidityContext } from "./validity.ts";

const TIERS = ["project", "global"] as const;

export type StoredTier = typeof TIERS[number];

export interface TierContent {
  records: unknown[];
  /** The records of a file that the repository tracks. */
  foreign: unknown[];
  damaged: string[];
  /** Why the file in the project was not read. */
  refused?: string;
}

export interface LessonFiles {
  read(tier: StoredTier): TierContent;
  /** Sets damaged files aside, and writes only if something changed. */
  update<Value>(tier: StoredTier, change: (records: unknown[]) => Value): Value;
  checkRef(ref: Ref): RefStatus;
}

export class LessonStores {
  /** The time, and the refs as they are in this checkout. */
  readonly present: ValidityContext;
  readonly usage: StateStore<Usage>;
  readonly update: LessonFiles["update"];
  /** As of the last `read`. */
  damaged: string[] = [];
  malformed = 0;
  refused?: string;

  constructor(session: Session, private readonly files: LessonFiles) {
    this.present = { now: session.now(), checkRef: files.checkRef };
    this.usage = session.shared(USAGE, emptyUsage);
    this.update = (tier, change) =>
      files.update(tier, (records) => {
        // A store can hold thousands, so only what has changed is looked at.
        const before = new Set(records.map((record) => JSON.stringify(record)));
        const value = change(records);
        for (const record of records.filter(isObject)) {
          if (!before.has(JSON.stringify(record))) Object.assign(record, session.storable(record));
        }
        return value;
      });
  }

  /** One lesson for each id: the project's before the machine's, and the repository's last. */
  read(): Lesson[] {
    const [project, global] = [this.files.read("project"), this.files.read("global")];
    const stored = readLessons(project.records, "project").concat(readLessons(global.records, "global"));
    this.malformed = project.records.length + global.records.length - stored.length;
    this.refused = project.refused;
    this.damaged = [...project.damaged, ...global.damaged];
    return distinct(stored.concat(coreLessons(), readLessons(project.foreign, "project", true)));
  }

  setDamagedAside(): void {
    if (this.damaged.length > 0) TIERS.forEach((tier) => this.update(tier, () => {}));
  }

  /** Moves the counts into the stores. */
  settleUsage(): void {
    const keys = Object.keys(this.usage.read().tallies);
    for (const tier of TIERS.filter((tier) => keys.some((key) => key.startsWith(tier)))) {
      this.usage.update((usage) => {
        this.update(tier, (records) => addTallies(readLessons(records, tier), usage));
        usage.tallies = Object.fromEntries(Object.entries(usage.tallies).filter(([key]) => !key.startsWith(tier)));
      });
    }
  }

  garden(settings: LessonSettings): (GardenChange & { tier: StoredTier })[] {
    this.settleUsage();
    return TIERS.flatMap((tier) =>
      this.update(tier, (records) => garden(records, tier, settings, this.present)).map((done) => ({ ...done, tier }))
    );
  }
}
