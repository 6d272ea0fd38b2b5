// Sends a payload through each of a host's entries, in a scratch project and machine home. No command is run.
import type { JsonObject } from "../../../core/lib/json.ts";
import { dirname, resolve } from "../../../core/lib/paths.ts";
import { type HandlerName, HANDLERS } from "../../../core/session/event.ts";
import { kindOf, makeDirectory, writeAtomic } from "../../../platform/os/files.ts";
import { makeLink, readExactText, withScratch } from "../../../platform/os/setup-files.ts";
import { IS_WINDOWS, type Machine, now } from "../../../platform/os/system.ts";
import { latestRows } from "../../../platform/records/records.ts";
import { projectAt } from "../../../platform/session/project.ts";
import { hookArguments } from "../../../providers/shared/hook-command.ts";
import { endProgress, showProgress } from "../../kit/progress.ts";
import type { Host } from "../../setup/host.ts";
import { layoutOf } from "../../setup/layout.ts";
import { withoutExitCheck } from "../../setup/quoting.ts";
import { failureOn, HARMLESS, REFUSED, send } from "../../setup/self-check.ts";

/** The config marks the project's root, and keeps a repository around the temp directory from being snapshotted. */
const CONFIG = '{ "undo": { "enabled": false } }';

export interface Timing {
  handler: HandlerName;
  ms: number;
}

export interface Trial {
  timings: Timing[];
  failures: string[];
}

function prepare(machine: Machine, scratch: string): Machine {
  const scratchMachine = { ...machine, tlcHome: `${scratch}/home` };
  makeDirectory(`${scratch}/project/.tlc/harness`);
  writeAtomic(`${scratch}/project/.tlc/harness/config.json`, CONFIG);
  const [cache, link] = [layoutOf(machine).cache, layoutOf(scratchMachine).cache];
  makeDirectory(dirname(link));
  // Without the real code cache, each hook would be timed compiling itself.
  if (!IS_WINDOWS && kindOf(cache)) makeLink(cache, link);
  return scratchMachine;
}

/** The host's probe, as another event. Where its decoder wants more, the entry shows only that it starts and answers. */
async function payloadFor(
  host: Host,
  event: string,
  handler: HandlerName,
  root: string,
): Promise<[JsonObject, boolean]> {
  const { payload: probe } = host.wiring.probe(HARMLESS, root);
  const payload = "hook_event_name" in probe ? { ...probe, hook_event_name: event } : probe;
  const via = { handler, borrowed: false, linesOf: (): string[] => [] };
  const decoded = (await host.provider.decoder()).decode(payload, { home: root, env: () => undefined }, via);
  return [payload, "event" in decoded && decoded.event.kind === handler];
}

async function tryIn(host: Host, machine: Machine, scratch: string): Promise<Trial> {
  const { provider, wiring, file, commands } = host;
  const project = projectAt(`${scratch}/project`, prepare(machine, scratch));
  const timings: Timing[] = [];
  const failures: string[] = [];
  const refusal = await failureOn(host, REFUSED, scratch);
  if (refusal) return { timings, failures: [refusal] };
  const entries = wiring.entries(readExactText(file) ?? "", commands);
  const probed = wiring.probe(HARMLESS, project.root).event;
  const faults = (): string[] =>
    latestRows(project, Infinity, ({ kind }) => kind === "adapter.error").map(({ attrs }) => String(attrs.message));

  for (const handler of HANDLERS) {
    const own = entries.filter(({ command }) =>
      withoutExitCheck(command).endsWith(hookArguments(provider.name, handler))
    );
    const entry = own.find(({ event }) => event === probed) ?? own[0];
    if (!entry) continue;
    showProgress(() => `Trying ${provider.title}: ${handler}`);
    const [payload, understood] = await payloadFor(host, entry.event, handler, project.root);
    const [earlier, start] = [faults().length, now().getTime()];
    const { reply, failure } = await send(host, entry.command, payload, scratch);
    timings.push({ handler, ms: now().getTime() - start });
    const recorded = faults();
    const fault = understood && recorded.length > earlier ? recorded[0] : undefined;
    const objects = entry.event === probed && wiring.verdictIn(reply) !== undefined;
    const wrong = failure ?? fault ?? (objects ? `the hook objected to \`${HARMLESS}\`` : undefined);
    if (wrong) failures.push(`${entry.event}: ${wrong}`);
  }
  return { timings, failures: timings.length > 0 ? failures : ["none of its entries names a hook"] };
}

export function tryHooks(host: Host, machine: Machine): Promise<Trial> {
  const temp = resolve("/", machine.env(IS_WINDOWS ? "TEMP" : "TMPDIR") || "/tmp");
  return withScratch(temp, (scratch) => tryIn(host, machine, scratch)).finally(endProgress);
}
