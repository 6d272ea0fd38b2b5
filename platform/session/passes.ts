// One-time passes from `tlc allow`. They live in the machine home, where a repository cannot plant one.
import { parseObject } from "../../core/lib/json.ts";
import { listNames, makeDirectory, readHead, remove, writeAtomic } from "../os/files.ts";
import { type Machine, now } from "../os/system.ts";

export const PASS_MINUTES = 10;

function passesDir(machine: Machine): string {
  return `${machine.tlcHome}/state/passes`;
}

function isLive(path: string): boolean {
  return Date.parse(String(parseObject(readHead(path) ?? "")?.expires)) > now().getTime();
}

export function grantPass(machine: Machine, digest: string): void {
  if (!/^[0-9a-f]{64}$/.test(digest)) throw new Error("the record does not identify that call");
  const directory = passesDir(machine);
  makeDirectory(directory);
  for (const name of listNames(directory)) if (!isLive(`${directory}/${name}`)) remove(`${directory}/${name}`);
  const expires = new Date(now().getTime() + PASS_MINUTES * 60_000);
  writeAtomic(`${directory}/${digest}.json`, JSON.stringify({ version: 1, expires }));
}

export function hasPass(machine: Machine, digest: string): boolean {
  return isLive(`${passesDir(machine)}/${digest}.json`);
}

/** Of any number of racing callers, one gets true. */
export function spendPass(machine: Machine, digest: string): boolean {
  return hasPass(machine, digest) && remove(`${passesDir(machine)}/${digest}.json`);
}
