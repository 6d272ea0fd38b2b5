// Until the operator trusts it, a repository can only tighten.
import { sha256 } from "@noble/hashes/sha2";
import { commandText, type Gate, gatesOf, isSwitchedOn, switchOf } from "../config/gates.ts";
import { originAt } from "../config/keys.ts";
import type { Layer, ResolvedConfig } from "../config/layers.ts";
import { loosenings } from "../config/loosenings.ts";
import type { JsonObject } from "../lib/json.ts";
import { loadRules } from "../rails/operator/load.ts";
import type { Settings } from "../rails/rail.ts";

export interface Trust {
  /** Whether a file came with the repository. The others are the operator's own. */
  isProjectFile(file: string): boolean;
  /** Of the requests that the operator has agreed to. */
  digests: readonly string[];
}

/** Something that a repository may do only with trust. */
export interface TrustRequest {
  /** The config key, or `rules.<name>` for a rule file. */
  key: string;
  /** What it does, as a clause. It holds the repository's text. */
  effect: string;
  /** Names exactly this value, so that a changed one needs trust again. */
  digest: string;
  /** Set for a command that would be run. */
  gate?: Gate;
}

/** The policy of the operator's files alone. */
type Own = ResolvedConfig & Settings & { checksTurns: boolean };

function digestOf(value: unknown): string {
  return sha256(new TextEncoder().encode(JSON.stringify(value))).toHex();
}

/** `role` says what the command is run as. */
export function gateRequest(gate: Gate, role = `the ${gate.name} gate`): TrustRequest {
  const { key, directory, command } = gate;
  return { key, effect: `runs \`${commandText(command)}\` as ${role}`, digest: digestOf([directory, command]), gate };
}

function gateRequests({ config, origins }: ResolvedConfig, { isProjectFile }: Trust): TrustRequest[] {
  const isForeign = (key: string): boolean => origins[key] !== undefined && isProjectFile(origins[key]);
  // The operator's own `npm test` runs the repository's code too, so the repository may not be what switches it on.
  return gatesOf(config).filter((gate) =>
    isForeign(gate.key) || (switchOf(gate) && isForeign(`${switchOf(gate)}.enabled`))
  ).map((gate) => gateRequest(gate));
}

function ruleRequests(files: readonly Layer[], own: Own, trust: Trust): (TrustRequest & { file: Layer })[] {
  return files.filter(({ name }) => trust.isProjectFile(name)).flatMap((file) => {
    const [loaded] = loadRules([file]).files;
    if (!loaded || loaded.state === "malformed" || !own.rules.some(({ name }) => name === loaded.name)) return [];
    const key = `rules.${loaded.name}`;
    const effect = `${loaded.state === "disabled" ? "switches off" : "replaces"} your rule "${loaded.name}"`;
    return [{ key, effect, digest: digestOf([key, file.text]), file }];
  });
}

function putBack({ config, origins }: ResolvedConfig, own: Own, path: readonly string[], value: unknown): void {
  const holder = path.slice(0, -1).reduce((section, step) => section[step] as JsonObject, config as JsonObject);
  if (value === undefined) delete holder[path.at(-1)!];
  else holder[path.at(-1)!] = value;
  const key = path.join(".");
  const origin = originAt(own.origins, key);
  if (origin === undefined) delete origins[key];
  else origins[key] = origin;
}

/** It compares outcomes and not files, so a key that loosens by way of another is caught too. */
export function applyTrust(
  asked: ResolvedConfig,
  ruleFiles: readonly Layer[],
  own: Own,
  trust: Trust,
): { resolved: ResolvedConfig; ruleFiles: Layer[]; waiting: TrustRequest[]; trusted: TrustRequest[] } {
  const resolved = structuredClone(asked);
  const waits = ({ digest }: TrustRequest): boolean => !trust.digests.includes(digest);

  const keys = loosenings(own, asked.config).map(({ key, path, value, tightened, effect }): TrustRequest => {
    const request = { key, effect, digest: digestOf([path, value]) };
    if (waits(request)) putBack(resolved, own, path, tightened);
    return request;
  });

  const gates = gateRequests(asked, trust);
  const ownGates = gatesOf(own.config).filter((gate) => isSwitchedOn(gate, own.config));
  // A command that may not run must not take the place of one of the operator's.
  for (const { gate } of gates.filter(waits)) {
    if (!ownGates.some(({ kind }) => kind === gate!.kind)) continue;
    const entry = /^grind\.directories\.(.*)/s.exec(gate!.key)?.[1];
    const path = entry === undefined ? gate!.key.split(".") : ["grind", "directories", entry];
    putBack(resolved, own, path, path.reduce((value: unknown, step) => (value as JsonObject)[step], own.config));
  }

  const rules = ruleRequests(ruleFiles, own, trust);
  const requests = [...keys, ...rules.map(({ file: _, ...request }) => request), ...gates];
  return {
    resolved,
    ruleFiles: ruleFiles.filter((file) => !rules.some((request) => request.file === file && waits(request))),
    waiting: requests.filter(waits),
    trusted: requests.filter((request) => !waits(request)),
  };
}
