// What `tlc init` writes, as a plain object.
import { isObject, type JsonObject } from "../../lib/json.ts";
import { type Layer, resolveConfig } from "../layers.ts";
import type { Check } from "./detect.ts";

/** With no checks it is the stub: nothing may send the agent back for a check that does not exist. */
export function propose(checks: readonly Check[], minimal: boolean): JsonObject {
  const commandsIn = (place: string): JsonObject =>
    Object.fromEntries(
      checks.filter(({ directory }) => directory === place).map(({ kind, command }) => [`${kind}Command`, command]),
    );
  const parts = checks.map(({ directory }) => directory).filter(Boolean);
  const directories = Object.fromEntries(parts.map((part) => [part, commandsIn(part)]));
  const enabled = checks.length > 0;
  return {
    version: 1,
    grind: { enabled, ...commandsIn(""), directories },
    evidence: { enabled },
    contract: { enabled: !minimal },
    intelligence: { lessons: { enabled: !minimal } },
  };
}

/** Drops every key whose absence changes nothing. Asking the resolver keeps this true to how layers merge. */
export function withoutInherited(proposal: JsonObject, lower: readonly Layer[]): JsonObject {
  const kept = structuredClone(proposal);
  const outcome = (): string =>
    JSON.stringify(resolveConfig([...lower, { name: "", text: JSON.stringify(kept) }]).config);
  const wanted = outcome();
  const prune = (object: JsonObject): void => {
    for (const [key, value] of Object.entries(object)) {
      if (object === kept && key === "version") continue;
      object[key] = undefined;
      if (outcome() === wanted) {
        delete object[key];
        continue;
      }
      object[key] = value;
      if (isObject(value)) prune(value);
    }
  };
  prune(kept);
  return kept;
}
