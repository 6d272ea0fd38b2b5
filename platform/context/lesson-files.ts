// Where lessons are kept. Reading changes nothing; every change is made under a lock, by atomic rename.
import { readLessons, type Ref } from "../../core/context/lessons/lesson.ts";
import type { LessonFiles, StoredTier, TierContent } from "../../core/context/lessons/stores.ts";
import { isProjectPath, type RefStatus } from "../../core/context/lessons/validity.ts";
import { isObject, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { isMissing, kindOf, readText, realPath, remove, writeAtomic } from "../os/files.ts";
import { git } from "../os/git.ts";
import { withLock } from "../os/locks.ts";
import { setAside } from "../os/store.ts";
import type { Machine } from "../os/system.ts";
import { stateFile, whyRefused, whyUnsafe } from "../session/project-files.ts";
import { type Project, projectAt } from "../session/project.ts";

const FILE = "lessons.json";
const MAX_SEARCHED_BYTES = 8 * 1024 * 1024;

type Document = JsonObject & { lessons: unknown[] };

interface Loaded extends TierContent {
  document: Document;
  /** Where it is written. */
  path: string;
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

function placesOf(project: Project, machine: Machine): { main: Project; global: string; apart: string; copy: string } {
  // A linked worktree shares the lessons of its main checkout.
  const main = projectAt(git.mainOf(project.root), machine);
  return {
    main,
    global: `${machine.tlcHome}/state/${FILE}`,
    // For a project that is not set up, or whose own place the repository has taken.
    apart: `${main.privateDir}/${FILE}`,
    // What was last written into the project, out of reach of `git clean`.
    copy: `${main.privateDir}/lessons.copy.json`,
  };
}

type Places = ReturnType<typeof placesOf>;

function loadGlobal({ global: path }: Places): Loaded {
  const damaged: string[] = [];
  const document = parse(path, textAt(path), damaged) ?? { lessons: [] };
  return { document, records: document.lessons, path, foreign: [], damaged, unsettled: false };
}

function loadProject(places: Places, toWrite: boolean): Loaded {
  const { main } = places;
  const damaged: string[] = [];
  const apart = parse(places.apart, textAt(places.apart), damaged);
  const path = `${main.harnessDir}/state/${FILE}`;
  const refused = whyRefused(path, "read");
  // Opened on the home folder, a project's place would be the machine's.
  const isSetUp = !refused && kindOf(main.harnessDir) === "directory" && realPath(path) !== realPath(places.global);
  const [text, copy] = [isSetUp ? textAt(path) : undefined, textAt(places.copy)];
  // A text that we wrote ourselves needs no question to git.
  const mayBeOurs = isSetUp && ((!toWrite && (text === undefined || text === copy)) || !whyUnsafe(main, FILE));
  // Without git to say who brought the file, only one that was written on this machine is the user's.
  const isOurs = mayBeOurs && (text === undefined || copy !== undefined || git.rootOf(main.root) !== undefined);
  const inPlace = parse(path, text, isOurs ? damaged : []);
  const document = merged((isOurs ? inPlace : undefined) ?? parse(places.copy, copy, damaged), apart);
  return {
    document,
    records: document.lessons,
    path: isOurs ? path : places.apart,
    foreign: isOurs ? [] : inPlace?.lessons ?? [],
    damaged,
    refused: refused && `${path} was not read: ${refused}.`,
    unsettled: isOurs && document.lessons.length > 0 && (apart !== undefined || text !== copy),
  };
}

function write({ main, global, apart, copy }: Places, { path, document }: Loaded): void {
  const text = `${JSON.stringify({ version: 1, ...document }, null, 2)}\n`;
  if (path === global) return writeAtomic(path, text);
  const inProject = path !== apart;
  if (inProject) writeAtomic(stateFile(main, FILE), text);
  writeAtomic(inProject ? copy : apart, text);
  remove(inProject ? apart : copy);
}

export function lessonFiles(
  project: Project,
  machine: Machine,
  tell: (message: string) => void,
): LessonFiles & { pathOf(tier: StoredTier): string } {
  const places = placesOf(project, machine);
  const load = (tier: StoredTier, toWrite: boolean): Loaded =>
    tier === "global" ? loadGlobal(places) : loadProject(places, toWrite);
  return {
    read: (tier) => load(tier, false),
    pathOf: (tier) => load(tier, true).path,
    checkRef: (ref) => refStatus(project.root, ref),
    update: (tier, change) =>
      withLock(tier === "global" ? places.global : places.apart, () => {
        const loaded = load(tier, true);
        const rest = loaded.records.length > 0 ? "went back to its last good copy" : "started a new one";
        for (const file of loaded.damaged) {
          tell(`a damaged lessons file was set aside as ${setAside(file)}, and tlc ${rest}`);
        }
        const before = JSON.stringify(loaded.records);
        const value = change(loaded.records);
        if (loaded.unsettled || JSON.stringify(loaded.records) !== before) write(places, loaded);
        return value;
      }),
  };
}
