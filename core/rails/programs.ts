// Tables of programs, each with the subcommands that concern a rail.
import type { Run } from "../shell/effects.ts";
import { words } from "../shell/options.ts";
import type { Tag } from "./tags.ts";

/** Both sides are lists of words. With no subcommands, every use of the program counts. */
export type Programs = Record<string, string>;

/** A dry run is among none. */
export function isAmong(programs: Programs, { argv, subcommand, dryRun }: Run): boolean {
  const subcommands = Object.entries(programs).find(([names]) => words(names).includes(argv[0]!))?.[1];
  return !dryRun && (subcommands === "" || words(subcommands ?? "").includes(subcommand));
}

export function tagsFor(programs: Programs): Tag[] {
  return Object.entries(programs).flatMap(([names, subcommands]) =>
    words(names).flatMap((name): Tag[] =>
      subcommands ? words(subcommands).map((word): Tag => `run:${name} ${word}`) : [`run:${name}`]
    )
  );
}
