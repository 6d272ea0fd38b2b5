// Small JSON documents of our own: versioned, locked for update, replaced by atomic rename.
import { isObject, type JsonObject, parseObject } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import { isMissing, makeDirectory, rename, writeAtomic } from "./files.ts";
import { withLock } from "./locks.ts";

const VERSION = 1;

function sameType(a: unknown, b: unknown): boolean {
  return typeof a === typeof b && Array.isArray(a) === Array.isArray(b) && isObject(a) === isObject(b);
}

/** Moves a damaged file of ours out of the way, and returns its new path. Retention knows it by that name. */
export function setAside(path: string): string {
  const aside = `${path}.damaged-${Date.now()}`;
  rename(path, aside);
  return aside;
}

export class Store<Document extends object> {
  /** `empty` also gives the type that each stored field must have. Fields that it lacks are kept as they are. */
  constructor(
    readonly path: string,
    private readonly empty: () => Document,
    private readonly onDamage: (message: string) => void = () => {},
  ) {}

  read(): Document {
    return this.parse() ?? withLock(this.path, () => this.readLocked());
  }

  update<Value>(change: (document: Document) => Value): Value {
    return withLock(this.path, () => {
      const document = this.readLocked();
      const value = change(document);
      this.write(document);
      return value;
    });
  }

  /** Needs no lock, so it is only for a document that owes nothing to the stored one. */
  write(document: Document): void {
    makeDirectory(dirname(this.path));
    writeAtomic(this.path, JSON.stringify({ version: VERSION, ...document }));
  }

  /** Undefined when the file is damaged. */
  private parse(): Document | undefined {
    const empty = this.empty();
    let stored: JsonObject | undefined;
    try {
      stored = parseObject(Deno.readTextFileSync(this.path));
    } catch (error) {
      if (isMissing(error)) return empty;
      if (!(error instanceof Deno.errors.IsADirectory)) throw error;
    }
    if (typeof stored?.version !== "number") return undefined;
    const fits = Object.entries(empty).every(([key, value]) => !(key in stored) || sameType(stored[key], value));
    return fits ? { ...empty, ...stored } : undefined;
  }

  private readLocked(): Document {
    const document = this.parse();
    if (document) return document;
    this.onDamage(`a damaged state file was set aside as ${setAside(this.path)}, and tlc started a new one`);
    return this.empty();
  }
}
