import { indentOf } from "../../lib/text.ts";
import { ownSite } from "./sites.ts";
import type { Failure, Place, Site } from "./types.ts";

export const TRACEBACK = /^Traceback \(most recent call last\):$/;

export function pythonFrame(line: string): Site | undefined {
  const frame = /^\s*File "([^"]+)", line (\d{1,9})/.exec(line);
  return frame ? { file: frame[1]!, line: Number(frame[2]) } : undefined;
}

/** The last traceback in the lines: of chained exceptions, that is the one that escaped. */
export function pythonError(all: readonly string[], place: Place): Failure {
  const lines = all.slice(all.findLastIndex((line) => TRACEBACK.test(line)) + 1);
  const frames = lines.map(pythonFrame);
  const innermost = frames.findLastIndex(Boolean);
  const message = lines.findIndex((line, at) => at > innermost && line !== "" && indentOf(line) === 0);
  const site = ownSite(frames.toReversed(), place);
  const source = site && lines[frames.findLastIndex((frame) => frame?.line === site.line) + 1];
  return {
    site,
    text: message < 0 ? [] : lines.slice(message),
    notes: source?.startsWith("    ") ? [source.trim()] : [],
  };
}
