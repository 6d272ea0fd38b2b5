// What is read from a host's transcript.
import type { StopPorts } from "../../core/events/stop.ts";
import { parseObject } from "../../core/lib/json.ts";
import type { UsagePorts } from "../../core/records/cost/usage.ts";
import type { HookEvent } from "../../core/session/event.ts";
import { NEWER_PRICES } from "../../providers/prices.ts";
import type { Transcript } from "../../providers/shared/provider.ts";
import { hasChanged, jsonLinesUnder, linesAfter } from "../os/growing-files.ts";
import { linesBackwards } from "../os/lines.ts";
import { buildId, pause } from "../os/system.ts";
import { readPriceFiles } from "../records/prices.ts";
import type { OpenSession } from "./open-session.ts";

const PATIENCE_MS = 3000;
const POLL_MS = 10;

async function readerOf({ session, provider }: OpenSession): Promise<Transcript & { path: string } | undefined> {
  const path = session.event.transcript;
  const part = path === undefined ? undefined : await provider.transcript?.();
  return part && { ...part.transcript, path: path! };
}

export function usagePorts(open: OpenSession): UsagePorts {
  return {
    build: buildId(),
    newerPrices: NEWER_PRICES,
    priceFiles: () => readPriceFiles(open.machine),
    async changedTranscripts(bookmarks) {
      const { path, usageIn, costsIn, subagentFolder } = await readerOf(open) ?? {};
      if (!path || !usageIn) return [];
      const folder = subagentFolder?.(path, open.session.event.session);
      const paths = new Set([path, ...folder ? jsonLinesUnder(folder) : [], ...Object.keys(bookmarks)]);
      return [...paths].filter((each) => hasChanged(each, bookmarks[each])).map((
        each,
      ) => ({
        path: each,
        *usage(bookmark) {
          for (const line of linesAfter(each, bookmark)) {
            const row = parseObject(line);
            const usage = row && usageIn(row);
            if (usage) yield usage;
            else if (row && costsIn) yield* costsIn(row);
          }
        },
      }));
    },
  };
}

export async function readTurn(open: OpenSession): ReturnType<StopPorts["readTurn"]> {
  const reader = await readerOf(open);
  return reader?.readTurn?.(linesBackwards(reader.path));
}

export async function awaitTranscript(open: OpenSession<HookEvent<"stop">>): Promise<boolean> {
  const { session, session: { event: { firedAt } } } = open;
  if (firedAt === undefined) return true;
  const { path, timeOf } = await readerOf(open) ?? {};
  const deadline = Math.min(firedAt, session.now()) + PATIENCE_MS;
  if (!path || !timeOf || session.now() >= deadline) return true;
  // The last line may be half written.
  while (!linesBackwards(path).take(2).some((line) => timeOf(parseObject(line) ?? {}) >= firedAt)) {
    if (session.now() >= deadline) return false;
    await pause(POLL_MS);
  }
  return true;
}
