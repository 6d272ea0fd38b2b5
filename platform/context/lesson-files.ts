// Where lessons are kept. Reading changes nothing; every change is made under a lock, by atomic rename.
import { coreLessons } from "../../core/context/lessons/built-in.ts";
import { addTallies, emptyUsage, USAGE, type Usage } from "../../core/context/lessons/credit.ts";
import { garden, type GardenChange } from "../../core/context/lessons/garden.ts";
import { distinct, type Lesson, readLessons, type Ref } from "../../core/context/lessons/lesson.ts";
import type { LessonSettings } from "../../core/context/lessons/select.ts";
import { isProjectPath, type RefStatus, type ValidityContext } from "../../core/context/lessons/validity.ts";
import { isObject, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { isMissing, kindOf, readText, realPath, remove, writeAtomic } from "../os/files.ts";
import { git } from "../os/git.ts";
import { withLock } from "../os/locks.ts";
import { Store } from "../os/store.ts";
import { type Machine, now } from "../os/system.ts";
import { stateFile, whyRefused, whyUnsafe } from "../session/project-files.ts";
import { type Project, projectAt } from "../session/project.ts";

const FILE = "lessons.json";
const TIERS = ["project", "global"] as const;
const MAX_SEARCHED_BYTES = 8 * 1024 * 1024;

export type StoredTier = typeof TIERS[number];

type Document = JsonObject & { lessons: unknown[] };

interface Loaded {
  document: Document;
  /** Where it is written. */
  path: string;
  /** The records of a file that the repository tracks. */
  foreign: unknown[];
  damaged: string[];
  /** Why the file in the project was not read. */
  refused?: string;
  /** It is not yet in every place where it belongs. */
  unsettled: boolean;
}

/** Something that is not a file reads as a damaged one. */
function textAt(path: string): string | undefined {
  const kind = kindOf(path);
  if (kind !== "file") return kind === undefined ? readText(path) : "";
  // A store can be megabytes, which the runtime decodes much faster itself. Another encoding has a mark at its start.
  const text = Deno.readTextFileSync(path);
  return text.startsWith("{") ? text : readText(path);
}

function parse(path: string, text: string | undefined, damaged: string[]): Document | undefined {
  if (text === undefined) return undefined;
  const document = parseObject(text);
  if (Array.isArray(document?.lessons)) return document as Document;
  return void damaged.push(path);
}

function merged(older: Document | undefined, newer: Document | undefined): Document {
  if (!older || !newer) return older ?? newer ?? { lessons: [] };
  const ids = new Set(readLessons(newer.lessons, "project").map(({ id }): unknown => id));
  const kept = older.lessons.filter((record) => !isObject(record) || !ids.has(record.id));
  return { ...older, ...newer, lessons: [...kept, ...newer.lessons] };
}

function refStatus(root: string, { path, symbol }: Ref): RefStatus {
  if (!isProjectPath(path) || path.includes("\0")) return "path-missing";
  const full = `${root}/${path.replaceAll("\\", "/")}`;
  try {
    const { isFile, size } = Deno.statSync(full);
    if (symbol === undefined) return "present";
    if (!isFile || size > MAX_SEARCHED_BYTES) return "unreadable";
    return readText(full)?.includes(symbol) ? "present" : "symbol-missing";
  } catch (error) {
    return isMissing(error) ? "path-missing" : "unreadable";
  }
}

export class LessonStores {
  /** The time, and the refs as they are in this checkout. */
  readonly present: ValidityContext;
  /** As of the last `read`. */
  damaged: string[] = [];
  malformed = 0;
  refused?: string;
  /** A linked worktree shares the lessons of its main checkout. */
  private readonly main: Project;

  constructor(
    project: Project,
    private readonly machine: Machine,
    private readonly tell: (message: string) => void,
    readonly usage: Store<Usage> = new Store(`${project.privateDir}/${USAGE}.json`, emptyUsage, tell),
  ) {
    this.main = projectAt(git.mainOf(project.root), machine);
    this.present = { now: now().getTime(), checkRef: (ref) => refStatus(project.root, ref) };
  }

  pathOf(tier: StoredTier): string {
    return this.load(tier, true).path;
  }

  /** One lesson for each id: the project's before the machine's, and the repository's last. */
  read(): Lesson[] {
    const [project, global] = [this.load("project", false), this.load("global", false)];
    const stored = readLessons(project.document.lessons, "project")
      .concat(readLessons(global.document.lessons, "global"));
    this.malformed = project.document.lessons.length + global.document.lessons.length - stored.length;
    this.refused = project.refused;
    this.damaged = [...project.damaged, ...global.damaged];
    return distinct(stored.concat(coreLessons(), readLessons(project.foreign, "project", true)));
  }

  /** Writes only if something changed. */
  update<Value>(tier: StoredTier, change: (records: unknown[]) => Value): Value {
    return withLock(tier === "global" ? this.globalPath : this.privatePath, () => {
      const { document, path, damaged, unsettled } = this.load(tier, true);
      for (const file of damaged) {
        const aside = `${file}.damaged-${now().getTime()}`;
        Deno.renameSync(file, aside);
        const rest = document.lessons.length > 0 ? "went back to its last good copy" : "started a new one";
        this.tell(`a damaged lessons file was set aside as ${aside}, and tlc ${rest}`);
      }
      const before = JSON.stringify(document.lessons);
      const value = change(document.lessons);
      if (unsettled || JSON.stringify(document.lessons) !== before) this.write(path, document);
      return value;
    });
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

  private get globalPath(): string {
    return `${this.machine.tlcHome}/state/${FILE}`;
  }

  /** For a project that is not set up, or whose own place the repository has taken. */
  private get privatePath(): string {
    return `${this.main.privateDir}/${FILE}`;
  }

  /** What was last written into the project, out of reach of `git clean`. */
  private get copyPath(): string {
    return `${this.main.privateDir}/lessons.copy.json`;
  }

  private load(tier: StoredTier, toWrite: boolean): Loaded {
    const damaged: string[] = [];
    const at = (path: string): Document | undefined => parse(path, textAt(path), damaged);
    if (tier === "global") {
      const document = at(this.globalPath) ?? { lessons: [] };
      return { document, path: this.globalPath, foreign: [], damaged, unsettled: false };
    }
    const { harnessDir } = this.main;
    const apart = at(this.privatePath);
    const path = `${harnessDir}/state/${FILE}`;
    const refused = whyRefused(path, "read");
    // Opened on the home folder, a project's place would be the machine's.
    const isSetUp = !refused && kindOf(harnessDir) === "directory" && realPath(path) !== realPath(this.globalPath);
    const [text, copy] = [isSetUp ? textAt(path) : undefined, textAt(this.copyPath)];
    // A text that we wrote ourselves needs no question to git.
    const isOurs = isSetUp && ((!toWrite && (text === undefined || text === copy)) || !whyUnsafe(this.main, FILE));
    const inPlace = parse(path, text, isOurs ? damaged : []);
    const document = merged((isOurs ? inPlace : undefined) ?? parse(this.copyPath, copy, damaged), apart);
    return {
      document,
      path: isOurs ? path : this.privatePath,
      foreign: isOurs ? [] : inPlace?.lessons ?? [],
      damaged,
      refused: refused && `${path} was not read: ${refused}.`,
      unsettled: isOurs && document.lessons.length > 0 && (apart !== undefined || text !== copy),
    };
  }

  private write(path: string, document: Document): void {
    const text = `${JSON.stringify({ version: 1, ...document }, null, 2)}\n`;
    if (path === this.globalPath) return writeAtomic(path, text);
    const inProject = path !== this.privatePath;
    if (inProject) writeAtomic(stateFile(this.main, FILE), text);
    writeAtomic(inProject ? this.copyPath : path, text);
    remove(inProject ? this.privatePath : this.copyPath);
  }
}
