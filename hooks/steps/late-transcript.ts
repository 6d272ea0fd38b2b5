import { parseObject } from "../../core/lib/json.ts";
import { now, pause } from "../../platform/os/system.ts";
import { linesBackwards } from "../../platform/records/records.ts";
import type { Hook } from "../../core/session/session.ts";

const PATIENCE_MS = 3000;
const POLL_MS = 10;

/** A host that batches its writes starts the stop hook before the turn's last rows are on disk. */
export async function awaitTranscript(hook: Hook<"stop">): Promise<void> {
  const { transcript, firedAt } = hook.event;
  if (transcript === undefined || firedAt === undefined) return;
  const timeOf = (await hook.provider.transcript?.())?.transcript.timeOf;
  const deadline = Math.min(firedAt, now().getTime()) + PATIENCE_MS;
  if (!timeOf || now().getTime() >= deadline) return;
  // The last line may be half written.
  const hasCaughtUp = (): boolean =>
    linesBackwards(transcript).take(2).some((line) => timeOf(parseObject(line) ?? {}) >= firedAt);
  while (!hasCaughtUp()) {
    if (now().getTime() >= deadline) {
      return hook.fault(
        `${hook.provider.title} did not finish its transcript, so the turn's end may not have been read`,
      );
    }
    await pause(POLL_MS);
  }
}
