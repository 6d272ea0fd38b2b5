// What a command says on stderr, beside its result.
import { printable } from "../../core/lib/text.ts";
import { now, writeStderr } from "../../platform/os/system.ts";
import { hasTerminal, printError } from "../../platform/os/terminal.ts";

const EVERY_MS = 100;
const ERASE = "\r\x1b[K";

let shownAt = 0;

/** It may quote a repository's files, so nothing in it can act on the terminal. */
export function progress(line: string): void {
  printError(printable(line));
}

/** A fault that does not stop the command. */
export function warn(message: string): void {
  progress(`tlc: ${message}`);
}

/** One line on a terminal that rewrites itself. The text is made only when it is due, so call it for every row. */
export function showProgress(text: () => string): void {
  const time = now().getTime();
  if (time - shownAt < EVERY_MS) return;
  shownAt = time;
  if (hasTerminal()) writeStderr(ERASE + text());
}

export function endProgress(): void {
  if (shownAt > 0 && hasTerminal()) writeStderr(ERASE);
}
