// Wiring for hosts whose settings hold `"hooks": { "<event>": [ ... ] }`.
import { asObject, asObjects, isObject, type JsonObject } from "../../../core/lib/json.ts";
import type { Subscription } from "../provider.ts";
import { blocksOnFailure, type HookCommands, type Wiring } from "../wiring.ts";
import { JsonDocument, type Path } from "./document.ts";

/** In every hook entry of harness-toolkit. Left beside ours, they would check each call again, and answer "allow". */
export const PREDECESSOR_MARK = "tlc-exec.mjs";

export interface HookTable {
  subscriptions: readonly Subscription[];
  /** Whether an event lists groups, `{ matcher, hooks: [entry] }`, or the entries themselves. */
  grouped: boolean;
  entry(subscription: Subscription, command: string, blocks: boolean): JsonObject;
  /** Top-level members that the host needs. They are added if missing, and stay. */
  required?: JsonObject;
}

interface Found {
  event: string;
  entry: JsonObject;
  /** The matcher of the group that holds it. */
  matcher?: unknown;
  /** What to take out to be rid of it: its group, unless that holds other hooks too. */
  path: Path;
}

function findAll(document: JsonDocument, { grouped }: HookTable): Found[] {
  return Object.entries(asObject(document.get(["hooks"]))).flatMap(([event, items]) =>
    asObjects(items).flatMap((item, index): Found[] => {
      const path = ["hooks", event, index];
      if (!grouped) return [{ event, entry: item, path }];
      return asObjects(item.hooks).map((entry, inner, all) => ({
        event,
        entry,
        matcher: item.matcher,
        path: all.length === 1 ? path : [...path, "hooks", inner],
      }));
    })
  );
}

function findOurs(document: JsonDocument, table: HookTable, commands: HookCommands): Found[] {
  return findAll(document, table).filter(({ entry }) =>
    typeof entry.command === "string" && commands.isOurs(entry.command)
  );
}

/** Other tools rewrite these files with sorted keys, which must not count as a change. */
function sameEntry(a: JsonObject, b: JsonObject): boolean {
  return Object.keys({ ...a, ...b }).every((key) => a[key] === b[key]);
}

function deleteEach(document: JsonDocument, next: () => Found | undefined): void {
  for (let found = next(); found; found = next()) {
    document.delete(found.path);
    document.deleteIfEmpty(["hooks", found.event]);
  }
}

function subscribe(document: JsonDocument, table: HookTable, subscription: Subscription, commands: HookCommands): void {
  const { event, handler, matcher } = subscription;
  const entry = table.entry(subscription, commands.for(handler), blocksOnFailure(handler, commands));
  const item = table.grouped ? { matcher, hooks: [entry] } : entry;
  const ours = (): Found[] => findOurs(document, table, commands).filter((found) => found.event === event);
  deleteEach(document, () => ours()[1]);
  const [found] = ours();
  if (found && sameEntry(found.entry, entry) && (!table.grouped || (found.matcher || undefined) === matcher)) return;
  // In place where it can be, so that no other entry moves.
  if (found?.path.length === 3) return document.set(found.path, item);
  if (found) document.delete(found.path);
  const items = document.get(["hooks", event]) ?? [];
  if (!Array.isArray(items)) throw new Error(`its "hooks.${event}" is not a list`);
  if (document.get(["hooks", event])) document.set(["hooks", event, items.length], item);
  else document.set(["hooks", event], [item]);
}

export function hookTableWiring(table: HookTable): Pick<Wiring, "add" | "remove" | "entries"> {
  const isSubscribed = ({ event }: Found): boolean => table.subscriptions.some((wanted) => wanted.event === event);
  return {
    add(text, commands) {
      const document = new JsonDocument(text);
      for (const [key, value] of Object.entries({ ...table.required, hooks: {} })) {
        if ((document.get([key]) ?? null) === null) document.set([key], value);
      }
      if (!isObject(document.get(["hooks"]))) throw new Error('its "hooks" is not an object');
      deleteEach(
        document,
        () => findAll(document, table).find(({ entry }) => JSON.stringify(entry).includes(PREDECESSOR_MARK)),
      );
      for (const subscription of table.subscriptions) subscribe(document, table, subscription, commands);
      deleteEach(document, () => findOurs(document, table, commands).find((found) => !isSubscribed(found)));
      return document.text;
    },
    remove(text, commands) {
      const document = new JsonDocument(text);
      if (findOurs(document, table, commands).length === 0) return text;
      deleteEach(document, () => findOurs(document, table, commands)[0]);
      if (!table.required?.hooks) document.deleteIfEmpty(["hooks"]);
      return document.text;
    },
    entries: (text, commands) =>
      findOurs(new JsonDocument(text), table, commands).map(({ event, entry }) => ({
        event,
        command: String(entry.command),
      })),
  };
}
