// Proof that a host's entry works: two commands go through it as text, and neither is run.
import { type JsonObject, parseObject } from "../../core/lib/json.ts";
import { excerpt } from "../../core/secrets/excerpt.ts";
import { makeDirectory } from "../../platform/os/files.ts";
import { hostEnvironment } from "../../platform/os/host-environment.ts";
import { runProgram } from "../../platform/os/programs.ts";
import { readExactText, withScratch } from "../../platform/os/setup-files.ts";
import { IS_WINDOWS, type Machine } from "../../platform/os/system.ts";
import type { Host } from "./host.ts";
import { layoutOf } from "./layout.ts";

export const REFUSED = "git push --force";
export const HARMLESS = "git status";

function shellFor({ shell }: Host): string[] {
  if (shell === "powershell") return ["powershell", "-NoProfile", "-Command"];
  // A hook's `sh` on Windows is Git's, which is seldom on PATH. Git runs an alias with it.
  return IS_WINDOWS ? ["git", "-c", 'alias.sh=!sh -c "$1" #', "sh"] : ["/bin/sh", "-c"];
}

export interface HookReply {
  reply: JsonObject;
  failure?: string;
}

/** Runs one entry as its host would, in `<scratch>/project`. */
export async function send(host: Host, command: string, payload: JsonObject, scratch: string): Promise<HookReply> {
  // A machine home of its own keeps the records out of the user's, and the user's rules out of the check.
  const env = { ...(IS_WINDOWS ? hostEnvironment() : {}), TLC_HOME: `${scratch}/home` };
  const options = { cwd: `${scratch}/project`, env, stdin: JSON.stringify(payload), timeoutSeconds: 30 };
  const { stdout, failure } = await runProgram([...shellFor(host), command], options);
  if (failure !== undefined) return { reply: {}, failure: `the hook failed (${excerpt(failure, 200)})` };
  // A notice may stand on a line of its own before the reply.
  const reply = parseObject(stdout.trim().split("\n").at(-1) || "{}");
  return reply ? { reply } : { reply: {}, failure: `the hook's reply is not JSON (${excerpt(stdout, 80)})` };
}

/** Returns what was wrong with the answer to `REFUSED` or `HARMLESS`, if anything was. */
export async function failureOn(host: Host, call: string, scratch: string): Promise<string | undefined> {
  const { wiring, file, commands } = host;
  const { event, payload } = wiring.probe(call, `${scratch}/project`);
  const entry = wiring.entries(readExactText(file) ?? "", commands).find((entry) => entry.event === event);
  if (!entry) return `its ${event} entry is gone`;
  const { reply, failure } = await send(host, entry.command, payload, scratch);
  if (failure !== undefined) return failure;
  const verdict = wiring.verdictIn(reply);
  if (call === REFUSED) return verdict === "deny" ? undefined : `the hook did not refuse \`${call}\``;
  return verdict === undefined ? undefined : `the hook objected to \`${call}\``;
}

/** Returns what went wrong, if anything did. */
export function selfCheck(host: Host, machine: Machine): Promise<string | undefined> {
  return withScratch(layoutOf(machine).builds, async (scratch) => {
    makeDirectory(`${scratch}/project/.git`);
    return await failureOn(host, REFUSED, scratch) ?? await failureOn(host, HARMLESS, scratch);
  });
}
