// Codex skips a hook that the user has not trusted, and says nothing. Only Codex itself writes that trust.
import { parse } from "@std/toml/parse";
import { asObject, asObjects, asText, asTexts, type JsonObject } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import { messageOf, sha256 } from "../../core/lib/text.ts";
import { JsonDocument } from "../shared/settings/document.ts";
import type { Activation, SetupPort } from "../shared/wiring.ts";
import { type Call, withAppServer } from "./app-server.ts";
import { type Placed, placedIn } from "./entries.ts";
import { SUBSCRIPTIONS } from "./events.ts";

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

function faultIn({ ours, complaints }: Listing): string | undefined {
  if (ours.length < SUBSCRIPTIONS.length) {
    const fix = complaints[0] ? `It says: ${complaints[0]}. Fix that` : "Switch its hooks on, or update it";
    return `${UNPROTECTED}: it loads ${ours.length} of tlc's ${SUBSCRIPTIONS.length} hooks. ${fix}, then run \`tlc install\`.`;
  }
  if (ours.some(isUntrusted)) {
    return `${UNPROTECTED}: it skips tlc's hooks until they are trusted. Run \`tlc install\`, or ${BY_HAND}.`;
  }
  return ours.some(({ enabled }) => enabled === false)
    ? "some of tlc's hooks are switched off in Codex. Open it, type /hooks and switch them on."
    : undefined;
}

function recordedTrust(port: SetupPort): JsonObject {
  try {
    return asObject(asObject(parse(port.read(configFile(port)) ?? "").hooks).state);
  } catch {
    return {};
  }
}

/** The digest is Codex's own business, so a match is taken as trust and a mismatch proves nothing. */
async function faultOnRecord(port: SetupPort): Promise<string | undefined> {
  const state = recordedTrust(port);
  const fix = `Put \`codex\` on PATH and run \`tlc install\`, or ${BY_HAND}.`;
  for (const { event, group, index, entry } of placedHere(port).filter(({ ours }) => ours)) {
    const { command, onFailure, timeout, type } = entry;
    const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const { trusted_hash: hash, enabled } = asObject(state[`${port.hooksFile}:${name}:${group}:${index}`]);
    if (hash === undefined) {
      return `${UNPROTECTED}: it skips hooks until they are trusted, its config.toml shows no trust for tlc's ${event} hook, and \`codex\` is not on PATH. ${fix}`;
    }
    if (
      enabled === false
    ) return `tlc's ${event} hook is switched off in Codex. Open it, type /hooks and switch it on.`;
    const identity = JSON.stringify({ event_name: name, hooks: [{ async: false, command, onFailure, timeout, type }] });
    if (hash !== `sha256:${await sha256(identity)}`) {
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

async function withdraw(port: SetupPort, call: Call): Promise<void> {
  const recorded = Object.keys(recordedTrust(port));
  const keys = (await list(port, call)).ours.map(({ key }) => String(key)).filter((key) => recorded.includes(key));
  if (keys.length === 0) return;
  const paths = keys.length === recorded.length
    ? ["hooks.state"]
    : keys.map((key) => `hooks.state.${JSON.stringify(key)}`);
  await editConfig(port, call, paths.map((keyPath) => ({ keyPath, mergeStrategy: "replace", value: null })));
}

function faultAfter(
  port: SetupPort,
  step: (port: SetupPort, call: Call) => Promise<Listing>,
): Promise<string | undefined> {
  const program = port.find("codex");
  if (program === undefined) return faultOnRecord(port);
  return withAppServer(port, program, (call) => step(port, call)).then(
    faultIn,
    (error) =>
      `Codex may not be protected: it skips hooks until they are trusted, and \`codex app-server\` failed (${
        messageOf(error)
      }). Fix that and run \`tlc install\`, or ${BY_HAND}.`,
  );
}

export const trust: Activation = {
  async apply(port) {
    const fault = await faultAfter(port, grant);
    if (fault) throw new Error(fault);
  },
  missing: (port) => faultAfter(port, list),
  async revert(port) {
    const program = port.find("codex");
    // Trust that stays behind is harmless: it matches no entry but ours.
    if (program !== undefined) await withAppServer(port, program, (call) => withdraw(port, call)).catch(() => {});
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
  },
};
