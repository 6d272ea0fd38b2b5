// `tlc obs export`: sends the records that the collector has not had yet.
import { shownAddress } from "../../../core/lib/http.ts";
import { basename } from "../../../core/lib/paths.ts";
import { counted, messageOf, printable, shortHash } from "../../../core/lib/text.ts";
import { VERSION } from "../../../core/lib/version.ts";
import { type LogRecord, logRecordOf, logsRequest } from "../../../core/records/otlp/logs.ts";
import { namesEndpoint, NO_ENDPOINT, type Settings, settingsFrom } from "../../../core/records/otlp/settings.ts";
import { whileLocked } from "../../../platform/os/locks.ts";
import type { Store } from "../../../platform/os/store.ts";
import { now } from "../../../platform/os/system.ts";
import { hasTerminal, print, printError, printJson } from "../../../platform/os/terminal.ts";
import { loadPolicy } from "../../../platform/policy/policy.ts";
import { Collector } from "../../../platform/records/collector.ts";
import { type ExportState, exportStore } from "../../../platform/records/export-state.ts";
import { rowsAfter } from "../../../platform/records/record-reader.ts";
import type { Project } from "../../../platform/session/project.ts";
import { CommandError, currentProject, type Invocation } from "../../kit/command.ts";
import { progress } from "../../kit/progress.ts";

const BATCH_RECORDS = 512;
const BATCHES_A_PROGRESS_LINE = 20;

interface Result {
  sent: number;
  /** Refused by the collector for what they hold. They are not sent again. */
  rejected: number;
  warnings: string[];
  /** Why some records are still waiting. */
  failure?: string;
}

function nextBatch(project: Project, from: string, size: number): { records: LogRecord[]; cursor: string } {
  const batch = { records: [] as LogRecord[], cursor: from };
  for (const { row, cursor } of rowsAfter(project, from || undefined)) {
    batch.cursor = cursor;
    batch.records.push(logRecordOf(row, shortHash(cursor), now().getTime()));
    if (batch.records.length === size) break;
  }
  return batch;
}

function onTerminal(line: string): void {
  if (hasTerminal()) progress(line);
}

async function sendAll(project: Project, settings: Settings, store: Store<ExportState>, result: Result): Promise<void> {
  const collector = new Collector(settings, `tlc/${VERSION}`);
  const resource = { "tlc.project": basename(project.root), ...settings.resource };
  const address = shownAddress(settings.url);
  for (let size = BATCH_RECORDS, batches = 1;; batches++) {
    const { records, cursor } = nextBatch(project, store.read().cursor, size);
    if (records.length === 0) return;
    const { throttled } = store.read();
    if (throttled?.address === address && throttled.until > now().getTime()) {
      throw new Error(`it asked for no requests until ${new Date(throttled.until).toISOString()}`);
    }
    const request = logsRequest(records, resource, VERSION);
    const answer = await collector.send(request, records.length, (why) => onTerminal(`Trying again: ${why}.`));
    if (answer.kind === "too-large" && records.length > 1) {
      size = Math.ceil(records.length / 2);
      continue;
    }
    if (answer.kind === "retry" && answer.afterMs) {
      const until = now().getTime() + answer.afterMs;
      store.update((state) => state.throttled = { address, until });
    }
    if (answer.kind === "retry" || answer.kind === "failed") throw new Error(answer.message);
    const rejected = answer.kind === "settled" ? answer.rejected : 1;
    store.update((state) => Object.assign(state, { cursor, rejected: state.rejected + rejected }));
    result.sent += records.length - rejected;
    result.rejected += rejected;
    if (answer.message) {
      result.warnings = [...new Set([...result.warnings, `the collector: ${answer.message}`])].slice(0, 10);
    }
    // A collector that refuses everything must not be handed the rest to refuse too.
    if (rejected === records.length && nextBatch(project, cursor, 1).records.length > 0) {
      throw new Error("it rejected a whole batch");
    }
    if (batches % BATCHES_A_PROGRESS_LINE === 0) onTerminal(`Sent ${result.sent} records so far.`);
  }
}

export async function exportRecords(invocation: Invocation): Promise<number> {
  const { machine, flags } = invocation;
  const project = currentProject(invocation);
  const { endpoint } = loadPolicy(project, machine).config.export;
  if (!namesEndpoint(machine.env, endpoint)) throw new CommandError(`${NO_ENDPOINT}.`);
  const store = exportStore(project, (why) => printError(`tlc obs: ${printable(why)}.`));
  const result: Result = { sent: 0, rejected: 0, warnings: [] };
  let address: string | undefined;
  // From here on, pruning keeps what has not been sent.
  const failedBefore = store.update((state) => state.failure?.at);
  await whileLocked(`${store.path}.sending.lock`, async () => {
    const { failure } = store.read();
    // Otherwise each export in a queue would wait out its own timeout on a collector that is down.
    if (failure && failure.at !== failedBefore) return void (result.failure = failure.message);
    try {
      const settings = settingsFrom(machine.env, endpoint);
      address = shownAddress(settings.url);
      result.warnings.push(...settings.warnings);
      await sendAll(project, settings, store, result);
    } catch (error) {
      result.failure = address ? `could not export to ${address}: ${messageOf(error)}.` : messageOf(error);
    }
    store.update((state) =>
      state.failure = result.failure ? { at: now().getTime(), message: result.failure } : undefined
    );
  });

  const { sent, rejected, warnings, failure } = result;
  if (flags.json) printJson({ project: project.root, endpoint: address ?? null, ...result, failure: failure ?? null });
  else {
    if (sent > 0) print(`Sent ${counted(sent, "record")} to ${printable(address!)}.`);
    else if (!failure && rejected === 0) print("There is nothing new to send.");
    const problems = [
      ...warnings,
      ...rejected > 0 ? [`the collector rejected ${counted(rejected, "record")}, which will not be sent again.`] : [],
      ...failure ? [`${failure} What was not sent is kept for the next \`tlc obs export\`.`] : [],
    ];
    for (const problem of problems) printError(`tlc obs: ${printable(problem)}`);
  }
  return failure || rejected > 0 ? 1 : 0;
}
