// Our entries in hooks.json. Codex ties trust to an entry's text and position, so other people's must never move.
import { asObject, asObjects, type JsonObject } from "../../core/lib/json.ts";
import type { Subscription } from "../shared/provider.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import { hookTableWiring } from "../shared/settings/hook-table.ts";
import { blocksOnFailure, type HookCommands, statusMessage, timeoutSeconds, type Wiring } from "../shared/wiring.ts";
import { SUBSCRIPTIONS } from "./events.ts";

/** Codex warns at every start about a longer one. */
const SESSION_END_SECONDS = 3;

export interface Placed {
  event: string;
  group: number;
  index: number;
  entry: JsonObject;
  ours: boolean;
}

/** Any change here costs every user their trust until they install again. */
function entry({ handler }: Subscription, command: string, blocks: boolean): JsonObject {
  const timeout = handler === "session-end" ? SESSION_END_SECONDS : timeoutSeconds(handler);
  return {
    type: "command",
    command,
    timeout,
    onFailure: blocks ? "block" : undefined,
    statusMessage: statusMessage(handler),
  };
}

export function placedIn(document: JsonDocument, commands?: HookCommands): Placed[] {
  return Object.entries(asObject(document.get(["hooks"]))).flatMap(([event, groups]) =>
    asObjects(groups).flatMap(({ hooks }, group) =>
      asObjects(hooks).map((entry, index) => {
        const ours = typeof entry.command === "string" && commands?.isOurs(entry.command) === true;
        return { event, group, index, entry, ours };
      })
    )
  );
}

/** Empties each group of ours that is `leaving` and has someone else's after it, since taking it out would move theirs. */
function vacate(
  document: JsonDocument,
  commands: HookCommands,
  leaving: (place: Placed, all: Placed[]) => boolean,
): void {
  const all = placedIn(document, commands);
  for (const place of all.filter((each) => each.ours && leaving(each, all))) {
    const beside = all.filter(({ event }) => event === place.event);
    const staying = beside.filter((other) => !other.ours || !leaving(other, all)).map(({ group }) => group);
    if (!staying.includes(place.group) && staying.some((group) => group > place.group)) {
      document.set(["hooks", place.event, place.group], { hooks: [] });
    }
  }
}

function isSpare(place: Placed, all: Placed[]): boolean {
  return !SUBSCRIPTIONS.some(({ event }) => event === place.event) ||
    all.find(({ event, ours }) => ours && event === place.event) !== place;
}

/** Takes back a place that we vacated, and brings an entry up to date where it stands. */
function settle(document: JsonDocument, subscription: Subscription, commands: HookCommands): void {
  const { event, handler } = subscription;
  const wanted = entry(subscription, commands.for(handler), blocksOnFailure(handler, commands));
  const held = placedIn(document, commands).find((place) => place.ours && place.event === event);
  const vacant = asObjects(document.get(["hooks", event])).findIndex((group) =>
    JSON.stringify(group) === '{"hooks":[]}'
  );
  if (!held && vacant >= 0) document.set(["hooks", event, vacant], { hooks: [wanted] });
  if (held && Object.keys(wanted).some((key) => held.entry[key] !== wanted[key])) {
    document.set(["hooks", event, held.group, "hooks", held.index], wanted);
  }
}

const table = hookTableWiring({ subscriptions: SUBSCRIPTIONS, grouped: true, entry });

export const entryWiring: Pick<Wiring, "add" | "remove" | "entries"> = {
  entries: table.entries,
  add(text, commands) {
    const document = new JsonDocument(text);
    vacate(document, commands, isSpare);
    for (const subscription of SUBSCRIPTIONS) settle(document, subscription, commands);
    return table.add(document.text, commands);
  },
  remove(text, commands) {
    if (table.entries(text, commands).length === 0) return text;
    const document = new JsonDocument(text);
    vacate(document, commands, () => true);
    return table.remove(document.text, commands);
  },
};
