// Codex skips a hook that the user has not trusted, and says nothing. Only Codex itself grants that trust.
import { parse } from "@std/toml/parse";
import { asObject, asObjects, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import { dirname, portable } from "../../core/lib/paths.ts";
import { messageOf, sha256 } from "../../core/lib/text.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import type { Activation, Inactivity, SetupPort } from "../shared/wiring.ts";
import { type Call, withAppServer } from "./app-server.ts";
import { type Placed, placedIn } from "./entries.ts";
import { SUBSCRIPTIONS } from "./events.ts";
import { withoutHookState } from "./hook-state.ts";

const BY_HAND = "open Codex, type /hooks and trust tlc's entries";
const UNPROTECTED = "Codex is not yet protected";

interface Listing {
  ours: JsonObject[];
  /** What Codex found wrong with its hook files. */
  complaints: string[];
}

function configFile({ hooksFile }: SetupPort): string {
  return `${dirname(hooksFile)}/config.toml`;
}

function placedHere(port: SetupPort): Placed[] {
  return placedIn(new JsonDocument(port.read(port.hooksFile) ?? ""), port.commands);
}

/** Only the very commands that we write are ours to vouch for. */
async function list(port: SetupPort, call: Call): Promise<Listing> {
  const [found = {}] = asObjects((await call("hooks/list", { cwds: [port.home] })).data);
  const commands: unknown[] = SUBSCRIPTIONS.map(({ handler }) => port.commands.for(handler));
  return {
    ours: asObjects(found.hooks).filter(({ source, command }) => source === "user" && commands.includes(command)),
    complaints: [
      ...asObjects(found.errors).flatMap(({ message }) => asText(message) ?? []),
      ...asTexts(found.warnings),
    ],
  };
}

function isUntrusted({ trustStatus }: JsonObject): boolean {
  return trustStatus !== "trusted" && trustStatus !== "managed";
}

/** One that installing again would not mend. */
function needsUser(reason: string): Inactivity {
  return { reason, repairable: false };
}

function faultIn({ ours, complaints }: Listing): Inactivity | undefined {
  if (ours.length < SUBSCRIPTIONS.length) {
    const fix = complaints[0] ? `It says: ${complaints[0]}. Fix that` : "Switch its hooks on, or update it";
    return needsUser(
      `${UNPROTECTED}: it loads ${ours.length} of tlc's ${SUBSCRIPTIONS.length} hooks. ${fix}, then run \`tlc install\`.`,
    );
  }
  if (ours.some(isUntrusted)) {
    const reason = `${UNPROTECTED}: it skips tlc's hooks until they are trusted. Run \`tlc install\`, or ${BY_HAND}.`;
    return { reason, repairable: true };
  }
  return ours.some(({ enabled }) => enabled === false)
    ? needsUser("some of tlc's hooks are switched off in Codex. Open it, type /hooks and switch them on.")
    : undefined;
}

function recordedTrust(port: SetupPort): JsonObject {
  try {
    return asObject(asObject(parse(port.read(configFile(port)) ?? "").hooks).state);
  } catch {
    return {};
  }
}

/** How an entry's key in `hooks.state` ends, and the digest that Codex is known to give the entry. */
async function trustFor({ event, group, index, entry }: Placed): Promise<{ place: string; digest: string }> {
  const { command, onFailure, statusMessage, timeout, type } = entry;
  const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const identity = JSON.stringify({
    event_name: name,
    hooks: [{ async: false, command, onFailure, statusMessage, timeout, type }],
  });
  return { place: `:${name}:${group}:${index}`, digest: `sha256:${await sha256(identity)}` };
}

/** The digest is Codex's own business, so a match is taken as trust and a mismatch proves nothing. */
async function faultOnRecord(port: SetupPort): Promise<string | undefined> {
  const state = recordedTrust(port);
  const fix = `Put \`codex\` on PATH and run \`tlc install\`, or ${BY_HAND}.`;
  for (const placed of placedHere(port).filter(({ ours }) => ours)) {
    const [{ event }, { place, digest }] = [placed, await trustFor(placed)];
    const { trusted_hash: hash, enabled } = asObject(state[port.hooksFile + place]);
    if (hash === undefined) {
      return `${UNPROTECTED}: it skips hooks until they are trusted, its config.toml shows no trust for tlc's ${event} hook, and \`codex\` is not on PATH. ${fix}`;
    }
    if (
      enabled === false
    ) return `tlc's ${event} hook is switched off in Codex. Open it, type /hooks and switch it on.`;
    if (hash !== digest) {
      return `Codex may not be protected: its trust in tlc's ${event} hook may be out of date, and \`codex\` is not on PATH to ask. ${fix}`;
    }
  }
}

async function editConfig(port: SetupPort, call: Call, edits: JsonObject[]): Promise<void> {
  // Writing the same text back makes the backup.
  const text = port.read(configFile(port));
  if (text !== undefined) port.write(configFile(port), text);
  await call("config/batchWrite", { edits });
}

async function grant(port: SetupPort, call: Call): Promise<Listing> {
  const listing = await list(port, call);
  const wanted = listing.ours.filter(isUntrusted).map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]);
  if (wanted.length === 0) return listing;
  await editConfig(port, call, [{
    keyPath: "hooks.state",
    mergeStrategy: "upsert",
    value: Object.fromEntries(wanted),
  }]);
  return list(port, call);
}

/** It needs no `codex`, which may be gone already. Returns false if some of our trust is still there. */
async function withdraw(port: SetupPort): Promise<boolean> {
  const ours = await Promise.all(placedHere(port).filter(({ ours }) => ours).map(trustFor));
  // The digest finds the trust of an entry that has moved, or whose file Codex knows by another path.
  const keys = Object.entries(recordedTrust(port)).filter(([key, state]) =>
    ours.some(({ place, digest }) =>
      portable(key) === port.hooksFile + place || asObject(state).trusted_hash === digest
    )
  ).map(([key]) => key);
  if (keys.length === 0) return true;
  const rest = withoutHookState(port.read(configFile(port))!, keys);
  if (rest !== undefined) port.write(configFile(port), rest);
  return rest !== undefined;
}

function faultAfter(
  port: SetupPort,
  step: (port: SetupPort, call: Call) => Promise<Listing>,
): Promise<Inactivity | undefined> {
  const program = port.find("codex");
  if (program === undefined) return faultOnRecord(port).then((fault) => fault ? needsUser(fault) : undefined);
  return withAppServer(port, program, (call) => step(port, call)).then(
    faultIn,
    (error) =>
      needsUser(
        `Codex may not be protected: it skips hooks until they are trusted, and \`codex app-server\` failed (${
          messageOf(error)
        }). Fix that and run \`tlc install\`, or ${BY_HAND}.`,
      ),
  );
}

export const trust: Activation = {
  async apply(port) {
    const fault = await faultAfter(port, grant);
    if (fault) throw new Error(fault.reason);
  },
  missing: (port) => faultAfter(port, list),
  async revert(port) {
    const withdrawn = await withdraw(port);
    // An empty group can hold a place, but nothing can hold one inside a group.
    const all = placedHere(port);
    const moved = all.find(({ event, group, index, ours }) =>
      !ours && all.some((other) => other.ours && other.event === event && other.group === group && other.index < index)
    );
    if (moved) {
      throw new Error(
        `A ${moved.event} hook of yours shared a group with tlc's and has moved, so Codex will skip it. Open Codex, type /hooks and trust it again.`,
      );
    }
    if (!withdrawn) {
      throw new Error(
        `tlc's entries under hooks.state in ${configFile(port)} are not plain tables. Delete them by hand.`,
      );
    }
  },
};
