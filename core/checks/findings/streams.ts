// Wrappers run tools in other directories, and pnpm also interleaves their lines behind a prefix.
import { resolve } from "../../lib/paths.ts";

export interface Stream {
  cwd: string;
  lines: string[];
}

const MAKE = /^g?make(?:\[\d{1,3}\])?: (Entering|Leaving) directory [`'](.+)'$/;
const NPM_FAILED_IN = /^npm (?:error|ERR!) path (.+)$/;
const PNPM = /^((\S{1,200}) \S{1,100})([$:])(?: |$)/;

/** The lines that each tool printed, with the directory it ran in. */
export function streamsOf(lines: readonly string[], cwd: string): Stream[] {
  const streams: Stream[] = [];
  const start = (cwd: string): Stream => {
    streams.push({ cwd, lines: [] });
    return streams.at(-1)!;
  };
  const prefixed = new Map<string, Stream>();
  const outer: string[] = [];
  let current = start(cwd);
  for (const line of lines) {
    const make = MAKE.exec(line);
    const npm = NPM_FAILED_IN.exec(line);
    const pnpm = PNPM.exec(line);
    if (make) {
      if (make[1] === "Entering") outer.push(current.cwd);
      current = start(make[1] === "Entering" ? resolve(cwd, make[2]!) : outer.pop() ?? cwd);
    } else if (npm && current.lines.at(-2)?.includes("Lifecycle script")) {
      const resumed = current.cwd;
      current.cwd = resolve(cwd, npm[1]!);
      current = start(resumed);
    } else if (pnpm?.[3] === "$") prefixed.set(pnpm[1]!, start(resolve(cwd, pnpm[2]!)));
    else if (pnpm && prefixed.has(pnpm[1]!)) prefixed.get(pnpm[1]!)!.lines.push(line.slice(pnpm[0].length));
    else current.lines.push(line);
  }
  return streams;
}
